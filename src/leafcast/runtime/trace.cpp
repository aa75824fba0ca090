#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

bool holds(const Level& level, uint32_t surface, vec3 normal, vec3 point) {
    // Enough that a ray cannot slip between two surfaces.
    constexpr float kSlack = 0.05F;
    const std::span<const uint32_t> corners = level.corners_of(surface);
    if (corners.empty()) return false;
    vec3 previous = level.vertices[corners.back()];
    Box bounds;
    for (const uint32_t corner : corners) {
        const vec3 edge = level.vertices[corner] - previous;
        const float outside = dot(cross(edge, point - previous), normal);
        // A short edge's direction is mostly rounding.
        if (outside > 0 && dot(edge, edge) > 0.01F &&
            outside * outside > kSlack * kSlack * dot(edge, edge))
            return false;
        previous = level.vertices[corner];
        bounds.add(previous);
    }
    // A sliver may have no edge that counts.
    return bounds.grown(1).contains(point);
}

/// `find(node, point)` gives a surface, or kNone.
template <class Find>
SurfaceHit first_hit(const Level& level, vec3 from, vec3 to, uint32_t model, Find find) {
    SurfaceHit hit;
    walk_ray(
        level, level.nodes, level.brush_models[model].root, from, to, 0, 1,
        [](uint32_t, float) { return false; },
        [&](const Node& node, float fraction) {
            const uint32_t surface = find(node, from + (to - from) * fraction);
            if (surface != kNone) hit = {fraction, surface};
            return surface != kNone;
        });
    return hit;
}

}  // namespace

bool is_in_liquid_of(const Level& level, const BrushEntity& brush, vec3 point) {
    if (!is_liquid(brush.contents)) return false;
    const vec3 in_model = brush.placement.to_model(point);
    return level.brush_models[brush.model].bounds.contains(in_model) &&
           contents_at(level, in_model, brush.model) != Contents::Empty;
}

Trace trace(const Level& level, vec3 from, vec3 to, uint32_t model) {
    Trace result;
    const Node* crossed = nullptr;
    walk_ray(
        level, level.nodes, level.brush_models[model].root, from, to, 0, 1,
        [&](uint32_t leaf, float fraction) {
            const Contents contents = level.leaves[leaf].contents();
            if (stops_rays(contents)) result = {fraction, contents, crossed};
            return result.stopped();
        },
        [&](const Node& node, float /*fraction*/) {
            crossed = &node;
            return false;
        });
    return result;
}

uint32_t surface_at(const Level& level, const Node& node, vec3 point, vec3 way) {
    const vec3 front = level.plane(node.plane).normal;
    uint32_t found = kNone;
    level.for_each_surface_on(node, [&](uint32_t surface) {
        const bool flipped = level.surfaces[surface].flipped;
        const vec3 normal = flipped ? -front : front;
        // On the edge between two that face alike, the first stays, whichever way the ray goes.
        const bool is_better =
            found == kNone || (dot(normal, way) < 0 && level.surfaces[found].flipped != flipped);
        if (is_better && holds(level, surface, normal, point) &&
            level.material_of(surface).kind != MaterialKind::Water) {
            found = surface;
        }
    });
    return found;
}

bool reaches_sky(const Level& level, vec3 from, vec3 direction) {
    const Box& world = level.brush_models[kWorld].bounds;
    const vec3 way = direction * (distance(from, world.center()) + length(world.size()));
    const Trace ray = trace(level, from, from + way);
    if (ray.contents != Contents::Solid || !ray.node) return ray.contents == Contents::Sky;
    // Some compilers make the sky's brushes solid, and then only their faces tell.
    if (level.settings->has_sky_leaves) return false;
    const uint32_t surface = surface_at(level, *ray.node, from + way * ray.fraction, way);
    return surface != kNone && level.material_of(surface).kind == MaterialKind::Sky;
}

SurfaceHit first_surface(const Level& level, vec3 from, vec3 to, uint32_t model) {
    return first_hit(level, from, to, model, [&](const Node& node, vec3 point) {
        return surface_at(level, node, point, to - from);
    });
}

SurfaceHit first_seen_surface(const Level& level, vec3 from, vec3 to, uint32_t model) {
    return first_hit(level, from, to, model, [&](const Node& node, vec3 point) {
        uint32_t found = kNone;
        level.for_each_surface_on(node, [&](uint32_t surface) {
            const vec3 normal = level.plane_of(level.surfaces[surface]).normal;
            const bool faces = level.surfaces[surface].two_sided || dot(normal, to - from) < 0;
            if (faces && holds(level, surface, normal, point)) found = surface;
        });
        return found;
    });
}

namespace {

bool reaches_below(const Level& level, Child child, const vec3& middle, const vec3& half,
                   bool (*wanted)(Contents)) {
    while (!is_leaf(child)) {
        const Node& node = level.nodes[node_of(child)];
        const Plane plane = level.plane(node.plane);
        const float height = plane.height_of(middle);
        if (std::abs(height) < dot(abs(plane.normal), half) &&
            reaches_below(level, node.children[height > 0 ? 1 : 0], middle, half, wanted))
            return true;
        child = node.children[height > 0 ? 0 : 1];
    }
    return wanted(level.leaves[leaf_of(child)].contents());
}

}  // namespace

bool box_reaches(const Level& level, const Box& box, uint32_t model, bool (*wanted)(Contents)) {
    return reaches_below(level, level.brush_models[model].root, box.center(), box.size() / 2.0F,
                         wanted);
}

}  // namespace leafcast
