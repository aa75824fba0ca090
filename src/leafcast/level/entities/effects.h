// The entities that are only seen or heard.
#pragma once

#include "leafcast/level/entities/entity.h"

namespace leafcast {

/// A sound in its place. Pitch and volume are 1 as recorded.
struct Ambient {
    static constexpr EntityKind kKind = EntityKind::Ambient;

    enum class Wave : uint8_t { None, Square, Zigzag, Random };

    /// From `start` to `full` when it is turned on, and back when it is turned off.
    struct Ramp {
        float start = 1, full = 1;
        float rise = 0, fall = 0;  ///< a second; 0 for at once
        float wobble = 0;          ///< how far the wave takes it each way
    };

    uint32_t owner = 0;
    Ramp pitch{}, volume{};
    float wave_frequency = 0;
    uint32_t gears = 0;  ///< above 0, each signal raises the pitch instead of turning it off
    Wave wave = Wave::None;
    bool one_shot = false;  ///< each signal plays it anew
    bool endless = false;   ///< plays from the start, whatever its entity is
    Padding<1> padding{};
};

/// A ribbon of light between two points: steady while it is on, or in strikes.
struct Beam {
    static constexpr EntityKind kKind = EntityKind::Beam;

    enum class Shade : uint8_t { Even, FromStart, ToEnd };

    uint32_t owner = 0;
    uint32_t sprite = 0;  ///< among the level's models
    /// In GameEntityTables::beam_ends, to be picked from. With none, a strike finds a wall.
    Range starts{}, ends{};
    float half_width = 0;
    float noise = 0;   ///< `NoiseAmplitude` over 100
    float scroll = 0;  ///< `TextureScroll` over 10
    float first_frame = 0, frame_rate = 0;
    float life = 0;    ///< of a strike; 0 for a steady beam
    float pause = 0;   ///< between strikes
    float radius = 0;  ///< within which it finds a wall
    Shade shade = Shade::Even;
    bool is_laser = false;  ///< stops at the first solid, where its entity's actor goes
    bool pauses_at_random = false;
    bool toggles = true;   ///< if not, it is deaf once it has started to strike
    bool is_ring = false;  ///< whose diameter joins the ends
    bool sparks_at_start = false, sparks_at_end = false;
    Padding<1> padding{};
};

struct BeamEnd {
    vec3 origin{0};
    uint32_t brush = kNone, actor = kNone;  ///< that it goes with, if any
};

/// Lets particles or pieces go, in shots.
struct Emitter {
    enum class Style : uint8_t { Pieces, Sparks, Bubbles, Fireball, Splash, Spray, Funnel };

    static constexpr uint32_t kEndless = kNone;
    static constexpr uint32_t kMostInAShot = 256;

    uint32_t owner = 0;
    Box space{vec3(0), vec3(0)};  ///< where they start; it moves with its entity's brush
    vec3 velocity{0};
    vec3 spread{0};      ///< of the velocity, each way
    uint32_t count = 1;  ///< in a shot
    uint32_t shots = 1;
    float least_pause = 0, most_pause = 0;
    float life = 1;
    float scale = 1;
    float damage = 0;     ///< at its middle, falling to none at 2.5 times as many units
    uint32_t sprite = 0;  ///< among the level's models
    uint32_t streak = 0;  ///< likewise: for sparks' streaks, and a piece's trail
    uint32_t sound = kNone;
    Range pieces{};                 ///< in GameEntityTables::pieces, which it may share
    uint32_t bodies = 1, skin = 0;  ///< of those
    Appearance appearance{};
    Style style = Style::Pieces;
    bool burns = false;     ///< a piece leaves a trail, and ends where it lands
    bool reverses = false;  ///< a funnel throws out what it would draw in
};

/// Runs its emitters: while it is on if they are endless, or else at each signal.
struct Effect {
    static constexpr EntityKind kKind = EntityKind::Effect;
    float least_wait = 0, most_wait = 0;  ///< before the first shot of one that starts on
    bool repeats = true;
    Padding<3> padding{};
};

/// Words on the screen.
struct ScreenText {
    static constexpr uint32_t kChannels = 6;  ///< each shows one at a time

    Range letters{};
    vec2 place{-1};  ///< from 0 to 1, rightward and down; -1 for the middle
    Rgba color = kWhite;
    float fade_in = 0, hold = 2, fade_out = 0;
    float per_letter = 0;  ///< above 0, it is typed out
    uint32_t channel = 0;
};

/// Covers the screen with a colour, and fires.
struct Fade {
    static constexpr EntityKind kKind = EntityKind::Fade;

    uint32_t owner = 0;
    Rgba color = kBlack;
    float duration = 0, hold = 0;
    float restarts_after = kForever;  ///< and then the game goes back to the last save
    bool fades_in = false;            ///< from the colour, after its hold
    Padding<3> padding{};
};

/// Shakes the view of a player who is on the ground.
struct Shake {
    static constexpr EntityKind kKind = EntityKind::Shake;

    uint32_t owner = 0;
    float amplitude = 0, frequency = 0, duration = 0;
    float radius = 0;  ///< 0 for everywhere
};

/// Sets the echo, for a player within its radius whom it can see.
struct Room {
    static constexpr uint32_t kTypes = 29;

    vec3 origin{0};
    float radius = 0;
    uint32_t type = 0;  ///< Half-Life's `roomtype`
};

/// Asks the host for music, once.
struct CdTrack {
    static constexpr EntityKind kKind = EntityKind::CdTrack;
    int8_t track = 0;  ///< -1 for silence
};

}  // namespace leafcast
