#pragma once

#include "cooked_scene.h"
#include "leafcast/formats/fgd.h"
#include "leafcast/inspect/occluders.h"
#include "map_light.h"
#include "space.h"

namespace leafcast::godot {

struct MapOptions {
    Space space;
    float overbright = 1;
    bool flat_brush_entities = false;
    bool pvs_culling = true;
    bool nearest_filter = false;
    bool numbered_names = false;
    bool model_scenes = false;
    bool light_probes = false;
    uint32_t clip_layers = kSolid | kClips;
    OccluderOptions occluders;
};

/// Gives `root` a node for each entity, and those that animate and cull them.
void build_map(const Variant& root, CookedScene& cooked, const MapLight& light,
               const MapOptions& options, const ClassDefaults& definitions, Warnings& warnings);

/// Sets the root's metadata for player controllers: the starts, the player's box and eye height,
/// and the scale.
void tell_of_players(const Variant& root, const CookedScene& cooked, Space space);

/// Adds sound players, Movers and Spinners to the entities. `nodes` is by entity number.
void add_game_entities(const CookedScene& cooked, std::span<const Variant> nodes,
                       std::span<const Variant> streams, Space space);

}  // namespace leafcast::godot
