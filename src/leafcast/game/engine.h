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
#include "leafcast/game/solids.h"
#include "leafcast/game/text.h"

namespace leafcast {

/// A metre, in the games' units.
inline constexpr float kMetre = 1 / kMetresAUnit;

/// One of a map's entities, as it now stands.
struct LevelEntity {
    uint32_t number = kNone;  ///< its index among the map's entities
    std::string_view kind;    ///< its `classname`
    std::string_view name;    ///< its `targetname`
    vec3 origin{0};           ///< the middle of `box`
    Box box;                  ///< its bounds in the world; a point if it has no size
};

/// Runs a game's levels, frames, input, sound and saves.
///
/// Asking for a name that the level lacks is logged, and ends the game at the next frame. Letter
/// case counts in names. Until a level is loaded there is a blank one, which has only the game's
/// assets.
class Engine final : Campaign::Host {
public:
    explicit Engine(Platform& platform) : platform_(platform) {}
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    // Levels and frames.

    /// Starts a level anew, by the name of its file. The last level's actors and voices are gone.
    /// If it cannot be loaded, this returns false and the game ends.
    bool load(std::string_view name);
    /// Goes back to the blank level, as for a title screen.
    void unload() { load(kBlankLevel); }
    /// The name of the level that is loaded, in lower case.
    [[nodiscard]] std::string_view level_name() const {
        return campaign_ ? campaign_->map() : kBlankLevel;
    }

    /// If this is set, a map's exits change level, a level is found again as it was left, and a
    /// player who dies is put back at the last save.
    bool follows_exits = false;
    /// Whether the last frame changed level or went back to a save, or a level has been loaded or
    /// resumed since. Every Actor and LevelEntity must then be asked for again.
    [[nodiscard]] bool has_arrived() const { return has_arrived_; }

    /// Draws, waits for the screen, reads the input and moves the level's clock on. Returns false
    /// once the user has quit or the game has failed.
    bool next_frame();
    /// How long the last frame took, but at most kLongestFrame.
    [[nodiscard]] float seconds() const { return seconds_; }
    /// While this is set, the level stands still and its sounds wait. Frames, music and new sounds
    /// go on.
    bool paused = false;

    /// Joins another level's land to this one's, in the same space, to be drawn, traced and walked
    /// on. From a disc it arrives while the game goes on, so ask again to see whether it is Here.
    /// Up to kMostLevels - 1 lands may be joined at a time.
    LandState bring_land(std::string_view name);
    /// Takes away a land that bring_land() joined, and frees its memory.
    void drop_land(std::string_view name);

    // Input.

    /// A pad, by its number from 0 to 3. The keyboard also works pad 0. A pad that is plugged in
    /// alone is pad 0, whatever its port.
    [[nodiscard]] const GamePad& pad(size_t number = 0) const {
        return inputs_.pads[number % Inputs::kPads];
    }
    /// Whether the button has gone down since the frame before.
    [[nodiscard]] bool pressed(Button button, size_t number = 0) const {
        return pad(number).holds(button) &&
               !last_inputs_.pads[number % Inputs::kPads].holds(button);
    }
    [[nodiscard]] bool holds(Key key) const { return inputs_.holds(key); }
    [[nodiscard]] bool pressed(Key key) const { return holds(key) && !last_inputs_.holds(key); }
    [[nodiscard]] const Mouse& mouse() const { return inputs_.mouse; }
    /// While the mouse is grabbed on a desktop, the pointer is hidden and stays in the window.
    void grab_mouse(bool grabs) { platform_.grab_mouse(grabs); }
    /// Shakes a pad for that long. `strength` is from 0 to 1.
    void rumble(float strength, float seconds, size_t number = 0);

    // What is in the level.

    /// The view to draw. Loading a level puts it at that level's start.
    Camera camera;
    /// Puts the camera at `eye`, facing `target`.
    void look_at(vec3 eye, vec3 target);

    /// Finds an actor by its glTF node's name or its entity's `targetname`. `ring.001` is a `ring`
    /// too, and `number` chooses among them, in the file's order. The game may change it freely.
    Actor& actor(std::string_view name, uint32_t number = 0);
    /// How many actors have that name. Spares do not count.
    [[nodiscard]] uint32_t count(std::string_view name) const;
    /// Shows a spare at `origin`: a hidden copy of the actor, or of the model among the assets, of
    /// that name. Returns null if all of them are showing. Hide one to give it back.
    Actor* spawn(std::string_view name, vec3 origin);
    /// Calls `visit(actor)` for each spare of that name that is showing.
    template <class Visit>
    void for_each_spawned(std::string_view name, Visit visit) {
        for (const Label& label : world().level().labels) {
            if (is_label(label, Label::Kind::Spare, name) && world().actors()[label.index].visible)
                visit(world().actors()[label.index]);
        }
    }
    /// Plays a sequence from its first frame, at `rate` times its own speed.
    void animate(Actor& actor, std::string_view sequence, float rate = 1, bool loops = true);

    /// Makes the actor's box_of() stop the player, while the actor is visible. That lasts until the
    /// level changes.
    void set_solid(const Actor& actor, bool is_solid = true);
    /// An upright box round the actor as it now stands. The box does not turn with the actor.
    [[nodiscard]] Box box_of(const Actor& actor) const { return solids_.box_of(actor); }
    /// The first solid actor on a line. Returns null if there is none, or if the land or the map
    /// comes before it.
    [[nodiscard]] Actor* actor_between(vec3 from, vec3 to) const;

    /// Finds an entity by its `targetname` or its class. `number` chooses among them, in the map's
    /// order.
    LevelEntity entity(std::string_view name, uint32_t number = 0);
    /// How many entities have that `targetname` or class.
    [[nodiscard]] uint32_t count_entities(std::string_view name) const;
    /// The entity that an event is about. Its `number` is kNone if the event is the player's own.
    [[nodiscard]] LevelEntity entity_of(const GameEvent& event) const {
        return entity_numbered(event.entity);
    }
    /// The value of one of an entity's keys, which is empty if it has no such key.
    [[nodiscard]] std::string_view value_of(const LevelEntity& entity, std::string_view key) const;
    /// Triggers the entities of that name, as if something had named them as its target.
    void fire(std::string_view name);
    /// What the level's entities did in the last frame.
    [[nodiscard]] GameEvents events() const { return events_; }

    /// Moves a sphere, or a point, until it meets the land or the map. Actors do not stop it.
    [[nodiscard]] Sweep trace(vec3 from, vec3 to, float radius = 0) const;

    /// What the level's own player does in the next frame.
    Controls controls;
    /// Stands the player on a map or on land, with the eye at about that place. Returns false if
    /// there is no room to stand.
    bool put_player(vec3 eye, vec3 angles);
    /// Sets the time of day in an open world, from 0 to 24.
    void set_hour(float hour);

    // Sound.

    /// Plays a sound by its file's name. A WAV with a loop plays until it is stopped.
    VoiceId play(std::string_view sound, float pitch = 1, float volume = 1);
    /// Plays a sound from a place in the level.
    VoiceId play_at(std::string_view sound, vec3 origin, float pitch = 1, float volume = 1);
    /// Changes the pitch and the volume of a voice that is still playing.
    void tune(VoiceId voice, float pitch, float volume = 1);
    void stop(VoiceId voice);

    /// Plays a track in place of any other. It goes on from level to level.
    void play_music(std::string_view track, bool loops = true);
    void stop_music() { platform_.stop_music(); }
    void set_music_volume(float volume) {
        platform_.set_music_volume(volume > 0 ? std::min(volume, 1.0F) : 0);
    }

    // Drawing over the view, which lasts for one frame. The screen is 480 high and width() wide,
    // measured from its upper left corner.

    void write(vec2 corner, const Text& text, Rgba color = kWhite, float scale = 2);
    void write_centred(float top, const Text& text, Rgba color = kWhite, float scale = 2);
    /// Draws a picture from the assets. With no `size`, it is drawn at its own size.
    void draw(std::string_view picture, vec2 corner, vec2 size = vec2(0), Rgba tint = kWhite);
    void fill(vec2 corner, vec2 size, Rgba color);
    [[nodiscard]] float width() const { return Overlay::kHeight * platform_.aspect(); }

    // Saves. A name is up to 12 letters, digits and underscores; on a memory card, it must differ
    // from other games' names. `own` is any record of plain data.

    /// Saves `own` with the state of this level, and of as many of the levels last left as fit.
    template <class Own>
    SaveOutcome save(std::string_view name, const Own& own) {
        return save_bytes(name, bytes_of(own), true);
    }
    /// Goes on from what save() stored, in its level.
    template <class Own>
    SaveOutcome resume(std::string_view name, Own& own) {
        return resume_bytes(name, bytes_of(own), true);
    }
    /// Saves only `own`, as for scores and options.
    template <class Own>
    SaveOutcome store(std::string_view name, const Own& own) {
        return save_bytes(name, bytes_of(own), false);
    }
    /// Reads back only `own`, from what save() or store() wrote.
    template <class Own>
    SaveOutcome recall(std::string_view name, Own& own) {
        return resume_bytes(name, bytes_of(own), false);
    }

    /// Prints a line to standard output. The console keeps the last line for a debugger.
    void log(const Text& line) { platform_.log(line.view()); }

    // The runtime's own objects, for whatever the functions above do not cover.

    [[nodiscard]] const World& world() const { return session().world(); }
    // NOLINTBEGIN(readability-make-member-function-const): it takes no account of what is owned
    [[nodiscard]] World& world() { return session().world(); }
    [[nodiscard]] Play& machinery() { return session().play(); }
    // NOLINTEND(readability-make-member-function-const)
    [[nodiscard]] Session& session() const;

    /// Whether the game ended for want of a level or a name.
    [[nodiscard]] bool has_failed() const { return has_failed_; }

private:
    struct Neighbour {
        ShortName name;  ///< empty for none
        LandState state = LandState::Missing;
    };

    struct Rumble {
        uint32_t port = 0;
        float seconds_left = 0;
    };

    template <class Own>
    static auto bytes_of(Own& own) {
        static_assert(std::is_trivially_copyable_v<Own> && !std::is_pointer_v<Own>);
        if constexpr (std::is_const_v<Own>) {
            return std::as_bytes(std::span(&own, 1));
        } else {
            return std::as_writable_bytes(std::span(&own, 1));
        }
    }

    const Level* open(std::string_view /*map*/) override { return nullptr; }
    bool find(std::string_view map) override;
    Session& start() override;
    std::span<std::byte> room(Store store, size_t bytes) override {
        return platform_.room(store, bytes);
    }

    bool start_blank();
    bool enter(std::string_view name);
    std::span<const Heard> voices_to_sound();
    void tend_land(uint32_t slot);
    void tend_rumbles(float seconds);
    void follow_level();

    [[nodiscard]] bool is_label(const Label& label, Label::Kind kind, std::string_view name) const;
    template <class Test>
    uint32_t first_named(Label::Kind kind, std::string_view name, Test test) const;
    [[nodiscard]] bool is_entity(uint32_t number, std::string_view name) const;
    [[nodiscard]] LevelEntity entity_numbered(uint32_t number) const;
    bool is_save_name(std::string_view name);
    SaveOutcome save_bytes(std::string_view name, std::span<const std::byte> own, bool with_levels);
    SaveOutcome resume_bytes(std::string_view name, std::span<std::byte> own, bool with_levels);
    void fail(const Text& why);
    void lack(std::string_view kind, std::string_view name);

    Platform& platform_;
    Session* session_ = nullptr;
    std::optional<Campaign> campaign_;
    ShortName next_level_;
    Solids solids_;
    std::array<Neighbour, kMostLevels> neighbours_{};
    GameEvents events_;
    Inputs raw_inputs_, inputs_, last_inputs_;
    std::array<Rumble, Inputs::kPads> rumbles_{};
    std::optional<VoiceId> first_voice_of_pause_;
    std::array<Heard, Voices::kMostHeard> heard_in_pause_{};
    float seconds_ = 0;
    bool has_arrived_ = false;
    bool has_failed_ = false;
    bool has_quit_ = false;
    Actor nobody_;  ///< stands in for one that is missing
};

/// The game defines this. When it returns, the program ends; on the console it starts again.
void run_game(Engine& engine);

}  // namespace leafcast
