// The small value types that a Scene and a Level share. All are stored in a Level as they are.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "leafcast/core/color.h"
#include "leafcast/core/indices.h"
#include "leafcast/geometry/vector.h"

namespace leafcast {

inline constexpr uint32_t kStylesPerFace = 4;
inline constexpr uint32_t kLightStyles = 64;
/// The light styles from this one up are those of lights that can be switched.
inline constexpr int kFirstSwitchedStyle = 32;
/// The pattern of a light style that is switched off: `a` is the darkest letter.
inline constexpr std::string_view kStyleOff = "a";

enum class Game : uint8_t { HalfLife, Quake };

/// What fills a leaf or a brush.
enum class Contents : uint8_t { Empty, Solid, Water, Slime, Lava, Sky, Ladder };

constexpr bool stops_rays(Contents contents) {
    return contents == Contents::Solid || contents == Contents::Sky;
}

constexpr bool is_liquid(Contents contents) {
    return contents == Contents::Water || contents == Contents::Slime || contents == Contents::Lava;
}

/// How a colour C, with an opacity A from Appearance::amount, is combined with what is already
/// drawn, D. `alpha` is the texture's.
enum class Blend : uint8_t {
    Opaque,         ///< C, whatever the texture's alpha
    Masked,         ///< C where the texture's alpha is above Rules::alpha_cut
    Tint,           ///< D + A (C - D), with a plain colour for C
    Alpha,          ///< D + A alpha (C - D)
    Additive,       ///< D + A C
    AlphaAdditive,  ///< D + A alpha C
};

constexpr bool is_translucent(Blend blend) {
    return blend >= Blend::Tint;
}

constexpr bool is_additive(Blend blend) {
    return blend >= Blend::Additive;
}

/// How an entity is drawn: what its RenderKeys come to.
struct Appearance {
    Blend blend = Blend::Opaque;
    bool lit = true;
    uint8_t amount = 255;  ///< its opacity, from 0 to 255
    uint8_t effect = 0;    ///< the game's `renderfx` number
    Rgba tint = kWhite;
    bool glow = false;  ///< a sprite that is drawn over everything while its centre can be seen
};

/// At distance z, a pixel keeps clear * exp(-z * (density + z * density_squared)) of its own
/// colour, and takes the rest from `color`.
struct Fog {
    Rgba color = kBlack;
    float clear = 1;
    float density = 0;
    float density_squared = 0;
    float sky_clear = 1;  ///< what the sky keeps: it has no distance

    [[nodiscard]] constexpr bool present() const {
        return clear < 1 || density > 0 || density_squared > 0;
    }
    /// The colour that each of three fogged passes uses, so that together they come to `color`: see
    /// Frame::fogs_in_passes(). Each channel is from 0 to 1.
    [[nodiscard]] vec3 pass_color() const { return pow(widened(color) / 510.0F, vec3(1.0F / 3)); }
    friend bool operator==(const Fog&, const Fog&) = default;
};

/// Additive surfaces fade to black and not to the fog's colour, or the fog would be added twice.
constexpr Rgba fog_color_for(const Fog& fog, Blend blend) {
    return is_additive(blend) ? kBlack : fog.color;
}

enum class MaterialKind : uint8_t { Plain, Scroll, Water, Sky, Cel };

/// What a face or a mesh is painted with: a texture, its animation, and how it is drawn.
struct Material {
    /// The `amount` of a material that is translucent only by its texture's alpha.
    static constexpr uint8_t kAlmostWhole = 254;

    uint32_t texture = 0;
    /// The textures of its animation, in Level::frames: the usual cycle, and the one that a toggled
    /// entity shows.
    std::array<Range, 2> cycles{};
    /// The width in texels that faces are mapped by, whatever the size of the image that was found.
    float stated_width = 1;
    Fog fog{};  ///< the fog that is seen from under a water face
    MaterialKind kind = MaterialKind::Plain;
    bool cut_out = false;  ///< is alpha-tested on the world and in every render mode
    uint8_t amount = 255;  ///< its opacity; below 255, it is translucent wherever it is used
    uint8_t frames_per_second = 10;
};

/// Palette entries from here up glow in the dark, in a texture that has `fullbright` set.
inline constexpr uint32_t kFirstFullbright = 224;

/// How a texture's texels are to be treated.
struct TextureTraits {
    bool takes_gamma = false;  ///< Look::gamma applies to it
    bool masked = false;       ///< has texels of alpha 0
    bool fullbright = false;
    bool clamped = false;  ///< stops at its edges instead of repeating
    bool flat = false;  ///< is drawn texel for texel, so it has no mip levels and loses no detail
};

enum class SkyKind : uint32_t {
    Box,     ///< six textures: +X, -X, +Y, -Y, +Z, -Z
    Clouds,  ///< Quake's two layers: the far one, then the masked near one
};

/// The sky's textures, which follow one another in the level's table.
struct Sky {
    SkyKind kind = SkyKind::Box;
    uint32_t first_texture = kNone;

    [[nodiscard]] constexpr uint32_t count() const { return kind == SkyKind::Box ? 6 : 2; }
    [[nodiscard]] constexpr bool has(uint32_t texture) const {
        return texture >= first_texture && texture - first_texture < count();
    }
};

/// How many sounds are heard at once. If more are playing, the faintest are left out.
inline constexpr uint32_t kMostVoicesHeard = 32;

/// A sound's length and loop. A frame is one sample of each channel.
struct Sound {
    uint32_t rate = 1;    ///< frames a second
    uint32_t frames = 0;  ///< 0 if its file was not found, or not looked for
    Range loop{};         ///< the frames that repeat once they are reached, if any
};

/// The player's picture settings, under the game's own names.
struct Look {
    static constexpr float kLeastGamma = 1.8F;
    static constexpr float kMostGamma = 3;
    static constexpr float kMostBrightness = 3;

    float gamma = 2.5F;
    float brightness = 0;
    bool overbright = true;
    Padding<3> padding{};

    friend bool operator==(const Look&, const Look&) = default;
};

/// The drawing constants that differ between the games, and between maps.
struct Rules {
    float far_distance = 0;       ///< 0 for no far plane
    float overbright_gain = 1;    ///< what a luxel of 255 multiplies a texel by
    float plain_light_scale = 1;  ///< what light is scaled by instead, with overbright off
    uint8_t alpha_cut = 0;        ///< a masked texel shows if its alpha is above this
    Padding<3> padding{};
    float water_grid = 64;      ///< water is cut at multiples of this many units
    float water_sway = 0;       ///< how far water's texture is warped, in texture repeats
    float water_frequency = 0;  ///< of that warp, in radians for each texture repeat
    float wave_height = 0;      ///< of the waves on water that is part of the world
    Fog fog{};                  ///< the fog in open air
    Rgba background = kBlack;
};

}  // namespace leafcast
