#pragma once

#include "cooked_scene.h"
#include "model_nodes.h"

namespace leafcast::godot {

// Parts of what a model's `Look` node takes, as entries of a dictionary.

void put_outfit(const Variant& placement, const Model& model, const Actor& actor);
/// With `is_held`, it stays at that frame.
void put_pose(const Variant& placement, const Model& model, const Playback& playback, float time,
              bool is_held = false);
void put_style(const Variant& placement, const Appearance& appearance, uint8_t amount);

/// Gives a map's entities their models.
class PlacedModels {
public:
    /// With `instances`, a model that Godot has imported is an instance of that scene.
    PlacedModels(const CookedScene& cooked, ModelNodes& nodes, Space space, bool instances);

    /// `entity` faces -Z.
    void add(const Variant& entity, const Actor& actor);

private:
    Variant instance_of(uint32_t model);

    const CookedScene& cooked_;
    ModelNodes& nodes_;
    Space space_;
    bool instances_;
    /// By model.
    std::map<uint32_t, std::set<uint32_t>> played_;
    std::map<uint32_t, Variant> scenes_;
};

}  // namespace leafcast::godot
