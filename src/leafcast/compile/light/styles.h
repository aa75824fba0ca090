// Lights, texture lights and shadows that the game switches.
#pragma once

#include "leafcast/compile/light/keys.h"

namespace leafcast::compiler {

bool is_light(const Entity& entity);
uint32_t style_of(const Entity& entity);

/// Gives a style from 32 up to each name that light is switched by. It refuse()s too many.
void number_switched_lights(std::span<MapEntity> entities, LightRules rules);

/// By the name that each light_shadow targets, its style.
using SwitchedShadows = std::map<std::string, uint32_t, std::less<>>;
SwitchedShadows switched_shadows_in(std::span<const MapEntity> entities);
void switch_shadow(FaceLighting& lighting, const Entity& entity, const SwitchedShadows& shadows);

/// The game can switch only `light`, `light_spot` and `light_environment`, so the classes that only
/// a compiler knows become those.
void give_lights_game_classes(std::span<Entity> entities);

}  // namespace leafcast::compiler
