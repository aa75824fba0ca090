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
    bool use_held = false;
    Padding<3> padding{};
};

struct EntityState {
    OriginAngles place{};   ///< of a brush that moves
    OriginAngles before{};  ///< as this step began, if it has moved in it
    VoiceId running = kNone;
    VoiceId struck = kNone;     ///< its last sound of any other kind
    uint32_t ready = 0;         ///< the step until which it waits
    uint32_t complains_at = 0;  ///< the step from which it may make its locked sound again
    uint32_t count = 0;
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
    Padding<3> padding{};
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

/// A signal that is on its way.
struct SentSignal {
    /// An output may have this many. Any more are lost, so that entities which feed each other can
    /// neither run away nor starve others.
    static constexpr uint8_t kEach = 4;

    uint32_t due = 0;  ///< a step
    uint32_t output = 0;
    uint32_t sender = 0;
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
