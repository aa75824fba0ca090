#pragma once

#include "leafcast/cook/running_level.h"
#include "leafcast/inspect/occluders.h"
#include "map_light.h"
#include "space.h"

namespace leafcast::godot {

/// A scene, cooked and standing at its first moment.
struct Staged {
    explicit Staged(Scene from)
        : scene(std::move(from)),
          running(scene),
          frame(running.world().build_frame(scene.start, 1)),
          materials(scene, frame) {}

    [[nodiscard]] const Level& level() const { return running.level(); }

    Scene scene;
    RunningLevel running;
    const Frame& frame;
    Materials materials;
};

struct MapOptions {
    Space space;
    float overbright = 1;
    bool flat_brush_entities = false;
    bool pvs_culling = true;
    OccluderOptions occluders;
};

Variant keys_of(const Entity& entity);

/// Gives `root` a node for each entity, and those that animate and cull them.
void build_map(const Variant& root, Staged& staged, const MapLight& light,
               const MapOptions& options, Warnings& warnings);

/// Where players start, and what a controller must know of their size, as the root's metadata.
void tell_of_players(const Variant& root, const Staged& staged, Space space);

/// Gives the entities' nodes, by their numbers, their sounds and what a player can set off.
void add_devices(const Staged& staged, std::span<const Variant> nodes, Space space,
                 Warnings& warnings);

}  // namespace leafcast::godot
