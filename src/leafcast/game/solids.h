#pragma once

#include "leafcast/runtime/world.h"

namespace leafcast {

/// What stops a game's player besides the level itself: the actors that the game has made solid,
/// and the land of neighbouring levels.
class Solids final : public Obstacles {
public:
    static constexpr size_t kMost = 256;

    /// Starts again in that world, with no solid actors.
    void reset(World& world) {
        world_ = &world;
        count_ = 0;
    }

    /// Makes the actor with that index solid, or not. Returns false if kMost are solid already.
    bool set(uint32_t actor, bool is_solid);

    /// An upright box round the actor as it now stands. The box does not turn with the actor, so
    /// that a turn cannot trap the player.
    [[nodiscard]] Box box_of(const Actor& actor) const;

    struct Hit {
        Sweep sweep;
        Actor* actor = nullptr;  ///< null if nothing was hit
    };
    /// Moves a box, whose corners are relative to `from`, until it meets a visible solid actor. An
    /// actor that it starts inside does not count.
    [[nodiscard]] Hit first_actor(const Box& box, vec3 from, vec3 to) const;

    [[nodiscard]] Sweep sweep(const Box& box, vec3 from, vec3 to) const override;

private:
    World* world_ = nullptr;
    std::array<uint32_t, kMost> actors_{};
    uint32_t count_ = 0;
};

}  // namespace leafcast
