#pragma once

#include <cstddef>
#include <vector>

#include "leafcast/scene/scene.h"

namespace leafcast {

/// The block of a level for a desktop, to be seen through Level::in(). It only repacks.
std::vector<std::byte> cook(const Scene& scene);

}  // namespace leafcast
