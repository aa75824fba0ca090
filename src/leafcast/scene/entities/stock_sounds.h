// The sounds that a class plays for a number in one of its keys. The games' code knows their names.
#pragma once

#include <string>

#include "leafcast/formats/entities.h"
#include "leafcast/level/kinds.h"

namespace leafcast {

/// As in EntitySounds; empty for none.
struct SoundNames {
    std::string start{}, running{}, stop{}, locked{};
    float volume = 1;
    float attenuation = 0.8F;
};

SoundNames door_sounds(const Entity& entity, Game game);
SoundNames secret_door_sounds(const Entity& entity);
SoundNames button_sounds(const Entity& entity, Game game);
SoundNames platform_sounds(const Entity& entity, Game game);
SoundNames train_sounds(const Entity& entity, Game game);
SoundNames track_train_sounds(const Entity& entity, Game game);
SoundNames vehicle_sounds(const Entity& entity, Game game);
SoundNames fan_sounds(const Entity& entity);
SoundNames trigger_sounds(const Entity& entity, Game game);

/// For the number in a key such as `attenuation`: small, medium, large or everywhere.
float speech_attenuation(int radius);

/// What a class of Quake's hums or crackles; nothing runs for the others.
SoundNames quake_ambience(const Entity& entity);

}  // namespace leafcast
