#include "obstacles.h"

namespace leafcast::godot {
namespace {

/// Setting a shape's size is costly in Godot, so it is set only if it differs.
void resize_box(const Variant& shape, vec3 size) {
    if (shape["size"].as<vec3>() != size) shape.set("size", size);
}

vec3 size_in_godot(const Placing& placing, vec3 size) {
    return vec3(size.x, size.z, size.y) * length(placing.way({1, 0, 0}));
}

Transform3D pose_of_box(const Placing& placing, vec3 middle) {
    return placing.facing(Transform::from(middle, {0, 90, 0}));
}

}  // namespace

PhysicsObstacles::PhysicsObstacles(const MapScene& map, const Variant& body, const Variant& holder)
    : map_(map), body_(body) {
    const Variant ignored = array_of(std::array{body.call("get_rid")});
    for (const Variant& each : nodes_below(map.root(), "PhysicsBody3D")) {
        if (is_of_a_map(each)) ignored.call("append", each.call("get_rid"));
    }
    near_.set("shape", reach_).set("exclude", ignored);
    motion_.set("exclude_bodies", ignored);
    const Variant prober = make("CharacterBody3D").set("name", "Prober").set("collision_layer", 0);
    add_node(prober, "CollisionShape3D", "Shape").set("shape", bulk_);
    holder.call("add_child", prober);
    prober_ = Weak(prober);
}

PhysicsObstacles::~PhysicsObstacles() {
    prober_.with([](const Variant& prober) {
        if (prober.ask("is_inside_tree")) prober.call("queue_free");
    });
}

bool PhysicsObstacles::look_round(const Player& player, Game game) {
    constexpr float kStairsAndMore = 24;
    const Variant body = body_.get();
    const Variant prober = prober_.get();
    if (body.is_nil() || prober.is_nil()) return false;
    const Placing& placing = placing_.emplace(map_.placing());
    const Box box = box_of(Hull::Standing, game);
    // The reach is rounded up, so that the box is seldom resized.
    const float way =
        kStairsAndMore * (1 + std::floor(length(player.velocity + player.current + player.lent) *
                                         kStep / (kStairsAndMore / 2)));
    resize_box(reach_, size_in_godot(placing, box.grown(way).size()));
    near_.set("transform", pose_of_box(placing, player.origin + box.center()))
        .set("collision_mask", body["collision_mask"]);
    if (body.call("get_world_3d")["direct_space_state"]
            .call("intersect_shape", near_, 1)
            .ask("is_empty"))
        return false;
    prober.set("collision_mask", body["collision_mask"]);
    return true;
}

Sweep PhysicsObstacles::sweep(const Box& box, vec3 from, vec3 to) const {
    const Variant prober = prober_.get();
    if (!placing_ || prober.is_nil() || from == to) return {.end = to};
    const Placing& placing = *placing_;
    resize_box(bulk_, size_in_godot(placing, box.size()));
    motion_.set("from", pose_of_box(placing, from + box.center()))
        .set("motion", placing.way(to - from));
    if (!singleton("PhysicsServer3D")
             .ask("body_test_motion", prober.call("get_rid"), motion_, outcome_))
        return {.end = to};
    const vec3 normal =
        normalize(placing.game_way(outcome_.call("get_collision_normal").as<vec3>()));
    if (!(dot(normal, to - from) < 0)) return {.end = to};
    // The travel also includes the recovery from any overlap at the start.
    return {.fraction = outcome_.call("get_collision_safe_fraction").as<float>(),
            .end = from + placing.game_way(outcome_.call("get_travel").as<vec3>()),
            .normal = normal,
            .brush = kWorld};
}

}  // namespace leafcast::godot
