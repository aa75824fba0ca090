#include "leafcast/runtime/physics/host_body.h"

namespace leafcast {

namespace {

/// What lies within a capsule or a ball that fills the box. Its corners may be in a wall.
Box core_of(const Box& box) {
    const vec3 size = box.size();
    const float rounding = 0.2F * std::min({size.x, size.y, size.z});
    return box.grown(-rounding);
}

/// To the length of `outer`, along the axis that `way` is nearest to.
Box stretched(Box box, const Box& outer, vec3 way) {
    const vec3 size = abs(way);
    const int axis = size.z >= std::max(size.x, size.y) ? 2 : size.y > size.x ? 1 : 0;
    box.min[axis] = std::min(box.min[axis], outer.min[axis]);
    box.max[axis] = std::max(box.max[axis], outer.max[axis]);
    return box;
}

}  // namespace

Contacts place_body(Player& player, const HostBody& body, const Collision& collision) {
    constexpr float kTouchReach = 2;
    const Box box = body.box.moved(player.origin);
    const Box core = core_of(box);
    const Box sole{{vec2(core.min), box.min.z - kTouchReach},
                   {vec2(core.max), box.min.z + kTouchReach}};
    Contacts contacts;
    contacts.thrust = player.velocity;
    player.ground = kNone;
    collision.for_each_blocking(box.grown(kTouchReach), [&](uint32_t brush) {
        contacts.add(brush);
        if (collision.overlaps(brush, sole)) player.ground = brush;
    });
    player.depth = depth_of(player, body.box, collision);
    player.on_ladder = collision.ladder_at(Hull::Standing, player.origin) != kNone;

    vec3 carriage = std::exchange(player.current, vec3(0));
    if (player.ground != kNone && !body.rides_by_itself)
        carriage += collision.brush(player.ground).conveyor_velocity;
    player.velocity.z += carriage.z * kStep;
    const vec3 way(vec2(carriage) * kStep, 0);
    if (way != vec3(0) && collision.fits(core.moved(way))) player.origin += way;
    return contacts;
}

std::optional<vec3> body_gives_way(const Player& player, const HostBody& body,
                                   const Collision& collision, uint32_t brush,
                                   const Transform& from) {
    // The host's physics may have pressed it in a little.
    constexpr float kSqueeze = 2;
    const Box whole = body.box.moved(player.origin);
    const vec3 way =
        collision.brush(brush).placement.to_world(from.to_model(whole.center())) - whole.center();
    // It is felt at once, before the host's physics can squeeze the body out sideways.
    const Box core =
        player.ground == brush ? core_of(whole) : stretched(core_of(whole), whole.grown(-1), way);
    if (!collision.overlaps(brush, core)) {
        const bool is_carried = player.ground == brush && !body.rides_by_itself;
        return is_carried && collision.fits(core.moved(way)) ? player.origin + way : player.origin;
    }
    for (const vec3 shove : {way, way + way * (kSqueeze / std::max(length(way), kGap))}) {
        if (collision.fits(core.moved(shove))) return player.origin + shove;
    }
    return std::nullopt;
}

}  // namespace leafcast
