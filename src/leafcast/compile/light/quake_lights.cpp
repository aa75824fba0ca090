#include <glm/gtc/constants.hpp>

#include "leafcast/compile/light/light_reader.h"
#include "leafcast/compile/light/styles.h"

namespace leafcast::compiler {
namespace {

/// A key of 1 or -1 goes before the worldspawn's `_dirt`.
float dirt_of(const Entity& world, const Entity& entity, std::string_view key) {
    const int own = entity.integer(key);
    return (own != 0 ? own : world.integer("_dirt")) > 0 ? 1 : 0;
}

float slant_of(const Entity& world, const Entity& entity) {
    const float of_world = number_or(world, {"_anglescale", "_anglesense"}, 0.5F);
    return std::clamp(number_or(entity, {"_anglescale", "_anglesense"}, of_world), 0.0F, 1.0F);
}

Lamp quake_lamp_of(const Entity& world, const Entity& entity) {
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
    lamp.rate = std::max(wait * std::max(number_or(world, {"_dist"}, 1), 0.001F), kLeastRate);
    if (lamp.falloff == Falloff::Linear && entity.number("_falloff") > 0)
        lamp.rate = std::abs(lamp.strength) / entity.number("_falloff");
    lamp.slant = slant_of(world, entity);
    lamp.dirt = dirt_of(world, entity, "_dirt");
    lamp.style = style_of(entity);
    return lamp;
}

/// A face whose every part gives light, as in Quake 2.
Glow radiant_glow(const Entity& world, const Entity& entity, const Lamp& lamp) {
    const auto own_or_worlds = [&](std::string_view own, std::string_view key) {
        return std::max(number_or(entity, {own, key}, number_or(world, {key}, 1)), 0.0F);
    };
    const bool has_color = entity.has("_color");
    return {
        .texture = kNone,
        .lamp = {.color = vec3(std::max(lamp.strength, 0.0F)),
                 .strength = 1,
                 .dirt = lamp.dirt,
                 .style = lamp.style},
        .reach_scale = glm::pi<float>() * std::max(number_or(world, {"_surflightscale"}, 1), 0.0F),
        .albedo = has_color ? lamp.color : vec3(-1),
        .own_scale = own_or_worlds("_surface_minlight_scale", "_surflight_minlight_scale"),
        .rate = own_or_worlds("_surflight_atten", "_surflight_atten")};
}

}  // namespace

void LightReader::read_quake_world() {
    LightSettings& settings = lights.settings;
    settings.scale = std::max(number_or(world, {"_range"}, 0.5F), 0.0F);
    settings.exponent = 1 / std::clamp(number_or(world, {"_gamma"}, 1), 0.1F, 10.0F);
    settings.least = number_or(world, {"_minlight", "light"}, 0) * settings.scale *
                     color_of(world, {"_minlight_color", "_mincolor"});
    settings.bounce_scale = 1.4F;  // measured: theirs gives back that much more than it should
    settings.bounce_color = std::clamp(world.number("_bouncecolorscale"), 0.0F, 1.0F);
    settings.sky_above =
        world.number("_sunlight2") * color_of(world, {"_sunlight2_color", "_sunlight_color2"});
    settings.sky_below =
        world.number("_sunlight3") * color_of(world, {"_sunlight3_color", "_sunlight_color3"});
    settings.sky_slant = slant_of(world, world);
    settings.sky_dirt = dirt_of(world, world, "_sunlight2_dirt");
    settings.bounce_dirt = dirt_of(world, world, "_dirt");
    settings.dirt_depth = std::max(number_or(world, {"_dirtdepth"}, 128), 1.0F);
    settings.dirt_scale = number_or(world, {"_dirtscale"}, 1);
    settings.dirt_gain = std::max(number_or(world, {"_dirtgain"}, 1), 0.01F);

    Lamp sun{.color = color_of(world, {"_sunlight_color", "_sun_color"}),
             .strength = number_or(world, {"_sunlight", "_sun_light"}, 0),
             .direction{0, 0, -1},
             .slant = slant_of(world, world),
             .spread = glm::radians(world.number("_sunlight_penumbra")),
             .dirt = dirt_of(world, world, "_sunlight_dirt")};
    for (const std::string_view key : {"_sun_angle", "_sun_mangle", "_sunlight_mangle"}) {
        if (world.has(key)) sun.direction = direction_of(world.vector(key).x, world.vector(key).y);
    }
    if (sun.strength != 0) lights.suns.push_back(sun);
}

void LightReader::add_quake_light(const Entity& entity) {
    // Beside the worldspawn's sun, Half-Life's is there only to light the models.
    const bool is_environment = entity.class_name() == "light_environment";
    if (is_environment && world.has("_sunlight")) return;
    Lamp lamp = quake_lamp_of(world, entity);
    std::optional<vec3> aim = aim_of(entity);
    if (!aim && entity.has("mangle"))
        aim = direction_of(entity.vector("mangle").x, entity.vector("mangle").y);
    if (is_environment) aim = half_life_direction(entity);
    if (is_environment || entity.integer("_sun") != 0) {
        lamp.direction = aim.value_or(vec3(0, 0, -1));
        lamp.spread = glm::radians(number_or(entity, {"_deviance", "deviance"}, 0));
        return lights.suns.push_back(lamp);
    }
    if (entity.integer("_sunlight2") != 0 || entity.integer("_sunlight3") != 0) {
        (entity.integer("_sunlight2") != 0 ? lights.settings.sky_above
                                           : lights.settings.sky_below) +=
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
    if (!entity.has("_surface")) return lights.lamps.push_back(lamp);
    lamp.origin = vec3(0);
    const bool radiates =
        number_or(entity, {"_surface_radiosity"}, world.number("_surflight_radiosity")) != 0;
    Glow glow = radiates
                    ? radiant_glow(world, entity, lamp)
                    : Glow{kNone, lamp, std::max(number_or(entity, {"_surface_offset"}, 2), 0.5F)};
    glow.texture = texture_named(entity.text("_surface"));
    glow.group = entity.integer("_surflight_group");
    add_glow(glow);
}

}  // namespace leafcast::compiler
