// All that changes while a level runs. These records have no pointers and no hidden padding, and a
// save holds them, so a released one never changes: new state goes in a new table.
#pragma once

#include "leafcast/core/random.h"
#include "leafcast/runtime/draw/light.h"
#include "leafcast/runtime/entities/voices.h"
#include "leafcast/runtime/physics/player.h"

namespace leafcast {

/// The level's clocks, and the counts of its added decals and lights. Its table has one record.
struct WorldCounters {
    float time = 0;  ///< in seconds
    float hour = 0;
    uint32_t decals = 0;  ///< decal pieces that have ever been added
    uint32_t lights = 0;
};

/// What a level has asked of its Campaign.
struct Requests {
    uint32_t exit = kNone;  ///< in GameEntityTables::exits
    bool autosave = false, restart = false;
    Padding<2> padding{};
};

/// What Play keeps from step to step. Its table has one record.
struct PlayCounters {
    uint32_t step = 0;     ///< the number of steps since the level started
    float start_time = 0;  ///< the level's time at step 0
    float owed = 0;        ///< time that has passed but not been stepped, as a share of a step
    vec3 last_move{0};     ///< how far the eye moved in the last step
    float shown = 1;       ///< the share of `last_move` that the camera shows
    Controls missed;       ///< presses that no step has seen yet
    uint32_t rescues = 0;
    uint32_t signals = 0, moved = 0;  ///< how many records of those two tables are in use
    VoiceCounters voices;
    uint32_t in_hand = kNone;  ///< the entity that the use key was pressed on, while it is held
    uint32_t driven = kNone;   ///< the entity whose controls the player has
    float lever = 0;           ///< the last step's forward control, which works a train's throttle
    uint32_t next_pain = 0;    ///< the step from which a liquid may hurt again
    uint32_t restarts_at = kNone;  ///< the step at which the player restarts
    /// The name to signal after an arrival, as in Exit, and the step at which to do so.
    uint32_t greeting = kNone, greets_at = kNone;
    Requests requests;
    bool use_held = false;
    bool has_begun = false;  ///< a step has been taken since the player came
    Padding<2> padding{};
};

/// The state that game entities of every kind have.
struct EntityState {
    OriginAngles place{};   ///< the current place of a moving brush or a monster
    OriginAngles before{};  ///< its place as this step began, if it has moved in it
    VoiceId running = kNone;
    VoiceId struck = kNone;     ///< its last sound, other than the running one
    uint32_t ready = 0;         ///< the step until which it waits
    uint32_t complains_at = 0;  ///< the step from which it may make its locked sound again
    uint32_t count = 0;
    uint32_t target = kNone;  ///< the target name that a Retarget gave it, or kNone
    float health = 0;
    bool on = false;
    bool gone = false;
    bool moved = false;
    Padding<1> padding{};
};

struct DoorState {
    enum class Phase : uint8_t { Home, Leaving, Away, Returning };

    float elapsed = 0;  ///< seconds of the journey from home
    Phase phase = Phase::Home;
    bool mirrored = false;     ///< swings the other way this time
    bool felt_player = false;  ///< the player was in its trigger field in the last step
    Padding<1> padding{};
};

struct TrainState {
    uint32_t last = 0;      ///< the last waypoint that it passed
    uint32_t goal = kNone;  ///< kNone while it stands at `last`
    float speed = 0;
    bool rolling = false;
    bool reverses = false;   ///< goes from `goal` to `last`
    bool is_locked = false;  ///< the player may not drive it
    Padding<1> padding{};
};

struct RotorState {
    float angle = 0;   ///< from its start, in degrees
    float pace = 0;    ///< as a share of its full speed
    float vigour = 1;  ///< the most that a pendulum's pace may still reach
};

struct AmbientState {
    float pitch = 0, volume = 0;  ///< before the wave modulates them
    float cycles = 0;             ///< the wave's phase, in cycles
    uint32_t gear = 0;
    bool fading = false;
    Padding<3> padding{};
};

struct BeamState {
    vec3 from{0}, to{0};
    uint32_t start = kNone, end = kNone;  ///< the BeamEnds that `from` and `to` follow
    float began = 0;                      ///< the time of its last strike
    Rgba color = kBlack;                  ///< multiplied by its render amount
    bool shows = false;
    Padding<3> padding{};
};

struct TrackChangeState {
    float part = 0;          ///< the share of the way to the top
    bool is_up = false;      ///< it is at the top, or on its way there
    bool wants_top = false;  ///< where an automatic one takes a train
    bool moves = false, carries = false;
};

struct PushableState {
    vec3 velocity{0};
    vec3 ground_origin{0};    ///< where `ground` was in the last step
    uint32_t ground = kNone;  ///< the brush that it rests on
};

struct VehicleState {
    float speed = 0;  ///< below 0 in reverse
    float turn = 0;   ///< degrees a second, to the left
    float fall = 0;   ///< its speed downward
};

struct MonsterState {
    uint32_t script = kNone;  ///< the Script that controls it
    bool is_dead = false, has_fired = false;
    Padding<2> padding{};
};

struct ScriptState {
    enum class Phase : uint8_t { Idle, Seeking, Moving, Waiting, Playing };

    uint32_t casting = 0;  ///< an index in `castings`, valid from Phase::Moving on
    float elapsed = 0;     ///< seconds since it began to play
    Phase phase = Phase::Idle;
    bool is_held = false;  ///< it waits for a signal before it plays
    bool kills = false;    ///< its monster dies as it ends
    Padding<1> padding{};
};

struct EmitterState {
    uint32_t shots = 0;  ///< shots that are left
    uint32_t due = 0;    ///< the step of the next shot
};

/// One shot of particles. Each particle's place is computed from the seed and the time.
struct Burst {
    static constexpr uint32_t kMost = 96;

    uint32_t emitter = kNone;
    uint32_t seed = 0;
    vec3 shift{0};  ///< the offset of the emitter's box
    float began = 0, until = 0;
};

inline constexpr float kPieceGravity = 800;

/// A piece of debris or a gib, which is drawn as an actor.
struct PieceState {
    uint32_t emitter = kNone;  ///< the emitter that threw it; kNone while it is not shown
    vec3 velocity{0}, spin{0};
    float began = 0, until = 0;
};

/// A text, fade or shake that is on the screen: its row in the level's table, and the time at which
/// it began.
struct Shown {
    uint32_t row = kNone;
    float began = 0;
};

/// What the player sees and hears besides the level.
struct ScreenState {
    std::array<Shown, ScreenText::kChannels> texts{};
    Shown fade, shake;
    uint32_t room = kNone;
    float room_range = 0;  ///< the distance to `room`; a nearer one takes over
};

/// The state of the CameraRig that has taken over the view, if any.
struct CameraState {
    uint32_t rig = kNone;
    uint32_t waypoint = kNone;  ///< the waypoint that it is heading for
    OriginAngles place{}, before{};
    vec3 velocity{0}, heading{0};
    float speed = 0, wanted_speed = 0;
    float way_left = 0;
    uint32_t rests_until = 0;  ///< the step until which it waits
};

/// Half-Life's global states, which outlast a level. Each entry is a global_key() with its
/// GlobalState in the lowest two bits. Unused entries are 0, and come last.
struct Globals {
    std::array<uint32_t, 256> entries{};

    [[nodiscard]] std::optional<GlobalState> of(uint32_t key) const {
        const size_t slot = slot_of(key);
        if (slot == entries.size() || entries[slot] == 0) return std::nullopt;
        return static_cast<GlobalState>(entries[slot] & 3);
    }
    /// When the table is full, the oldest entry is dropped.
    void set(uint32_t key, GlobalState state) {
        size_t slot = slot_of(key);
        if (slot == entries.size()) {
            std::copy(entries.begin() + 1, entries.end(), entries.begin());
            --slot;
        }
        entries[slot] = key | static_cast<uint32_t>(state);
    }

private:
    [[nodiscard]] size_t slot_of(uint32_t key) const {
        return static_cast<size_t>(
            std::ranges::find_if(
                entries, [key](uint32_t entry) { return entry == 0 || (entry & ~3U) == key; }) -
            entries.begin());
    }
};

/// A signal that has been sent and not yet delivered.
struct SentSignal {
    /// The most pending signals of one output. Any more are lost, so that entities which trigger
    /// each other can neither fill the queue nor starve others.
    static constexpr uint8_t kEach = 4;

    uint32_t due = 0;  ///< the step at which it is delivered
    uint32_t output = 0;
    uint32_t sender = 0;
    uint32_t name = 0;  ///< the target name that it goes to
};

/// Every table of a level's state. `Table` is the container, such as a span. A save holds the
/// tables as they are, under their tags.
template <template <class> class Table>
struct StateTables {
    Table<WorldCounters> world;
    Table<BrushEntity> brushes;
    Table<Actor> actors;
    Table<DecalPiece> decals;  ///< a ring buffer
    Table<PointLight> lights;
    Table<char> patterns;  ///< an equal part for each light style, with NULs after its letters

    Table<PlayCounters> play;
    Table<Player> player;
    Table<EntityState> entities;
    Table<DoorState> doors;
    Table<TrainState> trains;
    Table<RotorState> rotors;
    Table<AmbientState> ambients;
    Table<BeamState> beams;
    Table<TrackChangeState> track_changes;
    Table<PushableState> pushables;
    Table<VehicleState> vehicles;
    Table<MonsterState> monsters;
    Table<ScriptState> scripts;
    Table<EmitterState> emitters;
    Table<Burst> bursts;
    Table<PieceState> pieces;
    Table<ScreenState> screen;  ///< one
    Table<CameraState> camera;  ///< one
    Table<Globals> globals;     ///< one
    Table<RenderKeys> renders;
    Table<Random> random;  ///< one
    Table<SentSignal> signals;
    Table<uint8_t> on_their_way;  ///< the number of pending signals, by output
    Table<uint8_t> inputs;        ///< the inputs of multisources; 0 while off
    Table<PlayingVoice> voices;   ///< the oldest first
    Table<uint32_t> moved;        ///< the entities that moved in the last step

    /// Calls `visit(tag, table)` for each.
    template <class Visit>
    void for_each_table(Visit&& visit) {
        visit("WRLD", world);
        visit("BRUS", brushes);
        visit("ACTR", actors);
        visit("DECL", decals);
        visit("DLIT", lights);
        visit("STYL", patterns);
        visit("PLAY", play);
        visit("PLYR", player);
        visit("ENTS", entities);
        visit("DOOR", doors);
        visit("TRAI", trains);
        visit("ROTO", rotors);
        visit("AMBI", ambients);
        visit("BEAM", beams);
        visit("TCHG", track_changes);
        visit("PUSH", pushables);
        visit("VEHI", vehicles);
        visit("MONS", monsters);
        visit("SCRI", scripts);
        visit("EMIT", emitters);
        visit("BURS", bursts);
        visit("PIEC", pieces);
        visit("SCRN", screen);
        visit("CAMS", camera);
        visit("GLOB", globals);
        visit("REND", renders);
        visit("RAND", random);
        visit("SIGN", signals);
        visit("OUTP", on_their_way);
        visit("INPT", inputs);
        visit("VOIC", voices);
        visit("MOVD", moved);
    }
};

}  // namespace leafcast
