// Limits on work that grows with the product of two counts. A map and a `.leaf` are held to the
// same.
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

}  // namespace leafcast
