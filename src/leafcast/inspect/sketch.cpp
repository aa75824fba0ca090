#include "leafcast/inspect/sketch.h"

namespace leafcast {
namespace {

DrawState draw_state_of(Rgba color, uint8_t slot) {
    return {.tint = {color.r, color.g, color.b, 255},
            .blend = Blend::Tint,
            .amount = color.a,
            .depth_slot = slot};
}

}  // namespace

void Sketch::begin(const Frame& frame, uint32_t width) {
    constexpr float kLinePixels = 1.3F;
    frame_ = frame;
    half_line_ = kLinePixels * frame.view.half_extent.x / static_cast<float>(width);
    facets_.assign(frame.facets.begin(), frame.facets.end());
    points_.assign(frame.points.begin(), frame.points.end());
    polygons_.clear();
}

void Sketch::add_translucent() {
    polygons_.insert(polygons_.end(), frame_.translucent_polygons.begin(),
                     frame_.translucent_polygons.end());
}

const Frame& Sketch::finish() {
    frame_.facets = facets_;
    frame_.points = points_;
    frame_.translucent_polygons = polygons_;
    return frame_;
}

bool Sketch::faces_eye(const Plane& plane) const {
    return dot(vec4(plane.normal, -plane.distance), frame_.view.source()) > 0.01F;
}

void Sketch::add(std::span<const vec3> points, const Facet& facet) {
    polygons_.push_back(
        {{static_cast<uint32_t>(points_.size()), static_cast<uint32_t>(points.size())},
         static_cast<uint32_t>(facets_.size()),
         kNone});
    facets_.push_back(facet);
    points_.insert(points_.end(), points.begin(), points.end());
}

void Sketch::wash(std::span<const vec3> points, Facet facet, Rgba color) {
    // Well above every face and decal, since a small piece and its large wall are rounded apart.
    constexpr uint8_t kSlot = 2 * DrawState::kTopSlot;
    const bool lit = facet.draw_state.lit;
    facet.draw_state = draw_state_of(color, kSlot);
    facet.draw_state.lit = lit;
    add(points, facet);
}

// A strip that faces the eye, as wide on the screen at one end as at the other.
void Sketch::line(vec3 from, vec3 to, Rgba color, bool through_walls) {
    constexpr float kLift = 6;  // in half widths, so that it does not sink into its own face
    const View& view = frame_.view;
    const Plane near{view.eye.forward, dot(view.eye.forward, view.eye.origin) + 1.1F * View::kNear};
    if (near.height_of(from) < near.height_of(to)) std::swap(from, to);
    if (near.height_of(from) <= 0) return;
    if (near.height_of(to) < 0)
        to = mix(from, to, near.height_of(from) / (near.height_of(from) - near.height_of(to)));

    const auto ray_to = [&](vec3 point) {
        return view.parallel ? view.eye.forward : point - view.eye.origin;
    };
    const vec3 across = cross(ray_to(from), to - from);
    if (length(across) <= 1e-3F * length(ray_to(from)) * distance(from, to)) return;
    const auto corner = [&](vec3 end, float side) {
        const vec3 ray = ray_to(end);
        return end +
               (normalize(across) * side * dot(ray, view.eye.forward) - ray * kLift) * half_line_;
    };
    const std::array strip{corner(from, 1), corner(to, 1), corner(to, -1), corner(from, -1)};
    const vec3 normal = normalize(cross(across, to - from));
    add(strip, {{normal, dot(normal, strip[0])},
                {},
                {},
                kNone,
                0,
                draw_state_of(color, through_walls ? DrawState::kOverAll : DrawState::kTopSlot)});
}

void Sketch::outline(std::span<const vec3> points, Rgba color, bool through_walls) {
    for (size_t i = 0; i < points.size(); ++i)
        line(points[i], points[(i + 1) % points.size()], color, through_walls);
}

void Sketch::box(const Box& box, Rgba color) {
    const auto corner = [&](unsigned bits) {
        return mix(box.min, box.max, glm::bvec3(bits & 1U, bits & 2U, bits & 4U));
    };
    for (unsigned bits = 0; bits < 8; ++bits) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((bits & axis) == 0) line(corner(bits), corner(bits | axis), color);
        }
    }
}

}  // namespace leafcast
