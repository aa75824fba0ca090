// All that a game needs. The same source runs on a desktop and on a Dreamcast, so long as it keeps
// to what the console has: no heap, exceptions, files or variables with constructors.
//
//     void leafcast::run_game(Engine& engine) {
//         engine.load("island");
//         Actor& ship = engine.actor("ship");
//         while (engine.next_frame())
//             ship.angles.y -= 90 * engine.pad().stick.x * engine.seconds();
//     }
#pragma once

#include "leafcast/game/platform.h"
#include "leafcast/game/text.h"

namespace leafcast {

/// In units.
inline constexpr float kMetre = 1 / kMetresAUnit;

/// A name that the level lacks is logged, and ends the game at the next frame. Letter case counts.
class Engine {
public:
    explicit Engine(Platform& platform) : platform_(platform) {}

    /// Starts a level anew, by the name of its file. The last one's actors and voices are gone.
    bool load(std::string_view name);

    /// Draws, waits for the screen, reads the pad and moves the level's clock on. False once the
    /// user has quit.
    bool next_frame();
    /// Of the last frame; at most kLongestFrame.
    [[nodiscard]] float seconds() const { return seconds_; }

    [[nodiscard]] const GamePad& pad() const { return pad_; }
    /// Since the frame before.
    [[nodiscard]] bool pressed(Button button) const {
        return pad_.holds(button) && !last_pad_.holds(button);
    }

    /// The level's start, at first.
    Camera camera;
    void look_at(vec3 eye, vec3 target);

    /// By a node's name or an entity's `targetname`. `ring.001` is a `ring` too, and `number`
    /// counts them in the file's order. Change it freely.
    Actor& actor(std::string_view name, uint32_t number = 0);
    [[nodiscard]] uint32_t count(std::string_view name) const;
    /// Shows one of that actor's spares, there. None if all are showing; hide one to give it back.
    Actor* spawn(std::string_view name, vec3 origin);
    /// From its first frame, at that many times its own speed.
    void animate(Actor& actor, std::string_view sequence, float rate = 1, bool loops = true);

    /// Moves a sphere, or a point, until it meets the land or the map. Actors do not stop it.
    [[nodiscard]] Sweep trace(vec3 from, vec3 to, float radius = 0) const;

    /// By its file's name. A WAV with a loop plays until it is stopped.
    VoiceId play(std::string_view sound, float pitch = 1, float volume = 1);
    void tune(VoiceId voice, float pitch, float volume = 1);
    void stop(VoiceId voice);

    /// For this frame. The screen is 480 high and width() wide, from its upper left.
    void write(vec2 corner, const Text& text, Rgba color = kWhite, float scale = 2);
    void write_centred(float top, const Text& text, Rgba color = kWhite, float scale = 2);
    [[nodiscard]] float width() const { return Overlay::kHeight * platform_.aspect(); }

    void set_hour(float hour);

    /// A line of standard output. The console keeps the last one for a debugger.
    void log(const Text& line) { platform_.log(line.view()); }

    /// What the level's own player does in the next frame, for a game that walks a map.
    Controls controls;
    /// What the level's entities did in the last frame.
    [[nodiscard]] GameEvents events() const { return events_; }
    /// For all the rest. There must be a level.
    [[nodiscard]] const World& world() const { return session_->world(); }
    // NOLINTBEGIN(readability-make-member-function-const): it takes no account of what is owned
    [[nodiscard]] World& world() { return session_->world(); }
    [[nodiscard]] Play& machinery() { return session_->play(); }
    // NOLINTEND(readability-make-member-function-const)

    /// To save and restore.
    [[nodiscard]] Session& session() const { return *session_; }

    /// Whether it ended for want of a level or a name.
    [[nodiscard]] bool has_failed() const { return has_failed_; }

private:
    void fail(std::string_view kind, std::string_view name);

    Platform& platform_;
    Session* session_ = nullptr;
    GameEvents events_;
    GamePad pad_, last_pad_;
    float seconds_ = 0;
    bool has_failed_ = false;
    bool has_quit_ = false;
    Actor nobody_;  ///< stands in for one that is missing
};

/// The game defines this. When it returns, the program ends; on the console it starts again.
void run_game(Engine& engine);

}  // namespace leafcast
