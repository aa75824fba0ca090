#include "leafcast/compile/light/keys.h"

#include "leafcast/compile/light/light_reader.h"
#include "leafcast/compile/light/styles.h"
#include "leafcast/core/limits.h"

namespace leafcast::compiler {

vec3 ambient_light_of(vec3 parts) {
    return 128.0F * clamp(parts, 0.0F, 1.0F);
}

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
    if (entity.integer("zhlt_striprad") != 0) lighting.flags |= FaceLighting::HasNoLightmap;
    if (quake && number_or(entity, {"_surflight_rescale"}, 1) != 0)
        lighting.flags |= FaceLighting::WrapsGlow;
    if (!casts_as_a_rule && lighting.has(FaceLighting::CastsShadow))
        lighting.tint = max(intensity_of(entity.text("zhlt_customshadow")), 0.0F);
    if (lighting.tint != vec3(0)) lighting.flags &= ~FaceLighting::CastsShadow;
    if (!casts_as_a_rule && entity.integer("zhlt_embedlightmap") != 0)
        lighting.embedded_step = std::bit_floor(static_cast<uint32_t>(
            std::clamp(entity.integer("zhlt_embedlightmapresolution"), 1, 16)));
    lighting.glow_group = entity.integer("_surflight_group");
    if (entity.has("_surflight_color"))
        lighting.glow_color = color_of(entity, {"_surflight_color"});
    lighting.glow_rate = number_or(entity, {"_surflight_atten"}, -1);
    lighting.glow_floor = number_or(entity, {"_surflight_minlight_scale"}, -1);
    lighting.style =
        style_of(entity, entity.has("_surflight_style") ? "_surflight_style" : "style");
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

Lights lights_of(const Plan& plan, TextureLights texture_lights) {
    LightReader reader(plan);
    const bool quake = plan.rules == LightRules::Quake;
    quake ? reader.read_quake_world() : reader.read_half_life_world();
    for (const Entity& entity : plan.entities) {
        if (entity.class_name() == "info_texlights") {
            for (const auto& [key, value] : entity.keys) {
                if (key != "origin") texture_lights[lower_case(key)] = intensity_of(value);
            }
        }
        reader.read_half_life_entity(entity);
        if (is_light(entity) && entity.integer("_nostaticlight") == 0 &&
            !is_among(entity.class_name(), "light_shadow light_bounce"))
            quake ? reader.add_quake_light(entity) : reader.add_half_life_light(entity);
    }
    for (const auto& [name, color] : texture_lights)
        reader.add_glow({reader.texture_named(name), {.color = max(color, 0.0F), .strength = 1}});
    LightSettings& settings = reader.lights.settings;
    settings.bounces = static_cast<uint32_t>(std::clamp<float>(
        number_or(reader.world, {"_bounce"}, static_cast<float>(settings.bounces)), 0,
        limits::kBounces));
    settings.bounce_scale *= std::clamp(number_or(reader.world, {"_bouncescale"}, 1), 0.0F, 16.0F);
    return std::move(reader.lights);
}

}  // namespace leafcast::compiler
