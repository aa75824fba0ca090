#include "leafcast/runtime/frame.h"

namespace leafcast {

Facet facet_through(const Triangle& triangle, const DrawState& draw_state) {
    const TriangleFit fit(triangle);
    const auto& [a, b, c] = triangle;
    return {fit.plane(), fit.texture(), {fit.axis(a.shade, b.shade, c.shade), vec4(0)}, kNone,
            0,           draw_state};
}

Facet Frame::facet_of(uint32_t surface, const Batch& batch) const {
    const Surface& record = level->surfaces[surface];
    const Transform& placement = brushes[batch.brush].placement;
    return {placement.to_world(level->plane_of(record)),
            placement.to_world(level->mappings[record.mapping].texture).shifted({batch.scroll, 0}),
            placement.to_world(level->light_projection(record)),
            surface,
            batch.brush,
            batch.draw_state};
}

}  // namespace leafcast
