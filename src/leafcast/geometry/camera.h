#pragma once

#include <optional>

#include "leafcast/geometry/vector.h"

namespace leafcast {

struct Camera {
    vec3 eye{0};
    vec3 angles{0};  ///< pitch, yaw and roll, as in Transform::from
    float fov = 90;  ///< horizontal, in degrees

    /// Above 0, rays are parallel, the picture is this many units wide, and the whole level is
    /// drawn without its sky.
    float parallel_width = 0;
    /// Leaves out the roofs and upper floors of whatever is open space at this height.
    std::optional<float> roof_cut{};
    /// Where the PVS is taken from, if not from the eye.
    std::optional<vec3> pvs_at{};
    /// So the frame shows what is on a player's screen: text, fades and health.
    bool is_players = false;
};

}  // namespace leafcast
