// The entities that are only seen or heard.
#pragma once

#include "leafcast/level/entities/entity.h"

namespace leafcast {

/// A sound source, such as an `ambient_generic`. A pitch or volume of 1 is as recorded.
struct Ambient {
    static constexpr EntityKind kKind = EntityKind::Ambient;

    /// The shape of the oscillator that modulates its pitch and volume.
    enum class Wave : uint8_t { None, Square, Zigzag, Random };

    /// A value that goes from `start` to `full` when the sound is turned on, and back when it is
    /// turned off.
    struct Ramp {
        float start = 1, full = 1;
        float rise = 0, fall = 0;  ///< the change in a second; 0 for at once
        float wobble = 0;          ///< how far the wave moves the value each way
    };

    uint32_t owner = 0;
    Ramp pitch{}, volume{};
    float wave_frequency = 0;  ///< in cycles a second
    /// If above 0, signals raise the pitch, in this many steps, instead of turning the sound off.
    uint32_t gears = 0;
    Wave wave = Wave::None;
    bool one_shot = false;  ///< each signal plays it anew
    bool endless = false;   ///< plays from the level's start, whatever kind its entity is
    Padding<1> padding{};
};

/// A ribbon of light between two points: steady while it is on, or striking now and then.
struct Beam {
    static constexpr EntityKind kKind = EntityKind::Beam;

    /// Whether it is evenly bright, fades in from its start, or fades out toward its end.
    enum class Shade : uint8_t { Even, FromStart, ToEnd };

    uint32_t owner = 0;
    uint32_t sprite = 0;  ///< in Level::models
    /// The candidates for each end, in GameEntityTables::beam_ends. If there are none, a strike
    /// picks a nearby wall.
    Range starts{}, ends{};
    float half_width = 0;
    float noise = 0;   ///< the `NoiseAmplitude` key divided by 100
    float scroll = 0;  ///< the `TextureScroll` key divided by 10
    float first_frame = 0, frame_rate = 0;
    float life = 0;    ///< how long a strike lasts; 0 for a steady beam
    float pause = 0;   ///< the time between strikes
    float radius = 0;  ///< how far a strike looks for a wall
    Shade shade = Shade::Even;
    bool is_laser = false;  ///< stops at the first solid, and its entity's actor is put there
    bool pauses_at_random = false;
    bool toggles = true;   ///< if not set, it ignores signals once it has started to strike
    bool is_ring = false;  ///< a circle, whose diameter joins the two ends
    bool sparks_at_start = false, sparks_at_end = false;
    Padding<1> padding{};
};

/// A point at which a Beam may start or end.
struct BeamEnd {
    vec3 origin{0};
    uint32_t brush = kNone, actor = kNone;  ///< the brush or actor that it moves with, if any
};

/// Throws out particles, or pieces that are models, in bursts called shots.
struct Emitter {
    enum class Style : uint8_t { Pieces, Sparks, Bubbles, Fireball, Splash, Spray, Funnel };

    static constexpr uint32_t kEndless = kNone;  ///< as `shots`: it never runs out
    static constexpr uint32_t kMostInAShot = 256;

    uint32_t owner = 0;
    Box space{vec3(0), vec3(0)};  ///< where particles start; it moves with its entity's brush
    vec3 velocity{0};
    vec3 spread{0};      ///< the most that is randomly added to the velocity, or taken off
    uint32_t count = 1;  ///< particles or pieces in one shot
    uint32_t shots = 1;
    float least_pause = 0, most_pause = 0;  ///< the time between shots
    float life = 1;
    float scale = 1;
    float damage = 0;     ///< at its centre, falling to none at 2.5 times this many units
    uint32_t sprite = 0;  ///< in Level::models
    uint32_t streak = 0;  ///< also in Level::models: for sparks' streaks, and a piece's trail
    uint32_t sound = kNone;
    Range pieces{};                 ///< in GameEntityTables::pieces; emitters may share them
    uint32_t bodies = 1, skin = 0;  ///< how many bodies a piece picks from, and its skin
    Appearance appearance{};
    Style style = Style::Pieces;
    bool burns = false;     ///< a piece leaves a trail, and ends where it lands
    bool reverses = false;  ///< a funnel throws particles out instead of drawing them in
};

/// Runs its emitters: for as long as it is on if they are endless, or else once at each signal.
struct Effect {
    static constexpr EntityKind kKind = EntityKind::Effect;
    float least_wait = 0, most_wait = 0;  ///< the delay of the first shot, if it starts on
    bool repeats = true;
    Padding<3> padding{};
};

/// A message that is printed on the player's screen.
struct ScreenText {
    static constexpr uint32_t kChannels = 6;  ///< each channel shows one message at a time

    Range letters{};  ///< in GameEntityTables::letters
    vec2 place{-1};   ///< from 0 to 1, rightward and down; -1 centres it
    Rgba color = kWhite;
    float fade_in = 0, hold = 2, fade_out = 0;
    float per_letter = 0;  ///< if above 0, the text is typed out, with this time for each letter
    uint32_t channel = 0;
};

/// Fades the screen to or from a colour, and fires.
struct Fade {
    static constexpr EntityKind kKind = EntityKind::Fade;

    uint32_t owner = 0;
    Rgba color = kBlack;
    float duration = 0, hold = 0;
    float restarts_after = kForever;  ///< after this long, the game goes back to the last save
    bool fades_in = false;            ///< holds the colour first, and then fades from it
    Padding<3> padding{};
};

/// Shakes the view of a player who is on the ground.
struct Shake {
    static constexpr EntityKind kKind = EntityKind::Shake;

    uint32_t owner = 0;
    float amplitude = 0, frequency = 0, duration = 0;
    float radius = 0;  ///< 0 for the whole level
};

/// Sets the echo for a player who is within its radius and in its line of sight.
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
