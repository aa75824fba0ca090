#pragma once

#include <optional>

#include "leafcast/geometry/vector.h"

namespace leafcast {

/// Where a frame is seen from, and how it is projected.
struct Camera {
    vec3 eye{0};
    vec3 angles{0};  ///< pitch, yaw and roll, as in Transform::from
    float fov = 90;  ///< horizontal, in degrees

    /// If this is above 0, the projection is orthographic, the picture is this many units wide, and
    /// the whole level is drawn without its sky.
    float parallel_width = 0;
    /// If set, the roofs and upper floors over whatever is open space at this height are left out.
    std::optional<float> roof_cut{};
    /// If set, the PVS (potentially visible set) is taken from this point instead of the eye.
    std::optional<vec3> pvs_at{};
    /// Whether this is the player's own view, so that the frame shows text, fades and health.
    bool is_players = false;
};

}  // namespace leafcast
