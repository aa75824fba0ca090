#pragma once

#include "leafcast/runtime/physics/player.h"
#include "map_scene.h"

namespace leafcast::godot {

/// Lets the runtime's sweeps meet the bodies in Godot's physics, except the map's own.
class PhysicsObstacles final : public Obstacles {
public:
    /// `holder` must be in the tree. It becomes the parent of a body that tests each move.
    PhysicsObstacles(const MapScene& map, const Variant& body, const Variant& holder);
    ~PhysicsObstacles();
    PhysicsObstacles(const PhysicsObstacles&) = delete;
    PhysicsObstacles& operator=(const PhysicsObstacles&) = delete;

    /// Call before each step. Returns false if no body is within that step's reach.
    bool look_round(const Player& player, Game game);

    [[nodiscard]] Sweep sweep(const Box& box, vec3 from, vec3 to) const override;

private:
    const MapScene& map_;
    Weak body_, prober_;
    std::optional<Placing> placing_;
    Variant reach_ = make("BoxShape3D"), near_ = make("PhysicsShapeQueryParameters3D");
    Variant bulk_ = make("BoxShape3D"), motion_ = make("PhysicsTestMotionParameters3D"),
            outcome_ = make("PhysicsTestMotionResult3D");
};

}  // namespace leafcast::godot
