// How a direction from the eye becomes a place in the sky's textures.
#pragma once

#include <array>

#include "leafcast/geometry/vector.h"

namespace leafcast {

/// One side of a box round the eye. Its picture spans -1 to 1 along `right` and `down`, at
/// distance 1 along `out`.
struct SkySide {
    vec3 out, right, down;
};

/// In the order of SkyKind::Box.
inline std::array<SkySide, 6> sky_sides() {
    const vec3 x(1, 0, 0);
    const vec3 y(0, 1, 0);
    const vec3 z(0, 0, 1);
    return {{{x, -y, -z}, {-x, y, -z}, {y, x, -z}, {-y, -x, -z}, {z, -y, x}, {-z, -y, -x}}};
}

/// Quake's clouds lie on a flattened dome. With d the unit vector along (x, y, kCloudFlattening z),
/// a layer is sampled at kCloudRepeats * d.xy + its drift.
inline constexpr float kCloudFlattening = 3;
inline constexpr float kCloudRepeats = 6.0F * 63 / 128;

/// Of the far layer and the near one, in repeats.
inline vec2 cloud_drift(float time) {
    return fract(vec2(8, 16) * (time / 128));
}

}  // namespace leafcast
