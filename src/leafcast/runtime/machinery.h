// What devices of every kind share as they run: their state, their brushes and their noises.
#pragma once

#include "leafcast/runtime/player.h"
#include "leafcast/runtime/signals.h"
#include "leafcast/runtime/voices.h"
#include "leafcast/runtime/world.h"

namespace leafcast {

struct DeviceState {
    Stance stance{};  ///< of a brush that moves
    Stance before{};  ///< as this step began, if it has moved in it
    VoiceId running = kNone;
    VoiceId struck = kNone;     ///< its last noise of any other kind
    uint32_t ready = 0;         ///< the step until which it waits
    uint32_t complains_at = 0;  ///< the step from which it may make its locked noise again
    uint32_t count = 0;
    bool on = false;
    bool gone = false;
    bool moved = false;
};

class Machinery {
public:
    Machinery(World& running, Arena& arena);

    [[nodiscard]] const Device& device(uint32_t index) const { return devices.all[index]; }
    [[nodiscard]] Brush& brush_of(uint32_t index) const {
        return world.brushes()[device(index).brush];
    }
    [[nodiscard]] Collision collision() const { return {world.level(), world.brushes()}; }
    [[nodiscard]] bool is_ready(uint32_t index) const {
        return states[index].ready <= signals.now();
    }
    /// In the world. That of a device with no brush is its origin.
    [[nodiscard]] Box bounds_of(uint32_t index) const;
    [[nodiscard]] Box player_box() const;

    /// Moves a device's brush, carrying or pushing the player. If the player has no room to give
    /// way, nothing moves and it returns false.
    bool move(uint32_t index, const Stance& to);
    /// Puts it there at once, whatever is in the way.
    void jump(uint32_t index, const Stance& to) const;

    /// Shows what moved in the last step at a part of its way.
    void show_between(float part) const;
    /// Before each step: every brush is back where it truly is.
    void settle();

    /// Plays one of a device's short noises, in place of its last.
    void sound(uint32_t index, uint32_t noise);
    /// Its start noise, and its running noise until stop_noises().
    void start_noises(uint32_t index);
    void stop_noises(uint32_t index);

    World& world;
    const Devices& devices;
    std::span<DeviceState> states;
    Signals signals;
    Voices voices;
    Player player;

private:
    VoiceId play(uint32_t index, uint32_t noise);
    [[nodiscard]] std::optional<vec3> way_to_give(uint32_t brush, const Transform& from) const;

    Pool<uint32_t> moved_;
};

}  // namespace leafcast
