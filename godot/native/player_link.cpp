#include "player_link.h"

#include "leafcast/core/limits.h"

namespace leafcast::godot {
namespace {

std::optional<Name> velocity_of(const Variant& body) {
    if (body.ask("is_class", "CharacterBody3D")) return Name("velocity");
    if (body.ask("is_class", "RigidBody3D")) return Name("linear_velocity");
    return std::nullopt;
}

/// A box round a body's shapes, relative to its origin, in the map's axes and ignoring its
/// rotation. A body with no shapes gets a box two units wide.
Box bulk_of(const Variant& body, const Placing& placing) {
    Box own;
    const bool has_shapes = body.ask("is_class", "CollisionObject3D");
    for (const int32_t owner : has_shapes ? body.call("get_shape_owners").as<std::vector<int32_t>>()
                                          : std::vector<int32_t>()) {
        if (body.ask("is_shape_owner_disabled", owner)) continue;
        const glm::mat4 pose =
            matrix_of(body.call("shape_owner_get_transform", owner).as<Transform3D>());
        for (int i = 0; i < body.call("shape_owner_get_shape_count", owner).as<int>(); ++i) {
            const auto [corner, size] = body.call("shape_owner_get_shape", owner, i)
                                            .call("get_debug_mesh")
                                            .call("get_aabb")
                                            .as<Aabb>();
            for (int each = 0; each < 8; ++each)
                own.add(
                    vec3(pose * vec4(corner + size * vec3(each & 1, each >> 1 & 1, each >> 2), 1)));
        }
    }
    if (own.empty()) return Box{vec3(0), vec3(0)}.grown(1);
    const float scale = length(vec3(matrix_of(body["global_transform"].as<Transform3D>())[1])) /
                        length(placing.way({0, 0, 1}));
    const float radius = std::max(own.size().x, own.size().z) / 2;
    return {vec3(-radius, -radius, own.min.y) * scale, vec3(radius, radius, own.max.y) * scale};
}

bool is_sound(vec3 vector) {
    return length(vector) <= limits::kCoordinate;
}

}  // namespace

void PlayerLink::enter(const MapScene& map, Session& session, bool places) {
    Play& play = session.play();
    Player& player = play.player();
    const Variant node = body.get();
    position_ = velocity_ = std::nullopt;
    view_ = std::nullopt;
    if (node.is_nil()) return play.fly_to(start_camera(session.level()));
    const Player start = player;
    read(map, session);
    if (!places || !session.level().settings->has_player_start) return;
    const float feet = box_of(Hull::Standing, session.level().settings->game).min.z;
    player = start;
    if (!walks) player.origin.z += feet + bulk_of(node, map.placing()).size().z / 2;
    write(map, session);
}

void PlayerLink::read(const MapScene& map, Session& session) {
    Play& play = session.play();
    const Variant node = body.get();
    if (node.is_nil() || !node.ask("is_inside_tree")) {
        play.set_body(std::nullopt);
        play.player().flying = true;
        position_ = std::nullopt;
        return;
    }
    const Placing placing = map.placing();
    read_body(placing, node, play);
    read_view(placing, node, play.player());
    known_ = play.player();
}

void PlayerLink::read_body(const Placing& placing, const Variant& node, Play& play) {
    Player& player = play.player();
    std::optional<HostBody> own;
    middle_ = vec3(0);
    if (!walks) {
        const Box bulk = bulk_of(node, placing);
        middle_ = bulk.center();
        const bool rides = node.ask("is_class", "RigidBody3D") ||
                           (node.ask("is_class", "CharacterBody3D") && node.ask("is_on_floor"));
        own = {bulk.moved(-middle_), rides};
        player.flying = false;
    }
    play.set_body(own);
    if (const auto position = node["global_position"].as<vec3>();
        (position != position_ || !walks) && is_sound(placing.game_point(position))) {
        position_ = position;
        player.origin = placing.game_point(position) + middle_;
        if (walks) {
            player.ground = kNone;
            play.land();
        }
    }
    const std::optional<Name> speed = velocity_of(node);
    const vec3 velocity = speed ? node[*speed].as<vec3>() : vec3(0);
    if ((std::exchange(velocity_, velocity) != velocity || !walks) &&
        is_sound(placing.game_way(velocity)))
        player.velocity = placing.game_way(velocity);
}

void PlayerLink::read_view(const Placing& placing, const Variant& node, Player& player) {
    // So that a recorded view comes back exactly, whatever Godot's own sines make of it.
    constexpr float kStepsADegree = 1000;
    const Variant own = eye.get();
    const auto pose = (own.is_nil() ? node : own)["global_transform"].as<Transform3D>();
    const Transform facing = placing.game_facing(pose);
    if (!walks) player.eye_height = own.is_nil() ? 0 : facing.origin.z - player.origin.z;
    if (std::exchange(view_, pose.rows) == pose.rows || !is_sound(facing.forward)) return;
    const vec3 angles = round(facing.angles() * kStepsADegree) / kStepsADegree;
    player.angles = vec3(0);
    player.turn(angles.x, angles.y);
}

void PlayerLink::write(const MapScene& map, Session& session) {
    constexpr float kLongestStride = 64;
    const Variant node = body.get();
    if (node.is_nil() || !node.ask("is_inside_tree")) return;
    const Player& player = session.play().player();
    const Placing placing = map.placing();
    if (player.origin != known_.origin) {
        node.set("global_position", placing.point(player.origin - middle_));
        position_ = node["global_position"].as<vec3>();
    }
    if (const std::optional<Name> speed = velocity_of(node);
        speed && player.velocity != known_.velocity)
        node.set(*speed, *(velocity_ = placing.way(player.velocity)));
    write_view(placing, node, session);
    if (distance(player.origin, known_.origin) > kLongestStride)
        node.call("reset_physics_interpolation");
    known_ = player;
}

void PlayerLink::write_view(const Placing& placing, const Variant& node, Session& session) {
    const Player& player = session.play().player();
    const Variant own = eye.get();
    if (player.angles != known_.angles) {
        if (walks && !own.is_nil()) {
            own.set("global_transform",
                    placing.facing(Transform::from(player.eye(), player.angles)));
        } else {
            node.call("global_rotate", normalize(placing.way({0, 0, 1})),
                      glm::radians(player.angles.y - known_.angles.y));
        }
        view_ = (own.is_nil() ? node : own)["global_transform"].as<Transform3D>().rows;
    }
    if (own.is_nil()) return;
    if (walks) own.set("global_position", placing.point(player.eye()));
    const vec3 shake = session.play().shaking();
    if (std::exchange(shake_, shake) == shake || !own.ask("is_class", "Camera3D")) return;
    const float unit = length(placing.way({1, 0, 0}));
    own.set("h_offset", shake.y * unit).set("v_offset", shake.z * unit);
}

}  // namespace leafcast::godot
