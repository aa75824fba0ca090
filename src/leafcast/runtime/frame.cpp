#include "leafcast/runtime/frame.h"

#include "leafcast/runtime/draw/animation.h"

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

uint8_t Frame::amount_of(const Appearance& appearance, uint32_t entity, vec3 origin) const {
    const uint8_t amount = amount_at(appearance, level->edict_of(entity), time);
    if (appearance.effect != kHologram || view.parallel) return amount;
    const float depth = dot(origin - view.eye.origin, view.eye.forward);
    const float lost = kHologramAmount * std::max((depth - 100) / 400, 0.0F);
    return depth <= 0 ? 0 : static_cast<uint8_t>(std::max(static_cast<float>(amount) - lost, 0.0F));
}

}  // namespace leafcast
