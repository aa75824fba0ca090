#include "leafcast/runtime/physics/slide.h"

#include <algorithm>

namespace leafcast {
namespace {

constexpr size_t kMostBumps = 4;

/// A hair away from the plane, so that rounding does not bring it back in.
vec3 along(vec3 velocity, vec3 normal) {
    constexpr float kLeastParting = 0.05F;  // units a second
    return velocity + normal * std::max(kLeastParting - dot(velocity, normal), 0.0F);
}

/// What is left of a velocity that may go into none of the planes.
vec3 along_all(vec3 velocity, std::span<const vec3> normals) {
    const auto is_free = [&](vec3 way) {
        return std::ranges::all_of(normals,
                                   [&](vec3 normal) { return dot(way, normal) > -0.001F; });
    };
    for (const vec3 normal : normals) {
        if (const vec3 way = along(velocity, normal); is_free(way)) return way;
    }
    for (size_t i = 0; i + 1 < normals.size(); ++i) {
        const vec3 crease = cross(normals[i], normals.back());
        if (dot(crease, crease) < 1e-8F) continue;
        const vec3 way = crease * (dot(crease, velocity) / dot(crease, crease));
        if (is_free(way)) return along(way, normalize(normals[i] + normals.back()));
    }
    return vec3(0);
}

}  // namespace

void Contacts::add(uint32_t brush) {
    const bool is_entity = brush != kWorld && brush != kNone;
    if (is_entity && count_ < brushes_.size() && std::ranges::count(brushes(), brush) == 0)
        brushes_[count_++] = brush;
}

Motion slide(const Collision& collision, Hull hull, Motion motion, float seconds,
             Contacts& contacts) {
    const vec3 first_velocity = motion.velocity;
    std::array<vec3, kMostBumps> normals;
    for (size_t bump = 0; bump < kMostBumps && motion.velocity != vec3(0); ++bump) {
        const Sweep sweep =
            collision.sweep(hull, motion.origin, motion.origin + motion.velocity * seconds);
        motion.origin = sweep.end;
        if (!sweep.hit()) break;
        contacts.add(sweep.brush);
        seconds *= 1 - sweep.fraction;
        normals[bump] = sweep.normal;
        motion.velocity = along_all(first_velocity, std::span(normals).first(bump + 1));
        // Or it would shiver in a sharp corner.
        if (sweep.starts_solid || dot(motion.velocity, first_velocity) <= 0)
            motion.velocity = vec3(0);
    }
    return motion;
}

Motion slide_up_stairs(const Collision& collision, Hull hull, Motion motion, float seconds,
                       Contacts& contacts) {
    const Motion low = slide(collision, hull, motion, seconds, contacts);
    if (low.velocity == motion.velocity) return low;

    const vec3 start = motion.origin;
    motion.origin = collision.sweep(hull, start, start + vec3(0, 0, kStairHeight)).end;
    const vec3 rise = motion.origin - start;
    Motion high = slide(collision, hull, motion, seconds, contacts);
    const Sweep landing = collision.sweep(hull, high.origin, high.origin - rise);
    if (landing.normal.z < kLeastGroundZ ||
        length(vec2(landing.end - start)) <= length(vec2(low.origin - start))) {
        return low;
    }
    return {landing.end, {vec2(high.velocity), low.velocity.z}};
}

}  // namespace leafcast
