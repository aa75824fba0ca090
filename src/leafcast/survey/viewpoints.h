// Places from which a level may be worth a look.
#pragma once

#include <optional>
#include <vector>

#include "leafcast/runtime/world.h"

namespace leafcast {

struct Viewpoint {
    vec3 eye;
    float pitch = 0;
    /// Only a camera that the mapper has aimed has a yaw. From any other place, every yaw is tried.
    std::optional<float> yaw{};
};

/// The level's cameras, its starts and some open places. They are the same every time.
std::vector<Viewpoint> viewpoints_in(const World& world, const Camera& start);

}  // namespace leafcast
