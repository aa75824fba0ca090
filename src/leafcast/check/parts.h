// The parts of a Report.
#pragma once

#include "leafcast/check/need_list.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// The scene was built with its models, sprites and decals. Its first `textures` are the map's own.
void add_needs_of(const Scene& scene, size_t textures, NeedList& needs);

/// What the map's side files name: its detail textures, and Sven Co-op's lists and scripts. This
/// comes first, since a model that such a list replaces is not needed.
void add_listed_needs(const Scene& scene, NeedList& needs);

std::vector<LooseTarget> loose_targets_of(const Scene& scene);

/// A texture as the engine will have it: the map's own, or a WAD's.
struct LoadedTexture {
    std::string name;
    uint32_t width, height;
    bool is_embedded;
};

/// `most_entities` is the game's own figure, or 0.
std::vector<LimitUse> limits_of(const Bsp& bsp, std::span<const LoadedTexture> textures,
                                MapEngine engine, uint32_t most_entities);
/// Adds the models and sounds that come from other files.
void count_precached(std::span<const Need> needs, std::vector<LimitUse>& limits);

std::vector<std::string> faults_of(const Bsp& bsp, std::span<const LoadedTexture> textures,
                                   MapEngine engine);

}  // namespace leafcast
