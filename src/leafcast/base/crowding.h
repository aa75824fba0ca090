// Limits on work that grows with the product of two counts. They apply alike to a map and a
// `.leaf`.
#pragma once

#include "leafcast/base/diagnostics.h"
#include "leafcast/core/limits.h"

namespace leafcast {

/// Each actor and decal is traced against every brush entity.
inline void check_traces(uint64_t brushes, uint64_t actors_and_decals) {
    check_limit(brushes * actors_and_decals, limits::kBrushPairs,
                "pairs of a brush entity and a model, sprite or decal");
}

/// Each output reaches every entity of its name.
template <class Tables>
void check_links(const Tables& game_entities) {
    uint64_t links = 0;
    for (const auto& output : game_entities.outputs)
        links += game_entities.named(output.name).size();
    check_limit(links, limits::kLinks, "links from an entity to one that it targets");
}

/// In one step, each entity of these kinds may look at every entity of another kind.
template <class Tables>
void check_crowds(const Tables& tables) {
    check_limit(tables.monsters.size(), limits::kMonsters, "monsters");
    check_limit(tables.scripts.size() + tables.speeches.size(), limits::kMonsters, "scripts");
    check_limit(tables.makers.size(), limits::kMonsters, "makers");
    check_limit(tables.pushables.size(), limits::kMonsters, "pushables");
    check_limit(tables.sensors.size(), limits::kMonsters, "triggers that feel monsters");
    check_limit(tables.exits.size(), limits::kMonsters, "exits");
    check_limit(tables.emitters.size(), limits::kEmitters, "emitters");
    check_limit(tables.castings.size(), limits::kCastings, "pairs of a script and a monster");
}

}  // namespace leafcast
