// The sounds that a class plays for a number in one of its keys. The games' code knows their names.
#pragma once

#include <string>

#include "leafcast/formats/entities.h"
#include "leafcast/level/kinds.h"

namespace leafcast {

/// The file names for an EntitySounds. An empty name means no sound.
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

/// The attenuation for the number in a key such as `attenuation`. From 0, the numbers mean a small,
/// medium or large radius, or everywhere.
float speech_attenuation(int radius);

/// The hum or crackle of one of Quake's ambient classes. For other classes, `running` is empty.
SoundNames quake_ambience(const Entity& entity);

}  // namespace leafcast
