#pragma once

#include "leafcast/runtime/physics/player.h"
#include "map_scene.h"

namespace leafcast::godot {

/// Whatever a body would meet in Godot's physics, less the map itself.
class PhysicsObstacles final : public Obstacles {
public:
    /// `holder` is in the tree, and takes a body that tries each move.
    PhysicsObstacles(const MapScene& map, const Variant& body, const Variant& holder);
    ~PhysicsObstacles();
    PhysicsObstacles(const PhysicsObstacles&) = delete;
    PhysicsObstacles& operator=(const PhysicsObstacles&) = delete;

    /// Before each step. False if nothing is within that step's reach.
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
