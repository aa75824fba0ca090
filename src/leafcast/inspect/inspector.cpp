#include "leafcast/inspect/inspector.h"

#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

constexpr float kMarkerReach = 6;
constexpr Rgba kWire{255, 255, 255, 200};
constexpr Rgba kHiddenWire{120, 200, 255, 50};
constexpr Rgba kWorldHull{60, 255, 120, 150};
constexpr Rgba kEntityHull{80, 170, 255, 200};
constexpr Rgba kHiddenBrush{255, 150, 30, 255};
constexpr Rgba kMarker{255, 80, 220, 255};

/// From red at 0, round through green and blue, to red at 1.
Rgba hue(float turn, float brightness = 1) {
    const vec3 rgb =
        clamp(abs(fract(turn + vec3(0, 2, 1) / 3.0F) * 6.0F - 3.0F) - 1.0F, 0.0F, 1.0F);
    const vec3 bytes = mix(vec3(1), rgb, 0.8F) * brightness * 255.0F;
    return {static_cast<uint8_t>(bytes.r), static_cast<uint8_t>(bytes.g),
            static_cast<uint8_t>(bytes.b), 215};
}

/// Neighbours in the tree are far apart in colour.
Rgba color_of_leaf(uint32_t leaf) {
    return hue(static_cast<float>(leaf * 40503U % 65536) / 65536,
               1 - 0.2F * static_cast<float>(leaf % 3));
}

bool is_hidden(const BrushEntity& brush) {
    return !brush.visible ||
           (brush.appearance.blend != Blend::Opaque && brush.appearance.amount == 0);
}

Box box_of(const Marker& marker) {
    return Box{marker.origin, marker.origin}.grown(kMarkerReach);
}

Facet plain(const Plane& plane) {
    return {plane, {}, {}, kNone, 0, {}};
}

}  // namespace

std::span<const vec3> Inspector::placed(const Frame& frame, const VisibleSurface& visible) {
    points_.resize(frame.level->corners_of(visible.surface).size());
    const Transform& placement = frame.brushes[frame.batches[visible.batch].brush].placement;
    for (vec3& point : frame.level->points_of(visible.surface, points_))
        point = placement.to_world(point);
    return points_;
}

void Inspector::wash_surfaces(const Frame& frame, const Show& show) {
    constexpr float kViolet = 0.78F;
    // So that the brightest light just reaches white.
    const auto grey = static_cast<uint8_t>(255 / frame.look->gain);
    for (size_t i = 0; i < frame.surfaces.size(); ++i) {
        const VisibleSurface visible = frame.surfaces[i];
        const Batch& batch = frame.batches[visible.batch];
        const Facet facet = frame.facet_of(visible.surface, batch);
        if (batch.draw_state.is_sky() || !sketch_.faces_eye(facet.plane)) continue;
        if (show.lightmaps) sketch_.wash(placed(frame, visible), facet, {grey, grey, grey, 255});
        if (show.order) {
            const float turn =
                kViolet * static_cast<float>(i) / static_cast<float>(frame.surfaces.size());
            sketch_.wash(placed(frame, visible), plain(facet.plane), hue(turn));
        }
        if (!show.leaves || batch.brush != 0) continue;
        const auto [pieces, fresh] = pieces_.try_emplace(visible.surface);
        if (fresh) pieces->second = cut_by_leaves(*frame.level, visible.surface);
        for (const Patch& piece : pieces->second)
            sketch_.wash(piece.points, plain(piece.plane), color_of_leaf(piece.leaf));
    }
}

void Inspector::draw_edges(const Frame& frame) {
    for (const bool through_walls : {true, false}) {
        const auto outline = [&](std::span<const vec3> points) {
            sketch_.outline(points, through_walls ? kHiddenWire : kWire, through_walls);
        };
        for (const VisibleSurface& visible : frame.surfaces) outline(placed(frame, visible));
        for (const Polygon& polygon : frame.solid_polygons) outline(frame.points_of(polygon));
        for (const Polygon& polygon : frame.translucent_polygons) outline(frame.points_of(polygon));
        const auto outline_triangle = [&](const Triangle& triangle) {
            outline(std::array{triangle[0].position, triangle[1].position, triangle[2].position});
        };
        for (const Mesh& mesh : frame.meshes) frame.for_each_triangle(mesh, outline_triangle);
        for (const LandFrame& land : frame.lands) {
            for (const LandMesh& mesh : land.solid) {
                if (!through_walls &&
                    (!mesh.draw_state.is_clear || is_additive(mesh.draw_state.blend)))
                    land.for_each_triangle(mesh, frame.view.source(), outline_triangle);
            }
        }
    }
}

void Inspector::draw_volume(const Frame& frame, const BrushEntity& brush, Hull hull, Rgba color) {
    constexpr uint8_t kWash = 45;
    const auto [patches, fresh] = boundaries_.try_emplace({brush.model, hull});
    if (fresh) patches->second = boundary_of(*frame.level, brush.model, hull);
    const Frustum frustum(frame.view);
    for (const bool edges : {false, true}) {
        for (const Patch& patch : patches->second) {
            const Plane plane = brush.placement.to_world(patch.plane);
            // From inside a trigger, its far sides are all that can show.
            if (!sketch_.faces_eye(plane) && (hull != Hull::Point || !edges)) continue;
            points_ = patch.points;
            for (vec3& point : points_) point = brush.placement.to_world(point);
            const Box box = Box::around(points_).grown(1);
            if (frustum.rejects(box) || !world_.visibility().sees(*frame.level, box)) continue;
            edges ? sketch_.outline(points_, color)
                  : sketch_.wash(points_, plain(plane), {color.r, color.g, color.b, kWash});
        }
    }
}

const Frame& Inspector::apply(const Frame& frame, const Show& show, uint32_t width) {
    if (show == Show()) return frame;
    sketch_.begin(frame, width);
    if (show.lightmaps || show.leaves || show.order) wash_surfaces(frame, show);
    if (!show.lightmaps) sketch_.add_translucent();
    if (show.wireframe) draw_edges(frame);
    for (const BrushEntity& brush : frame.brushes) {
        if (show.hull != Hull::Point && brush.blocks)
            draw_volume(frame, brush, show.hull, brush.model == 0 ? kWorldHull : kEntityHull);
        if (show.hidden && is_hidden(brush)) draw_volume(frame, brush, Hull::Point, kHiddenBrush);
    }
    for (const Marker& marker : markers()) {
        if (show.hidden) sketch_.box(box_of(marker), kMarker);
    }
    return sketch_.finish();
}

std::optional<Pick> Inspector::pick(const Frame& frame, const Show& show, vec2 place) {
    constexpr float kReach = 32768;
    const Level& level = *frame.level;
    const Transform& eye = frame.view.eye;
    const vec2 slope = place * frame.view.half_extent;
    const vec3 from = eye.origin;
    const vec3 to = from + (eye.forward - eye.left * slope.x + eye.up * slope.y) * kReach;

    std::optional<Pick> nearest;
    float least = 1;
    const auto offer = [&](float fraction, uint32_t entity, uint32_t surface) {
        // An entity flush with the wall is the one that shows. What the eye is inside of is not.
        if (fraction <= 0 || fraction > least + 0.1F / kReach) return;
        least = fraction;
        nearest = {entity, surface, mix(from, to, fraction)};
    };
    const auto offer_box = [&](const Box& box, const Transform& placement, uint32_t entity) {
        if (const auto part = box.passage(placement.to_model(from), placement.to_model(to)))
            offer(part->enters, entity, kNone);
    };
    for_each_brush_along(level, frame.brushes, from, to, [&](uint32_t index, vec3 start, vec3 end) {
        const BrushEntity& brush = frame.brushes[index];
        if (is_hidden(brush)) {
            if (show.hidden)
                offer_box(level.brush_models[brush.model].bounds, brush.placement, brush.entity);
            return;
        }
        const SurfaceHit hit = first_seen_surface(level, start, end, brush.model);
        if (hit.surface != kNone) offer(hit.fraction, brush.entity, hit.surface);
    });
    for (const Actor& actor : world_.actors()) {
        if (!actor.visible && !show.hidden) continue;
        const Box box = world_.bounds_of(actor);
        if (!box.empty())
            offer_box({box.min * actor.scale, box.max * actor.scale},
                      Transform::from(actor.origin, actor.angles), actor.entity);
    }
    for (const Marker& marker : markers()) {
        if (show.hidden) offer_box(box_of(marker), {}, marker.entity);
    }
    return nearest;
}

const std::vector<Marker>& Inspector::markers() {
    if (markers_) return *markers_;
    const Level& level = world_.level();
    std::vector<bool> has_a_shape(level.map_entities.size());
    const auto mark = [&](uint32_t entity) {
        if (entity < has_a_shape.size()) has_a_shape[entity] = true;
    };
    for (const BrushEntity& brush : level.brushes.subspan(1)) mark(brush.entity);
    for (const Actor& actor : level.actors) {
        if (actor.visible) mark(actor.entity);
    }
    std::vector<Marker>& found = markers_.emplace();
    for (uint32_t i = 0; i < has_a_shape.size(); ++i) {
        if (!has_a_shape[i] && !level.value_of(i, "origin").empty())
            found.push_back({i, level.map_entities[i].origin});
    }
    return found;
}

}  // namespace leafcast
