#pragma once

#include <cstdint>

#include "leafcast/geometry/plane.h"

namespace leafcast {

/// How a material and a lightmap lie on the faces that share this, in their model's space.
struct Mapping {
    Projection texture;  ///< in repeats of the texture
    Projection light;    ///< in luxels, with a luxel's centre at each whole number
    uint32_t material;
};

}  // namespace leafcast
