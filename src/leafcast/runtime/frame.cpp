#include "leafcast/runtime/frame.h"

namespace leafcast {

bool has_area(const Triangle& triangle) {
    const vec3 to_b = triangle[1].position - triangle[0].position;
    const vec3 to_c = triangle[2].position - triangle[0].position;
    const vec3 normal = cross(to_b, to_c);
    // Three corners along one edge have an area that is only rounding.
    return dot(normal, normal) > 1e-12F + 1e-10F * dot(to_b, to_b) * dot(to_c, to_c);
}

Facet facet_through(const Triangle& triangle, const Paint& paint) {
    const MeshVertex& a = triangle[0];
    const MeshVertex& b = triangle[1];
    const MeshVertex& c = triangle[2];
    const vec3 normal = cross(b.position - a.position, c.position - a.position);
    const float scale = 1 / dot(normal, normal);
    const vec3 toward_b = cross(c.position - a.position, normal) * scale;
    const vec3 toward_c = cross(normal, b.position - a.position) * scale;
    const auto axis = [&](float at_a, float at_b, float at_c) {
        const vec3 direction = (at_b - at_a) * toward_b + (at_c - at_a) * toward_c;
        return vec4(direction, at_a - dot(direction, a.position));
    };
    const vec3 unit = normal * std::sqrt(scale);
    return {{unit, dot(unit, a.position)},
            {axis(a.uv.x, b.uv.x, c.uv.x), axis(a.uv.y, b.uv.y, c.uv.y)},
            {axis(a.shade, b.shade, c.shade), vec4(0)},
            kNone,
            0,
            paint};
}

Facet Frame::facet_of(uint32_t surface, const Batch& batch) const {
    const Surface& record = level->surfaces[surface];
    const Transform& placement = brushes[batch.brush].placement;
    return {placement.to_world(level->plane_of(record)),
            placement.to_world(level->mappings[record.mapping].texture).shifted({batch.scroll, 0}),
            placement.to_world(level->light_projection(record)),
            surface,
            batch.brush,
            batch.paint};
}

}  // namespace leafcast
