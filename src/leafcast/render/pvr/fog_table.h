#pragma once

#include <array>
#include <cmath>

#include "leafcast/level/kinds.h"

namespace leafcast::pvr {

/// How much of its own colour a pixel keeps.
inline float clearness(const Fog& fog, float distance) {
    return fog.clear * std::exp(-distance * (fog.density + distance * fog.density_squared));
}

/// A fog as the chip's registers take it.
struct FogTable {
    explicit FogTable(const Fog& fog);

    uint32_t density;
    /// From far to near. Each has its own thickness in the high byte, and the next one's in the
    /// low.
    std::array<uint16_t, 128> entries{};
};

}  // namespace leafcast::pvr
