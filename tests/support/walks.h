// Random walks, for the tests and the benchmarks.
#pragma once

#include <random>

#include "leafcast/cook/running_level.h"

namespace leafcast::test {

/// Runs, strafes, jumps, crouches and uses things, changing its mind about once a second.
class Wanderer {
public:
    explicit Wanderer(uint32_t seed) : random_(seed) {}

    const Controls& steer(Player& player) {
        if (chance(50)) {
            // The yaw is drawn first, since compilers evaluate arguments in different orders.
            const float yaw = between(-120, 120);
            player.turn(between(-60, 60) - player.angles.x, yaw);
            controls_.move = {chance(8) ? -1 : 1, chance(3) ? between(-1, 1) : 0, 0};
            controls_.crouch = chance(6);
            swerve_ = chance(2) ? between(-1.5F, 1.5F) : 0;
        }
        player.turn(0, swerve_);
        controls_.jump = chance(controls_.jump ? 2 : 70);
        controls_.use = chance(30);
        return controls_;
    }

private:
    bool chance(uint32_t one_in) { return random_() % one_in == 0; }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(random_() % 4096) / 4096;
    }

    std::mt19937 random_;
    Controls controls_;
    float swerve_ = 0;
};

enum class Fate { Fine, NoRoomAtStart, InSolid, FellOut, Stuck };

/// Whether no way of running, jumping or crouching takes a copy of the player two units off.
inline bool is_stuck(const Player& player, const Collision& collision) {
    for (int way = 0; way < 24; ++way) {
        Player copy = player;
        copy.angles = {0, 45.0F * static_cast<float>(way), 0};
        for (int step = 0; step < 30; ++step) {
            move_player(copy, {{1, 0, 0}, way / 8 == 1 && step % 2 == 1, way / 8 == 2}, collision);
            if (distance(copy.origin, player.origin) > 2) return false;
        }
    }
    return true;
}

/// A death may put the player back at an observer's start, in flight.
inline void keep_on_foot(Play& play, const Camera& start) {
    if (!play.player().flying) return;
    play.fly_to(start);
    play.land();
}

/// Wanders for a minute from `start`. It checks at every step that the player is not in solid, and
/// every second that the player is not stuck.
inline Fate wander(Play& play, const Camera& start, uint32_t seed) {
    constexpr int kStepsASecond = 60;
    play.fly_to(start);
    if (!play.land()) return Fate::NoRoomAtStart;
    const Player& player = play.player();
    Wanderer wanderer(seed);
    vec3 a_second_ago = player.origin;
    for (int step = 1; step <= 60 * kStepsASecond; ++step) {
        const vec3 before = player.origin;
        play.step(wanderer.steer(play.player()));
        keep_on_foot(play, start);
        if (play.rescues() > 0) {
            play.player().origin = before;
            return before.z < play.collision().level().brush_models[0].bounds.min.z ? Fate::FellOut
                                                                                    : Fate::InSolid;
        }
        if (!play.collision().fits(player.hull(), player.origin)) return Fate::InSolid;
        if (step % kStepsASecond != 0) continue;
        if (distance(std::exchange(a_second_ago, player.origin), player.origin) < 2 &&
            is_stuck(player, play.collision()))
            return Fate::Stuck;
    }
    return Fate::Fine;
}

}  // namespace leafcast::test
