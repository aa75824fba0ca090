#include "leafcast/runtime/frame.h"

namespace leafcast {

Facet Frame::facet_of(uint32_t surface, const Batch& batch) const {
    const Surface& record = level->surfaces[surface];
    const Transform& placement = brushes[batch.brush].placement;
    const Plane plane = level->plane(record.plane);
    return {placement.to_world(record.flipped ? plane.flipped() : plane),
            placement.to_world(level->mappings[record.mapping].texture).shifted({batch.scroll, 0}),
            placement.to_world(level->light_projection(record)),
            surface,
            batch.brush,
            batch.paint};
}

}  // namespace leafcast
