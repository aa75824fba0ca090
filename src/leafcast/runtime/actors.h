#pragma once

#include "leafcast/runtime/actor_light.h"
#include "leafcast/runtime/frame_pools.h"
#include "leafcast/runtime/visibility.h"

namespace leafcast {

/// A point of the model being drawn.
struct LitPoint {
    vec3 position;
    vec3 normal;
    float shade;
};

/// The actors of a running level, with what drawing them needs from frame to frame.
struct Actors {
    Actors(const Level& level, Arena& arena);

    /// A box round a figure in its own space, through all of a sequence. It is worked out when
    /// first asked for.
    Box bounds_of(const Level& level, uint32_t figure, uint32_t sequence);

    std::span<Actor> all;
    std::span<LightSource> light_sources;
    std::span<Box> bounds;  ///< by sequence, from FigureEntry::first_bounds
    Bits has_bounds;
    std::span<Transform> bones;
    std::span<LitPoint> points;
    Pool<uint32_t> in_view;
};

/// Adds the models and sprites in view to the pools, all but the glows.
void collect_actors(const Frame& frame, const Visibility& visibility, std::optional<float> roof_cut,
                    Actors& actors, FramePools& pools);

/// Then, once the translucent polygons are sorted, the glows that go over them.
void collect_glows(const Frame& frame, Actors& actors, FramePools& pools);

}  // namespace leafcast
