// All that changes while a level runs. These records have no pointers and no hidden padding, and a
// save holds them, so a released one never changes: new state goes in a new table.
#pragma once

#include "leafcast/core/random.h"
#include "leafcast/runtime/draw/light.h"
#include "leafcast/runtime/entities/voices.h"
#include "leafcast/runtime/physics/player.h"

namespace leafcast {

/// Of the World. It and the next two are tables of one record.
struct WorldCounters {
    float time = 0;  ///< in seconds
    float hour = 0;
    uint32_t decals = 0;  ///< pieces that have ever been added
    uint32_t lights = 0;
};

/// What a level has asked of its Campaign.
struct Requests {
    uint32_t exit = kNone;  ///< in GameEntityTables::exits
    bool autosave = false, restart = false;
    Padding<2> padding{};
};

struct PlayCounters {
    uint32_t step = 0;     ///< since the level started
    float start_time = 0;  ///< the World's, at step 0
    float owed = 0;        ///< of a step
    vec3 last_move{0};     ///< of the eye, in the last step
    float shown = 1;       ///< how much of that the camera shows
    Controls missed;       ///< presses that no step has seen yet
    uint32_t rescues = 0;
    uint32_t signals = 0, moved = 0;  ///< how much of those tables is in use
    VoiceCounters voices;
    uint32_t in_hand = kNone;      ///< the entity that the use key was pressed on, while it is held
    uint32_t driven = kNone;       ///< the entity whose controls the player has
    float lever = 0;               ///< the last step's forward move, which works them
    uint32_t next_pain = 0;        ///< the step from which a liquid may hurt again
    uint32_t restarts_at = kNone;  ///< a step
    uint32_t greeting = kNone, greets_at = kNone;  ///< as in Exit: a name, and a step
    Requests requests;
    bool use_held = false;
    bool has_begun = false;  ///< a step has been taken since the player came
    Padding<2> padding{};
};

struct EntityState {
    OriginAngles place{};   ///< of a brush that moves
    OriginAngles before{};  ///< as this step began, if it has moved in it
    VoiceId running = kNone;
    VoiceId struck = kNone;     ///< its last sound of any other kind
    uint32_t ready = 0;         ///< the step until which it waits
    uint32_t complains_at = 0;  ///< the step from which it may make its locked sound again
    uint32_t count = 0;
    uint32_t target = kNone;  ///< the name that a Retarget gave it
    float health = 0;
    bool on = false;
    bool gone = false;
    bool moved = false;
    Padding<1> padding{};
};

struct DoorState {
    enum class Phase : uint8_t { Home, Leaving, Away, Returning };

    float elapsed = 0;  ///< of the journey from home, in seconds
    Phase phase = Phase::Home;
    bool mirrored = false;     ///< swings the other way this time
    bool felt_player = false;  ///< in its field, in the last step
    Padding<1> padding{};
};

struct TrainState {
    uint32_t last = 0;      ///< the waypoint that it passed
    uint32_t goal = kNone;  ///< kNone while it stands at `last`
    float speed = 0;
    bool rolling = false;
    bool reverses = false;   ///< goes from `goal` to `last`
    bool is_locked = false;  ///< its controls are
    Padding<1> padding{};
};

struct RotorState {
    float angle = 0;   ///< from its start, in degrees
    float pace = 0;    ///< as a part of its full speed
    float vigour = 1;  ///< the most that a pendulum's pace may still reach
};

struct AmbientState {
    float pitch = 0, volume = 0;  ///< before the wave
    float cycles = 0;             ///< of the wave
    uint32_t gear = 0;
    bool fading = false;
    Padding<3> padding{};
};

struct BeamState {
    vec3 from{0}, to{0};
    uint32_t start = kNone, end = kNone;  ///< the BeamEnds that those follow, if any
    float began = 0;                      ///< the time of its last strike
    Rgba color = kBlack;                  ///< times its amount
    bool shows = false;
    Padding<3> padding{};
};

struct TrackChangeState {
    float part = 0;          ///< of the way to the top
    bool is_up = false;      ///< or on its way there
    bool wants_top = false;  ///< where an automatic one takes a train
    bool moves = false, carries = false;
};

struct PushableState {
    vec3 velocity{0};
    vec3 ground_origin{0};    ///< as it was in the last step
    uint32_t ground = kNone;  ///< a brush
};

struct VehicleState {
    float speed = 0;  ///< below 0 in reverse
    float turn = 0;   ///< degrees a second, to the left
    float fall = 0;   ///< its speed downward
};

struct MonsterState {
    uint32_t script = kNone;  ///< that has it
    bool is_dead = false, has_fired = false;
    Padding<2> padding{};
};

struct ScriptState {
    enum class Phase : uint8_t { Idle, Seeking, Moving, Waiting, Playing };

    uint32_t casting = 0;  ///< from Moving on
    float elapsed = 0;     ///< of its play
    Phase phase = Phase::Idle;
    bool is_held = false;  ///< until it is signalled
    bool kills = false;    ///< its monster, as it ends
    Padding<1> padding{};
};

struct EmitterState {
    uint32_t shots = 0;  ///< that are left
    uint32_t due = 0;    ///< a step
};

/// A shot of particles. Where each of them is follows from the seed and the time.
struct Burst {
    static constexpr uint32_t kMost = 96;

    uint32_t emitter = kNone;
    uint32_t seed = 0;
    vec3 shift{0};  ///< of the emitter's space
    float began = 0, until = 0;
};

inline constexpr float kPieceGravity = 800;

struct PieceState {
    uint32_t emitter = kNone;  ///< while it shows
    vec3 velocity{0}, spin{0};
    float began = 0, until = 0;
};

/// Something of a level's table that is on the screen, and since when.
struct Shown {
    uint32_t row = kNone;
    float began = 0;
};

/// What the player sees and hears besides the level.
struct ScreenState {
    std::array<Shown, ScreenText::kChannels> texts{};
    Shown fade, shake;
    uint32_t room = kNone;
    float room_range = 0;  ///< which another must beat
};

/// Of the CameraRig that has the view.
struct CameraState {
    uint32_t rig = kNone;
    uint32_t waypoint = kNone;  ///< that it makes for
    OriginAngles place{}, before{};
    vec3 velocity{0}, heading{0};
    float speed = 0, wanted_speed = 0;
    float way_left = 0;
    uint32_t rests_until = 0;  ///< a step
};

/// States that outlast a level: each a global_key() with its GlobalState in the lowest bits; then
/// zeros.
struct Globals {
    std::array<uint32_t, 256> entries{};

    [[nodiscard]] std::optional<GlobalState> of(uint32_t key) const {
        const size_t slot = slot_of(key);
        if (slot == entries.size() || entries[slot] == 0) return std::nullopt;
        return static_cast<GlobalState>(entries[slot] & 3);
    }
    /// When it is full, the oldest gives way.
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

/// A signal that is on its way.
struct SentSignal {
    /// An output may have this many. Any more are lost, so that entities which feed each other can
    /// neither run away nor starve others.
    static constexpr uint8_t kEach = 4;

    uint32_t due = 0;  ///< a step
    uint32_t output = 0;
    uint32_t sender = 0;
    uint32_t name = 0;  ///< that it goes to
};

/// A save holds these as they are, under their tags.
template <template <class> class Table>
struct StateTables {
    Table<WorldCounters> world;
    Table<BrushEntity> brushes;
    Table<Actor> actors;
    Table<DecalPiece> decals;  ///< a ring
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
    Table<uint8_t> on_their_way;  ///< how many signals, by output
    Table<uint8_t> inputs;        ///< of multisources; 0 while off
    Table<PlayingVoice> voices;   ///< the oldest first
    Table<uint32_t> moved;        ///< the entities that did, in the last step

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
