// Lights, texture lights and shadows that the game switches.
#pragma once

#include "leafcast/compile/light/keys.h"

namespace leafcast::compiler {

bool is_light(const Entity& entity);
uint32_t style_of(const Entity& entity, std::string_view key = "style");

/// Gives a style from 32 up to each name that light is switched by. It refuse()s too many.
void number_switched_lights(std::span<MapEntity> entities, LightRules rules);

using StylesByName = std::map<std::string, uint32_t, std::less<>>;
/// The style of each light of one class, by the name that it targets.
StylesByName styles_by_target(std::span<const MapEntity> entities, std::string_view class_name);
void switch_shadow(FaceLighting& lighting, const Entity& entity, const StylesByName& shadows);

/// The game can switch only `light`, `light_spot` and `light_environment`, so the classes that only
/// a compiler knows become those.
void give_lights_game_classes(std::vector<Entity>& entities);

}  // namespace leafcast::compiler
