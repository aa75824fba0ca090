#pragma once

#include "leafcast/scene/scene.h"
#include "space.h"

namespace leafcast::godot {

/// An AudioStreamWAV for each; nil for one that is missing, or that Godot cannot play.
std::vector<Variant> streams_of(std::span<const SceneSound> sounds, Warnings& warnings);

/// Adds an audio player. `attenuation` is as in Voice; at 0, the player is not positional.
Variant add_sound_player(const Variant& parent, std::string_view name, const Variant& stream,
                         float attenuation, Space space);

inline float decibels_of(float volume) {
    return 20 * std::log10(std::max(volume, 1e-4F));
}

}  // namespace leafcast::godot
