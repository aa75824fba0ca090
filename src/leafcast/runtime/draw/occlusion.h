// Occlusion culling of what is in the PVS, but is hidden by one wall, floor or ceiling of the
// world.
#pragma once

#include "leafcast/core/memory.h"
#include "leafcast/level/level.h"

namespace leafcast {

/// Remembers, from frame to frame, the wall that hid one thing.
class OccluderCache {
public:
    /// Whether one wall hides the box from the eye. It may miss a wall, but when it finds one,
    /// solid lies across every ray to the box. The last wall is tried first. Finding another casts
    /// one of `rays_left`, if that is not 0, and after a failure it waits a few frames. Only that
    /// ray checks for an opaque face: a remembered wall need only be solid.
    bool hides(const Level& level, vec3 eye, const Box& box, uint32_t& rays_left);

private:
    uint32_t wall_ = kNone;  ///< an index in Level::planes
    uint32_t frames_to_wait_ = 0;
};

/// Divides the world's BSP tree into parts that each have enough surfaces to be worth an
/// OccluderCache. Every World has these, since any may be told to set_occlusion().
class TreeOccluders {
public:
    TreeOccluders(const Level& level, Arena& arena);

    /// The cache of the part whose root is this node. It is null for most nodes.
    [[nodiscard]] OccluderCache* of(uint32_t node) const {
        return numbers_[node] == 0 ? nullptr : &occluders_[numbers_[node] - 1U];
    }

private:
    uint32_t divide(const Level& level, Child child);

    std::span<uint16_t> numbers_;
    Pool<OccluderCache> occluders_;
};

}  // namespace leafcast
