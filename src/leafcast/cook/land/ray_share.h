// On a fine mesh most shadow rays end as those of the points beside them do. So each point casts a
// third of its rays, and casts the others only where its neighbours' disagree. A shadow that covers
// a whole triangle is still found, and its edge is exact.
#pragma once

#include "leafcast/cook/land/soup.h"

namespace leafcast::baker {

/// A bit for each of a point's rays.
using RaySet = uint32_t;

class RayShare {
public:
    explicit RayShare(const Soup& soup);

    /// The rays that a point always casts itself.
    [[nodiscard]] RaySet own_rays(size_t point) const { return kThirds[thirds_[point]]; }

    struct Verdict {
        RaySet clear;    ///< rays that are known, or taken, to meet nothing
        RaySet unknown;  ///< rays that the point has yet to cast
    };

    /// `own_clear` says, for every point, which of its own_rays() met nothing.
    [[nodiscard]] Verdict verdict_for(size_t point, std::span<const RaySet> own_clear) const;

private:
    static constexpr std::array<RaySet, 3> kThirds{0x49249249, 0x92492492, 0x24924924};

    [[nodiscard]] std::span<const uint32_t> neighbours_of(size_t point) const {
        return std::span(neighbours_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
    }

    /// For each point in turn, those along its edges that are near it and face as it does.
    std::vector<uint32_t> neighbours_;
    std::vector<uint32_t> starts_;  ///< where each point's begin, and then their end
    std::vector<uint8_t> thirds_;   ///< for each point, an index into kThirds
};

}  // namespace leafcast::baker
