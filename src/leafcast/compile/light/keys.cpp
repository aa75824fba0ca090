#include "leafcast/compile/light/keys.h"

#include "leafcast/compile/light/styles.h"
#include "leafcast/core/limits.h"
#include "leafcast/formats/text_file.h"
#include "leafcast/geometry/transform.h"

namespace leafcast::compiler {
namespace {

constexpr float kFalloffUnit = 128;
/// Far below this, the square in a falloff overflows.
constexpr float kLeastRate = 1e-6F;

constexpr float kHalfLifeExponent = 0.55F;

/// As stored. Half-Life's tools raise light to a floor before they take its gamma.
float half_life_floor(float part) {
    return 256 * std::pow(std::clamp(part, 0.0F, 1.0F) * 255 / 256, kHalfLifeExponent);
}

float number_or(const Entity& entity, std::initializer_list<std::string_view> keys,
                float otherwise) {
    for (const std::string_view key : keys) {
        if (entity.has(key)) return entity.number(key);
    }
    return otherwise;
}

/// Quake's tools take colours out of 1 or out of 255.
vec3 color_of(const Entity& entity, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        const vec3 color = max(entity.vector(key), 0.0F);
        if (color != vec3(0)) return all(lessThanEqual(color, vec3(1))) ? color : color / 255.0F;
    }
    return vec3(1);
}

/// Half-Life's: a grey, a colour, or a colour and its brightness.
vec3 intensity_of(std::string_view text) {
    const size_t count = split(text, " \t").size();
    const vec4 numbers = parse_numbers(text);
    if (count < 3) return vec3(numbers.x);
    return count == 3 ? vec3(numbers) : vec3(numbers) * numbers.w / 255.0F;
}

vec3 direction_of(float yaw, float upward_pitch) {
    return Transform::from(vec3(0), {-upward_pitch, yaw, 0}).forward;
}

float cosine_of(float degrees) {
    return std::cos(glm::radians(degrees));
}

class LightReader {
public:
    LightReader(std::span<const Entity> entities, std::span<const std::string> textures)
        : entities_(entities), world_(entities[0]) {
        for (const Entity& entity : entities) {
            if (entity.has("targetname"))
                places_.try_emplace(entity.text("targetname"), entity.vector("origin"));
            if (const std::string_view model = entity.text("model");
                model.starts_with('*') && !entity.has("zhlt_usemodel"))
                owners_.try_emplace(
                    static_cast<uint32_t>(std::clamp(parse_numbers(model.substr(1)).x, 0.0F, 1e9F)),
                    &entity);
        }
        for (uint32_t i = 0; i < textures.size(); ++i) textures_[lower_case(textures[i])] = i;
        lights_.floors.assign(textures.size(), -1);
    }

    Lights read(LightRules rules, TextureLights texture_lights) && {
        rules == LightRules::Quake ? read_quake_world() : read_half_life_world();
        LightSettings& settings = lights_.settings;
        settings.rules = rules;
        settings.bounces = static_cast<uint32_t>(
            std::clamp<float>(number_or(world_, {"_bounce"}, static_cast<float>(settings.bounces)),
                              0, limits::kBounces));
        settings.bounce_scale *= std::clamp(number_or(world_, {"_bouncescale"}, 1), 0.0F, 16.0F);
        for (const Entity& entity : entities_) {
            if (entity.class_name() == "info_texlights") {
                for (const auto& [key, value] : entity.keys) {
                    if (key != "origin") texture_lights[lower_case(key)] = intensity_of(value);
                }
            }
            if (entity.class_name() == "info_minlights") read_floors(entity);
            if (!is_light(entity) || entity.integer("_nostaticlight") != 0 ||
                is_among(entity.class_name(), "light_shadow light_bounce"))
                continue;
            rules == LightRules::Quake ? add_quake_light(entity) : add_half_life_light(entity);
        }
        for (const auto& [name, color] : texture_lights)
            add_glow(name, {.color = max(color, 0.0F), .strength = 1}, 0);
        return std::move(lights_);
    }

private:
    void add_glow(std::string_view texture, const Lamp& lamp, float height) {
        const auto found = textures_.find(lower_case(texture));
        if (found != textures_.end() && lamp.color != vec3(0))
            lights_.glows.push_back({found->second, lamp, height});
    }

    void read_floors(const Entity& entity) {
        for (const auto& [key, value] : entity.keys) {
            if (const auto texture = textures_.find(lower_case(key));
                texture != textures_.end() && key != "origin")
                lights_.floors[texture->second] = half_life_floor(parse_numbers(value).x);
        }
    }

    void add_light_surface(const Entity& entity, Lamp lamp) {
        const auto texture = textures_.find(lower_case(entity.text("_tex")));
        if (texture == textures_.end()) return;
        const auto cone_of = [&](std::string_view key) {
            const float angle = number_or(entity, {key}, 90);
            return angle < 90 ? cosine_of(angle) : 0;
        };
        lamp.color = max(intensity_of(entity.text("_light")), 0.0F);
        lamp.inner_cosine = cone_of("_cone");
        lamp.outer_cosine = std::min(cone_of("_cone2"), lamp.inner_cosine);
        Glow glow{.texture = texture->second,
                  .lamp = lamp,
                  .reach_scale = std::max(number_or(entity, {"_scale"}, 1), 0.0F),
                  .gap = entity.number("_texlightgap"),
                  .is_placed = 1};
        glow.range = number_or(entity, {"_frange"}, glow.range);
        glow.depth = number_or(entity, {"_fdist"}, glow.depth);
        for (int i = 0; i < 3 && entity.has("_texcolor"); ++i)
            glow.albedo[i] =
                half_life_albedo(std::clamp(entity.vector("_texcolor")[i] / 255, 0.0F, 1.0F));
        if (!entity.has("_fclass") && !entity.has("_fname")) return add_placed(glow);
        for (const auto& [model, owner] : owners_) {
            glow.model = model;
            if ((!entity.has("_fclass") || entity.text("_fclass") == owner->class_name()) &&
                (!entity.has("_fname") || entity.text("_fname") == owner->text("targetname")))
                add_placed(glow);
        }
    }

    void add_placed(const Glow& glow) {
        lights_.glows.push_back(glow);
        check_limit(lights_.glows.size(), limits::kLamps, "texture lights");
    }

    [[nodiscard]] std::optional<vec3> aim_of(const Entity& entity) const {
        const auto target = places_.find(entity.text("target"));
        if (target == places_.end() || target->second == entity.vector("origin"))
            return std::nullopt;
        return normalize(target->second - entity.vector("origin"));
    }

    // Half-Life's numbers are the defaults of the compilers that its mappers use (VHLT's).
    void read_half_life_world() {
        LightSettings& settings = lights_.settings;
        settings.bounces = 8;
        settings.scale = 2;
        settings.exponent = kHalfLifeExponent;
        settings.most = 188;
        // A texture's name may give its floor, out of 255.
        for (const auto& [name, texture] : textures_) {
            if (name.size() > 1 && name[0] == '%' &&
                std::isdigit(static_cast<unsigned char>(name[1])) != 0)
                lights_.floors[texture] = half_life_floor(
                    parse_numbers(name.substr(1, name.find_first_not_of("0123456789", 1) - 1)).x /
                    255);
        }
    }

    [[nodiscard]] vec3 half_life_direction(const Entity& entity) const {
        if (const std::optional<vec3> aim = aim_of(entity)) return *aim;
        const float angle = entity.number("angle");
        if (angle == -1 || angle == -2) return {0, 0, angle == -1 ? 1 : -1};
        const vec3 angles = entity.vector("angles");
        return direction_of(angle != 0 ? angle : angles.y,
                            entity.number("pitch") != 0 ? entity.number("pitch") : angles.x);
    }

    void add_half_life_light(const Entity& entity) {
        constexpr float kUsual = 200;
        Lamp lamp{entity.vector("origin"),
                  entity.has("_light") ? intensity_of(entity.text("_light"))
                                       : vec3(number_or(entity, {"light"}, kUsual)),
                  1};
        lamp.style = style_of(entity);
        if (entity.class_name() == "light_surface") return add_light_surface(entity, lamp);
        if (entity.class_name() == "light_environment" || entity.integer("_sky") != 0) {
            constexpr float kSkyShare = 0.125F;
            lamp.direction = half_life_direction(entity);
            lamp.spread = glm::radians(entity.number("_spread"));
            lights_.suns.push_back(lamp);
            const vec3 sky = entity.has("_diffuse_light")
                                 ? intensity_of(entity.text("_diffuse_light"))
                                 : lamp.color;
            lights_.settings.sky_below = lights_.settings.sky_above += kSkyShare * sky;
            return;
        }
        // Its reach grows with its brightness: the light is the cube of that, over 10 d^2.
        const float brightest = std::max({lamp.color.r, lamp.color.g, lamp.color.b});
        lamp.strength = brightest * brightest / (10 * kFalloffUnit * kFalloffUnit);
        lamp.falloff = Falloff::InverseSquare;
        if (const float fade = entity.number("_fade"); fade > 0)
            lamp.rate = std::max(std::sqrt(fade), kLeastRate);
        if (entity.class_name() == "light_spot" || aim_of(entity)) {
            const float inner = entity.number("_cone") != 0 ? entity.number("_cone") : 10;
            lamp.direction = half_life_direction(entity);
            lamp.inner_cosine = cosine_of(inner);
            lamp.outer_cosine = cosine_of(std::max(inner, entity.number("_cone2")));
            lamp.focus = 1;
        }
        lights_.lamps.push_back(lamp);
    }

    /// A key of 1 or -1 goes before the worldspawn's `_dirt`.
    [[nodiscard]] float dirt_of(const Entity& entity, std::string_view key) const {
        const int own = entity.integer(key);
        return (own != 0 ? own : world_.integer("_dirt")) > 0 ? 1 : 0;
    }

    [[nodiscard]] float slant_of(const Entity& entity) const {
        const float of_world = number_or(world_, {"_anglescale", "_anglesense"}, 0.5F);
        return std::clamp(number_or(entity, {"_anglescale", "_anglesense"}, of_world), 0.0F, 1.0F);
    }

    // Quake's keys and defaults are those of ericw-tools.
    void read_quake_world() {
        LightSettings& settings = lights_.settings;
        settings.scale = std::max(number_or(world_, {"_range"}, 0.5F), 0.0F);
        settings.exponent = 1 / std::clamp(number_or(world_, {"_gamma"}, 1), 0.1F, 10.0F);
        settings.least = number_or(world_, {"_minlight", "light"}, 0) * settings.scale *
                         color_of(world_, {"_minlight_color", "_mincolor"});
        settings.bounce_scale = 1.4F;  // measured: theirs gives back that much more than it should
        settings.bounce_color = std::clamp(world_.number("_bouncecolorscale"), 0.0F, 1.0F);
        settings.sky_above = world_.number("_sunlight2") *
                             color_of(world_, {"_sunlight2_color", "_sunlight_color2"});
        settings.sky_below = world_.number("_sunlight3") *
                             color_of(world_, {"_sunlight3_color", "_sunlight_color3"});
        settings.sky_slant = slant_of(world_);
        settings.sky_dirt = dirt_of(world_, "_sunlight2_dirt");
        settings.bounce_dirt = dirt_of(world_, "_dirt");
        settings.dirt_depth = std::max(number_or(world_, {"_dirtdepth"}, 128), 1.0F);
        settings.dirt_scale = number_or(world_, {"_dirtscale"}, 1);
        settings.dirt_gain = std::max(number_or(world_, {"_dirtgain"}, 1), 0.01F);

        Lamp sun{.color = color_of(world_, {"_sunlight_color", "_sun_color"}),
                 .strength = number_or(world_, {"_sunlight", "_sun_light"}, 0),
                 .direction{0, 0, -1},
                 .slant = slant_of(world_),
                 .spread = glm::radians(world_.number("_sunlight_penumbra")),
                 .dirt = dirt_of(world_, "_sunlight_dirt")};
        for (const std::string_view key : {"_sun_angle", "_sun_mangle", "_sunlight_mangle"}) {
            if (world_.has(key))
                sun.direction = direction_of(world_.vector(key).x, world_.vector(key).y);
        }
        if (sun.strength != 0) lights_.suns.push_back(sun);
    }

    [[nodiscard]] Lamp quake_lamp_of(const Entity& entity) const {
        Lamp lamp{entity.vector("origin"), color_of(entity, {"_color"}), entity.number("light")};
        if (lamp.strength == 0) lamp.strength = 300;
        if (!entity.has("light") && entity.has("_light")) {
            lamp.color = intensity_of(entity.text("_light"));
            lamp.strength = std::max({lamp.color.r, lamp.color.g, lamp.color.b, 1.0F});
            lamp.color /= lamp.strength;
        }
        const int delay = entity.integer("delay");
        lamp.falloff = delay >= 0 && delay <= 5 ? static_cast<Falloff>(delay) : Falloff::Linear;
        const float wait = entity.number("wait") > 0 ? entity.number("wait") : 1;
        lamp.rate = std::max(wait * std::max(number_or(world_, {"_dist"}, 1), 0.001F), kLeastRate);
        if (lamp.falloff == Falloff::Linear && entity.number("_falloff") > 0)
            lamp.rate = std::abs(lamp.strength) / entity.number("_falloff");
        lamp.slant = slant_of(entity);
        lamp.dirt = dirt_of(entity, "_dirt");
        lamp.style = style_of(entity);
        return lamp;
    }

    void add_quake_light(const Entity& entity) {
        // Beside the worldspawn's sun, Half-Life's is there only to light the models.
        const bool is_environment = entity.class_name() == "light_environment";
        if (is_environment && world_.has("_sunlight")) return;
        Lamp lamp = quake_lamp_of(entity);
        std::optional<vec3> aim = aim_of(entity);
        if (!aim && entity.has("mangle"))
            aim = direction_of(entity.vector("mangle").x, entity.vector("mangle").y);
        if (is_environment) aim = half_life_direction(entity);
        if (is_environment || entity.integer("_sun") != 0) {
            lamp.direction = aim.value_or(vec3(0, 0, -1));
            lamp.spread = glm::radians(number_or(entity, {"_deviance", "deviance"}, 0));
            return lights_.suns.push_back(lamp);
        }
        if (entity.integer("_sunlight2") != 0 || entity.integer("_sunlight3") != 0) {
            (entity.integer("_sunlight2") != 0 ? lights_.settings.sky_above
                                               : lights_.settings.sky_below) +=
                lamp.strength * lamp.color;
            return;
        }
        if (aim || entity.integer("_surface_spotlight") != 0) {
            const float cone = entity.number("angle") > 0 ? entity.number("angle") : 40;
            const float soft = entity.number("_softangle");
            lamp.direction = entity.integer("_surface_spotlight") != 0 ? vec3(0) : *aim;
            lamp.outer_cosine = cosine_of(cone / 2);
            lamp.inner_cosine = cosine_of((soft > 0 && soft < cone ? soft : cone) / 2);
        }
        if (!entity.has("_surface")) return lights_.lamps.push_back(lamp);
        lamp.origin = vec3(0);
        add_glow(entity.text("_surface"), lamp,
                 std::max(number_or(entity, {"_surface_offset"}, 2), 0.5F));
    }

    std::span<const Entity> entities_;
    const Entity& world_;
    std::map<std::string_view, vec3> places_;
    std::map<uint32_t, const Entity*> owners_{{0, &world_}};  ///< by model
    std::map<std::string, uint32_t> textures_;
    Lights lights_;
};

}  // namespace

LightRules light_rules_of(std::span<const MapEntity> entities, Game game) {
    int lead = 0;
    for (const Entity& entity : entities) {
        if (entity.class_name() == "worldspawn" && entity.has("_sunlight"))
            return LightRules::Quake;
        if (is_light(entity) && entity.class_name() != "light_environment")
            lead += entity.has("_light") ? 1 : entity.has("light") ? -1 : 0;
    }
    return game == Game::Quake || lead < 0 ? LightRules::Quake : LightRules::HalfLife;
}

FaceLighting face_lighting_of(const Entity& entity, LightRules rules, bool casts_as_a_rule) {
    constexpr int kOpaque = 2;
    const bool quake = rules == LightRules::Quake;
    FaceLighting lighting;
    const float plain_angle = quake || entity.has("_phong") ? 0.0F : 50.0F;
    const float usual_angle = entity.integer("_phong") > 0 ? 89 : plain_angle;
    const float angle =
        entity.number("_phong_angle") > 0 ? entity.number("_phong_angle") : usual_angle;
    lighting.smooth_cosine = cosine_of(std::min(angle, 179.0F));
    const float least = entity.number("_minlight");
    lighting.least = (quake ? least / 2 : half_life_floor(least)) *
                     color_of(entity, {"_minlight_color", "_mincolor"});
    const int shadow = entity.integer("_shadow");
    if (casts_as_a_rule ? shadow >= 0
                        : shadow > 0 || (entity.integer("zhlt_lightflags") & kOpaque) != 0)
        lighting.flags |= FaceLighting::CastsShadow;
    if (entity.integer("_dirt") < 0) lighting.flags |= FaceLighting::TakesNoDirt;
    if (entity.integer("_lightignore") != 0) lighting.flags |= FaceLighting::TakesNoLight;
    lighting.style = style_of(entity);
    return lighting;
}

float half_life_albedo(float value) {
    return 0.7F * std::pow(value, 1.76F);
}

float Lamp::at(float distance) const {
    const float way = std::max(distance, 1.0F) * rate;
    const float part = kFalloffUnit / (falloff == Falloff::Softened ? way + kFalloffUnit : way);
    switch (falloff) {
    case Falloff::Linear: return std::copysign(std::max(std::abs(strength) - way, 0.0F), strength);
    case Falloff::Inverse: return strength * part;
    case Falloff::InverseSquare:
    case Falloff::Softened: return strength * part * part;
    default: return strength;
    }
}

std::vector<std::string> read_texture_lights(std::string_view text, TextureLights& lights) {
    std::vector<std::string> unread;
    for (const TextLine& line : lines_of(text)) {
        if (line.words.empty() || line.words[0].starts_with('#') || line.words[0].starts_with(';'))
            continue;
        const std::string numbers = joined(std::span(line.words).subspan(1), " ");
        if (!numbers.empty() &&
            numbers.find_first_not_of("0123456789+-.eE ") == std::string::npos) {
            lights[lower_case(line.words[0])] = intensity_of(numbers);
        } else {
            unread.push_back(formatted("line {} ({:.64})", line.number, trimmed(line.text)));
        }
    }
    return unread;
}

Lights lights_of(std::span<const Entity> entities, LightRules rules,
                 std::span<const std::string> textures, TextureLights texture_lights) {
    return LightReader(entities, textures).read(rules, std::move(texture_lights));
}

}  // namespace leafcast::compiler
