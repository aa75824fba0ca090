#pragma once

#include "cooked_scene.h"
#include "model_nodes.h"

namespace leafcast::godot {

// Each of these puts one group of keys in the dictionary that a model's `Look.apply()` takes.

void put_outfit(const Variant& placement, const Model& model, const Actor& actor);
/// With `is_held`, the model is paused at its frame at `time`.
void put_pose(const Variant& placement, const Model& model, const Playback& playback, float time,
              bool is_held = false);
void put_style(const Variant& placement, const Appearance& appearance, uint8_t amount);

/// Gives a map's entities their models.
class PlacedModels {
public:
    /// With `instances`, a model that Godot has imported is an instance of that scene.
    PlacedModels(const CookedScene& cooked, ModelNodes& nodes, Space space, bool instances);

    /// Adds an actor's model below its entity's node, which faces -Z.
    void add(const Variant& entity, const Actor& actor);

private:
    Variant instance_of(uint32_t model);

    const CookedScene& cooked_;
    ModelNodes& nodes_;
    Space space_;
    bool instances_;
    /// The sequences that the level can play, by model.
    std::map<uint32_t, std::set<uint32_t>> played_;
    std::map<uint32_t, Variant> scenes_;
};

}  // namespace leafcast::godot
