#pragma once

#include <cstddef>
#include <vector>

#include "leafcast/scene/scene.h"

namespace leafcast {

/// Packs a scene into the block of a desktop's level, which Level::in() then views. It only
/// repacks: nothing is compressed or simplified.
std::vector<std::byte> cook(const Scene& scene);

}  // namespace leafcast
