#include "leafcast/render/soft/shapes.h"

#include <algorithm>

#include "leafcast/core/limits.h"
#include "leafcast/runtime/draw/sky.h"

namespace leafcast::soft {
namespace {

/// The distance to a side of the sky box. Any past the near plane will do.
constexpr float kSkyDistance = 1024;

/// A face's corner often lies on its neighbour's edge only to within rounding. Opaque faces are
/// widened to close that gap: they cannot draw a pixel twice.
constexpr float kBleed = 1.0F / 32;

Pass pass_of(const DrawState& draw_state, bool in_bsp_order) {
    if (is_translucent(draw_state.blend)) return Pass::Translucent;
    if (draw_state.blend == Blend::Masked) return Pass::Masked;
    return in_bsp_order ? Pass::World : Pass::Solid;
}

/// Writes a shape's corners in view space, and returns how many there are.
size_t corners_in_view(const Frame& frame, const Projector& projector, const Shape& shape,
                       std::span<vec3> out) {
    size_t count = 0;
    if (shape.kind == Shape::Kind::Surface) {
        const VisibleSurface visible = frame.surfaces[shape.index];
        const uint32_t brush = frame.batches[visible.batch].brush;
        for (const uint32_t corner : frame.level->corners_of(visible.surface)) {
            const vec3 point = frame.level->vertices[corner];
            out[count++] = projector.to_view(
                brush == 0 ? point : frame.brushes[brush].placement.to_world(point));
        }
    } else if (shape.kind == Shape::Kind::Polygon) {
        for (const vec3 point : shape.corners) out[count++] = projector.to_view(point);
    } else if (shape.kind == Shape::Kind::Triangle) {
        for (const MeshVertex& vertex : *shape.triangle)
            out[count++] = projector.to_view(vertex.position);
    } else {
        const SkySide side = sky_sides()[shape.index];
        for (const vec2 corner : {vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, 1)}) {
            const vec3 direction = side.out + side.right * corner.x + side.down * corner.y;
            out[count++] = projector.direction_to_view(direction * kSkyDistance);
        }
    }
    return count;
}

void set_bounds(Shape& shape, vec2 picture) {
    vec2 low = picture;
    vec2 high(0);
    for (const vec2 point : shape.outline.points) {
        low = min(low, point);
        high = max(high, point);
    }
    // The first pixel whose centre may be inside, and the one after the last.
    const glm::uvec2 first = clamp(low + (0.5F - 2 * kBleed), vec2(0), picture);
    const glm::uvec2 end = clamp(high + (0.5F + 2 * kBleed), vec2(0), picture);
    if (first.x >= end.x || first.y >= end.y) return;
    shape.outline.columns = Columns::of_pixels(first.x, end.x);
    shape.first_band = static_cast<uint16_t>(first.y / kBandRows);
    shape.end_band = static_cast<uint16_t>((end.y + kBandRows - 1) / kBandRows);
}

}  // namespace

void ShapeList::add(Shape::Kind kind, Pass pass, uint32_t index, std::span<const vec3> corners,
                    size_t count) {
    shapes_.push_back({.kind = kind,
                       .pass = pass,
                       .index = index,
                       .corners = corners,
                       .first_point = point_count_});
    point_count_ += static_cast<uint32_t>(count) + Projector::kClipPlanes;
}

void ShapeList::add_polygon(const Frame& frame, const Polygon& polygon) {
    add(Shape::Kind::Polygon,
        pass_of(frame.facets[polygon.facet].draw_state, polygon.order != kNone), polygon.facet,
        frame.points_of(polygon), polygon.points.count);
    shapes_.back().over_all = frame.facets[polygon.facet].draw_state.is_over_all();
}

void ShapeList::gather(const Frame& frame, const MeshList& meshes) {
    shapes_.clear();
    point_count_ = 0;
    std::span<const Polygon> polygons = frame.solid_polygons;
    bool has_sky = false;
    for (uint32_t i = 0; i < frame.surfaces.size(); ++i) {
        for (; !polygons.empty() && polygons[0].order <= i; polygons = polygons.subspan(1)) {
            add_polygon(frame, polygons[0]);
        }
        const VisibleSurface visible = frame.surfaces[i];
        const Batch& batch = frame.batches[visible.batch];
        add(Shape::Kind::Surface, pass_of(batch.draw_state, batch.brush == 0), i, {},
            frame.level->corners_of(visible.surface).size());
        has_sky |= shapes_.back().is_sky = batch.draw_state.is_sky();
    }
    for (const Polygon& polygon : polygons) add_polygon(frame, polygon);
    for (const MeshList::Part& part : meshes.parts()) {
        for (const auto& [triangle, number] : part.left_over) {
            const Paint& paint = meshes.paints()[number];
            add(Shape::Kind::Triangle, pass_of(paint.draw_state, false), 0, {}, triangle.size());
            shapes_.back().triangle = &triangle;
            shapes_.back().draw_state = &paint.draw_state;
            shapes_.back().slot = paint.slot;
        }
    }
    for (const Polygon& polygon : frame.translucent_polygons) add_polygon(frame, polygon);
    for (uint32_t side = 0; has_sky && side < sky_sides().size(); ++side) {
        add(Shape::Kind::SkySide, Pass::SkyBox, side, {}, 4);
        shapes_.back().is_sky = true;
    }
    if (points_.size() < point_count_) points_.resize(point_count_);
}

void ShapeList::project(const Frame& frame, const Projector& projector, uint32_t width,
                        uint32_t height, size_t first, size_t end) {
    // Each split of a translucent face may have added a corner.
    constexpr size_t kMostCorners = limits::kFaceCorners + limits::kTreeDepth + 128;
    std::array<vec3, kMostCorners> corners;
    std::array<vec3, kMostCorners> spare;
    for (Shape& shape : std::span(shapes_).subspan(first, end - first)) {
        const size_t count = corners_in_view(frame, projector, shape, corners);
        const size_t room = count + Projector::kClipPlanes;
        const Projector::Projected projected =
            projector.project(std::span(corners).first(room), count, std::span(spare).first(room),
                              !shape.is_sky, &points_[shape.first_point]);
        shape.least_q = projected.least_q;
        shape.outline.points = projected.points;
        shape.outline.bleed = shape.pass == Pass::Translucent || shape.triangle ? 0 : kBleed;
        set_bounds(shape, vec2(width, height));
    }
}

void ShapeList::bin(uint32_t bands) {
    bins_.resize(bands * kPasses);
    for (std::vector<const Shape*>& bin : bins_) bin.clear();
    for (const Shape& shape : shapes_) {
        for (size_t band = shape.first_band; band < shape.end_band; ++band) {
            bins_[band * kPasses + static_cast<size_t>(shape.pass)].push_back(&shape);
        }
    }
}

Facet facet_of(const Frame& frame, const Shape& shape) {
    if (shape.kind == Shape::Kind::Polygon) return frame.facets[shape.index];
    if (shape.triangle) return facet_through(*shape.triangle, *shape.draw_state);
    if (shape.kind == Shape::Kind::Surface) {
        const VisibleSurface visible = frame.surfaces[shape.index];
        return frame.facet_of(visible.surface, frame.batches[visible.batch]);
    }
    const SkySide side = sky_sides()[shape.index];
    const vec3 eye = frame.view.eye.origin;
    const auto axis = [&](vec3 direction) {
        const vec3 scaled = direction / (2 * kSkyDistance);
        return vec4(scaled, 0.5F - dot(scaled, eye));
    };
    return {{side.out, dot(side.out, eye) + kSkyDistance},
            {axis(side.right), axis(side.down)},
            {},
            kNone,
            0,
            {}};
}

}  // namespace leafcast::soft
