// What a machine gives the Engine. A game does not need this: apps/game has the desktop's, and
// dreamcast/game the console's.
#pragma once

#include "leafcast/game/input.h"
#include "leafcast/runtime/saved_game.h"

namespace leafcast {

/// How far another level's land has come toward being joined to the present level's.
enum class LandState : uint8_t { Coming, Here, NoRoom, Missing };

/// The levels, screen, sound, input and storage of one kind of machine.
class Platform {
public:
    /// What is known once a frame has been shown.
    struct Tick {
        Inputs inputs;
        float seconds;  ///< how long the frame took
    };

    /// Whether the game has a level of that name.
    [[nodiscard]] virtual bool has(std::string_view name) const = 0;
    /// Loads a level in place of the last one and its neighbours. If it cannot, it logs why and
    /// returns null.
    virtual Session* load(std::string_view name) = 0;
    /// The picture's width over its height.
    [[nodiscard]] virtual float aspect() const = 0;
    /// Shows the frame and plays the voices. Returns nothing once the user has quit.
    virtual std::optional<Tick> present(const Frame& frame, std::span<const Heard> voices) = 0;
    /// The CPU's cycles in this frame that go on all but drawing, for World::set_other_cycles(). It
    /// is called once, before each frame is built.
    [[nodiscard]] virtual uint32_t other_cycles() { return 0; }
    virtual void log(std::string_view line) = 0;

    /// Starts a track in place of any other. Returns false if there is no such track.
    virtual bool play_music(std::string_view name, bool loops) = 0;
    virtual void stop_music() {}
    virtual void set_music_volume(float /*volume*/) {}
    virtual void rumble(uint32_t /*port*/, float /*strength*/) {}
    virtual void grab_mouse(bool /*grabs*/) {}

    /// Loads some more of that level's land, and when it is whole gives it to
    /// World::set_neighbour() in `slot`, which is 1 or more. It is called in each frame for as long
    /// as it returns Coming.
    virtual LandState bring_land(uint32_t slot, std::string_view name) = 0;
    virtual void drop_land(uint32_t slot) = 0;

    /// Where saves are kept.
    virtual Storage& storage() = 0;
    /// Gives memory for the campaign's saves, as Campaign::Host::room() does.
    virtual std::span<std::byte> room(Campaign::Host::Store store, size_t bytes) = 0;

protected:
    ~Platform() = default;
};

}  // namespace leafcast
