// Lightmaps with fewer luxels, for a level whose light would crowd its textures out.
#pragma once

#include <vector>

#include "leafcast/level/level.h"

namespace leafcast::dreamcast {

/// The tables of a desktop's level that hold its light.
class SmallerLightmaps {
public:
    /// Halves first the lightmaps that lose least for what they save, until their atlas takes no
    /// more than `room` bytes or none can shrink.
    SmallerLightmaps(const Level& level, uint64_t room);

    /// The level, with these tables.
    [[nodiscard]] Level level() const;
    /// How many lightmaps were shrunk.
    [[nodiscard]] uint32_t count() const;

private:
    struct Half;

    [[nodiscard]] Half half_of(uint32_t surface) const;
    bool halve_some(uint64_t luxels);

    Level whole_;
    std::vector<Surface> surfaces_;
    std::vector<Mapping> mappings_;
    std::vector<uint32_t> halved_mappings_;  ///< for each mapping, its halved copy or kNone
    std::vector<uint8_t> light_;
};

}  // namespace leafcast::dreamcast
