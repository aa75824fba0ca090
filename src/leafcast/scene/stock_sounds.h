// The sounds that a class plays for a number in one of its keys. The games' code knows their names.
#pragma once

#include <string>

#include "leafcast/base/kinds.h"
#include "leafcast/formats/entities.h"

namespace leafcast {

/// As in Noises; empty for none.
struct NoiseNames {
    std::string start{}, running{}, stop{}, locked{};
    float volume = 1;
    float attenuation = 0.8F;
};

NoiseNames door_noises(const Entity& entity, Game game);
NoiseNames secret_door_noises(const Entity& entity);
NoiseNames button_noises(const Entity& entity, Game game);
NoiseNames platform_noises(const Entity& entity, Game game);
NoiseNames train_noises(const Entity& entity, Game game);
NoiseNames track_train_noises(const Entity& entity);
NoiseNames vehicle_noises(const Entity& entity);
NoiseNames fan_noises(const Entity& entity);
NoiseNames trigger_noises(const Entity& entity, Game game);

/// What a class of Quake's hums or crackles; nothing runs for the others.
NoiseNames quake_ambience(const Entity& entity);

}  // namespace leafcast
