// What a map's keys say of its light. No record here has padding, since fingerprints sum their
// bytes.
#pragma once

#include <map>

#include "leafcast/formats/map_source.h"
#include "leafcast/level/kinds.h"

namespace leafcast::compiler {

/// Whose keys and formulas a map's lights follow.
enum class LightRules : uint32_t { HalfLife, Quake };

/// A map follows its game's rules, unless it is a Half-Life map whose keys are for Quake's tools.
LightRules light_rules_of(std::span<const MapEntity> entities, Game game);

/// What an entity says of its brushes' faces.
struct FaceLighting {
    enum Flags : uint32_t {
        CastsShadow = 1,
        TakesNoDirt = 2,
        TakesNoLight = 4,
        HasNoLightmap = 8,
        WrapsGlow = 16
    };

    float smooth_cosine = 1;  ///< faces that meet at less than this angle are lit as one curve
    vec3 least{0};            ///< the minimum light, as stored: 0 to 255
    uint32_t flags = 0;
    uint32_t style = 0;         ///< of the light that its textures give
    uint32_t shadow_style = 0;  ///< light passes it only in this style, unless that is 0
    uint32_t bounce_style = 0;  ///< it gives light back only in this style, unless that is 0
    vec3 tint{0};               ///< the part of direct light that passes it, in place of a shadow
    /// Above 0, its light is painted into textures of its own, whose texels are this many of the
    /// old ones wide.
    uint32_t embedded_step = 0;
    /// For Quake's glowing faces.
    int32_t glow_group = 0;
    vec3 glow_color{-1};  ///< in place of the lamp's, unless it is negative
    /// In place of Glow::rate and Glow::own_scale, unless they are negative.
    float glow_rate = -1, glow_floor = -1;

    [[nodiscard]] bool has(Flags flag) const { return (flags & flag) != 0; }
    /// Whether it changes the light that passes it, or that it gives back.
    [[nodiscard]] bool is_a_veil() const {
        return shadow_style != 0 || bounce_style != 0 || tint != vec3(0);
    }
};

FaceLighting face_lighting_of(const Entity& entity, LightRules rules, bool casts_as_a_rule);

/// How a lamp's light falls off, where d is the distance times the lamp's rate. The values are
/// those of Quake's `delay` key.
enum class Falloff : uint32_t {
    Linear,         ///< strength - d
    Inverse,        ///< strength * 128 / d
    InverseSquare,  ///< strength * (128 / d)^2
    None,
    Floor,     ///< none; and it only raises what is darker
    Softened,  ///< strength * (128 / (d + 128))^2
};

struct Lamp {
    vec3 origin{0};
    vec3 color{1};
    float strength = 0;
    Falloff falloff = Falloff::Linear;
    float rate = 1;
    vec3 direction{0};        ///< of a spot; or, of a sun, the way that its light goes
    float inner_cosine = -2;  ///< full within this cone
    float outer_cosine = -2;  ///< dark beyond this one
    float focus = 0;          ///< how much of it fades with the cosine from its direction
    float slant = 1;          ///< how much of it fades with the cosine at the surface
    float spread = 0;         ///< of a sun: the radius of its disc, in radians
    float dirt = 0;           ///< 1 if corners darken it
    uint32_t style = 0;

    /// The lamp's light at a distance, before any cone, slant or colour is applied.
    [[nodiscard]] float at(float distance) const;
};

/// What a map says of the faces of one texture.
struct TextureLighting {
    float least = -1;         ///< their minimum light, in place of their entity's, unless negative
    float smooth_cosine = 2;  ///< in place of their entity's, unless it is over 1
    vec3 translucency{0};     ///< the part of their light that comes from behind them
    /// They take direct light by this power of the cosine, times the scale.
    float fade_power = 1, fade_scale = 1;
};

/// The floor under an entity takes the light of that under another, so that its model does.
struct LightCopy {
    vec3 from, to;
};

/// A texture that gives light.
struct Glow {
    uint32_t texture;
    Lamp lamp;
    /// With 0, its whole face gives the lamp's colour. Otherwise copies of the lamp hang this far
    /// over it; those of a spot with no direction point away from it.
    float height = 0;

    float reach_scale = 1;  ///< of what it gives to other faces
    vec3 albedo{-1};        ///< in place of its texture's, unless it is negative
    float gap = 0;          ///< it does not light what is within this many texels of its plane
    float own_scale = 1;    ///< of what it gives to its own face
    float rate = 1;         ///< distances count this many times
    int32_t group = 0;      ///< unless it is 0, only faces of that `glow_group` have it

    /// Set for the glow of a light_surface, which stands at its lamp's origin. A face takes the
    /// nearest of those, in preference to the glow of a `.rad` file or an info_texlights.
    uint32_t is_placed = 0;
    uint32_t model = kNone;  ///< the only one that it lights up, if any
    /// The greatest distance from that origin to the middle of a face that it lights up.
    float range = std::numeric_limits<float>::max();
    /// The greatest distance from that origin to such a face's plane.
    float depth = std::numeric_limits<float>::max();
};

/// How much of the light on a texel of Half-Life's comes back, for a value from 0 to 1.
float half_life_albedo(float value);

/// Converts ambient light from VHLT's range of 0 to 1 to the units in which light is summed.
vec3 ambient_light_of(vec3 parts);

struct LightSettings {
    LightRules rules = LightRules::HalfLife;
    vec3 sky_above{0};  ///< what a surface gets that sees nothing else
    vec3 sky_below{0};
    vec3 sky_slope{0};  ///< is added to those, times the cosine from `sunward`
    vec3 sunward{0};
    float sky_slant = 1;
    float sky_dirt = 0;
    uint32_t bounces = 0;
    float bounce_scale = 1;
    float bounce_color = 1;  ///< how much of a texture's own colour it gives back, and not grey
    float bounce_dirt = 0;
    float dirt_depth = 128;
    float dirt_scale = 1;
    float dirt_gain = 1;
    vec3 least{0};
    vec3 ambient{0};  ///< is added to every sum
    /// A sum is stored as 256 * (sum * scale / 256)^exponent, scaled down to `most` if need be.
    float scale = 1;
    float exponent = 1;
    float most = 255;
    float smooth_cosine = 2;  ///< in place of every face's usual one, unless it is over 1
};

struct Lights {
    LightSettings settings;
    std::vector<Lamp> lamps;
    std::vector<Lamp> suns;
    std::vector<Glow> glows;
    std::vector<TextureLighting> textures;
    std::vector<LightCopy> copies;
    /// By style: less light than this, as stored, is left out.
    std::array<float, kLightStyles> least_kept{};
};

/// The colours of texture lights, by their textures' names in lower case.
using TextureLights = std::map<std::string, vec3>;

struct Plan;
Lights lights_of(const Plan& plan, TextureLights texture_lights);

}  // namespace leafcast::compiler
