#pragma once

#include <functional>

#include "leafcast/scene/scene.h"

namespace leafcast {

/// Turns a scene's scenery into its land, and gives its glTF models their simpler shapes. The same
/// scene gives the same bytes at any count of threads. It calls refuse() if the scenery is over a
/// limit. Pass it as SceneOptions::bake_land.
void bake_land(Scene& scene);

/// A store of baked lands. Each has a name of 16 letters, which is a hash of all that went into it.
struct LandCache {
    /// Returns no bytes for a name that the store lacks.
    std::function<Buffer(const std::string& name)> recall;
    std::function<void(const std::string& name, Bytes land)> keep;
};

/// Like bake_land(), but takes the land from the cache if a sound copy is there, and otherwise
/// gives the cache what it bakes.
void bake_or_recall_land(Scene& scene, const LandCache& cache);

}  // namespace leafcast
