#include "leafcast/compile/light/light_reader.h"
#include "leafcast/compile/light/styles.h"

namespace leafcast::compiler {
namespace {

void add_light_surface(LightReader& reader, const Entity& entity, Lamp lamp) {
    const auto cone_of = [&](std::string_view key) {
        const float angle = number_or(entity, {key}, 90);
        return angle < 90 ? cosine_of(angle) : 0;
    };
    lamp.color = max(intensity_of(entity.text("_light")), 0.0F);
    lamp.inner_cosine = cone_of("_cone");
    lamp.outer_cosine = std::min(cone_of("_cone2"), lamp.inner_cosine);
    Glow glow{.texture = reader.texture_named(entity.text("_tex")),
              .lamp = lamp,
              .reach_scale = std::max(number_or(entity, {"_scale"}, 1), 0.0F),
              .gap = entity.number("_texlightgap"),
              .is_placed = 1};
    glow.range = number_or(entity, {"_frange"}, glow.range);
    glow.depth = number_or(entity, {"_fdist"}, glow.depth);
    for (int i = 0; i < 3 && entity.has("_texcolor"); ++i)
        glow.albedo[i] =
            half_life_albedo(std::clamp(entity.vector("_texcolor")[i] / 255, 0.0F, 1.0F));
    if (!entity.has("_fclass") && !entity.has("_fname")) return reader.add_glow(glow);
    for (glow.model = 0; glow.model < reader.plan.models.size(); ++glow.model) {
        const Entity& owner = reader.plan.entities[reader.plan.models[glow.model].entity];
        if ((!entity.has("_fclass") || entity.text("_fclass") == owner.class_name()) &&
            (!entity.has("_fname") || entity.text("_fname") == owner.text("targetname")))
            reader.add_glow(glow);
    }
}

/// `value` is that of a key which names a texture.
void read_texture_key(std::string_view class_name, std::string_view value,
                      TextureLighting& texture) {
    const vec4 numbers = parse_numbers(value);
    const size_t count = split(value, " \t").size();
    if (class_name == "info_minlights") texture.least = half_life_floor(numbers.x);
    if (class_name == "info_smoothvalue")
        texture.smooth_cosine = cosine_of(std::clamp(numbers.x, 0.0F, 179.0F));
    if (class_name == "info_translucent")
        texture.translucency = clamp(count < 3 ? vec3(numbers.x) : vec3(numbers), 0.0F, 1.0F);
    if (class_name == "info_angularfade") {
        texture.fade_power = std::clamp(numbers.x, 0.0F, 64.0F);
        // So that light from all round is as bright as before.
        texture.fade_scale =
            (count < 2 ? 1 : std::max(numbers.y, 0.0F)) * (1 + texture.fade_power) / 2;
    }
}

}  // namespace

void LightReader::read_half_life_world() {
    LightSettings& settings = lights.settings;
    settings.bounces = 8;
    settings.scale = 2;
    settings.exponent = kHalfLifeExponent;

    // A texture's name may give its floor, out of 255.
    for (const auto& [name, texture] : textures) {
        if (name.size() > 1 && name[0] == '%' &&
            std::isdigit(static_cast<unsigned char>(name[1])) != 0)
            lights.textures[texture].least = half_life_floor(
                parse_numbers(name.substr(1, name.find_first_not_of("0123456789", 1) - 1)).x / 255);
    }
}

vec3 LightReader::half_life_direction(const Entity& entity) const {
    if (const std::optional<vec3> aim = aim_of(entity)) return *aim;
    const float angle = entity.number("angle");
    if (angle == -1 || angle == -2) return {0, 0, angle == -1 ? 1 : -1};
    const vec3 angles = entity.vector("angles");
    return direction_of(angle != 0 ? angle : angles.y,
                        entity.number("pitch") != 0 ? entity.number("pitch") : angles.x);
}

void LightReader::add_half_life_light(const Entity& entity) {
    constexpr float kUsual = 200;
    Lamp lamp{entity.vector("origin"),
              entity.has("_light") ? intensity_of(entity.text("_light"))
                                   : vec3(number_or(entity, {"light"}, kUsual)),
              1};
    lamp.style = style_of(entity);
    if (entity.integer("_fake") != 0) return;
    if (entity.class_name() == "light_surface") return add_light_surface(*this, entity, lamp);
    if (entity.class_name() == "light_environment" || entity.integer("_sky") != 0) {
        constexpr float kSkyShare = 0.125F;
        lamp.direction = half_life_direction(entity);
        lamp.spread = glm::radians(entity.number("_spread"));
        lights.suns.push_back(lamp);
        const vec3 sky =
            entity.has("_diffuse_light") ? intensity_of(entity.text("_diffuse_light")) : lamp.color;
        // The second is the colour of the sky across from the sun.
        const vec3 far_sky =
            entity.has("_diffuse_light2") ? intensity_of(entity.text("_diffuse_light2")) : sky;
        lights.settings.sky_below = lights.settings.sky_above += kSkyShare * (sky + far_sky) / 2.0F;
        if (far_sky == sky) return;
        lights.settings.sky_slope += kSkyShare * (sky - far_sky) / 2.0F;
        lights.settings.sunward = -lamp.direction;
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
    lights.lamps.push_back(lamp);
}

void LightReader::read_half_life_entity(const Entity& entity) {
    const std::string_view name = entity.class_name();
    if (is_among(name, "info_minlights info_smoothvalue info_translucent info_angularfade")) {
        for (const auto& [key, value] : entity.keys) {
            if (const uint32_t texture = texture_named(key); texture != kNone && key != "origin")
                read_texture_key(name, value, lights.textures[texture]);
        }
    }
    if (name == "info_compile_parameters") {
        LightSettings& settings = lights.settings;
        if (entity.has("bounce"))
            settings.bounces = static_cast<uint32_t>(std::max(entity.integer("bounce"), 0));
        if (entity.has("smooth"))
            settings.smooth_cosine = cosine_of(std::clamp(entity.number("smooth"), 0.0F, 179.0F));
        settings.ambient = ambient_light_of(entity.vector("ambient"));
    }
    if (const std::optional<vec3> from = plan.place_of(entity.text("zhlt_copylight")))
        lights.copies.push_back({*from, entity.vector("origin")});
    if (is_light(entity) && entity.has("zhlt_stylecoring"))
        lights.least_kept[style_of(entity)] =
            half_life_floor(entity.number("zhlt_stylecoring") * lights.settings.scale / 255);
}

}  // namespace leafcast::compiler
