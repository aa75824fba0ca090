#pragma once

#include "leafcast/runtime/draw/frame_pools.h"
#include "leafcast/runtime/draw/visibility.h"
#include "leafcast/runtime/models/actor_light.h"

namespace leafcast {

/// How an actor last stood, and what was seen of it then.
struct ActorPvsCache {
    vec3 origin{0}, angles{0};
    float scale = 0;
    uint32_t model = kNone;  ///< kNone, too, for one whose box changes by itself
    uint32_t sequence = 0;
    PvsCache pvs_cache{};
};

/// The actors of a running level, with what drawing them needs from frame to frame.
struct Actors {
    /// `actors` are the state's.
    Actors(const Level& level, std::span<const Actor> actors, const Capacities& most, Arena& arena);

    /// A box round a model in its own space, through all of a sequence. It is worked out when
    /// first asked for.
    Box bounds_of(const Level& level, uint32_t model, uint32_t sequence);

    /// Round one of them however it is turned; or round everything, if its bounds may not hold.
    Sphere sphere_of(const Level& level, uint32_t index);

    /// Lists them all in `in_view`.
    void consider_all();

    std::span<const Actor> all;
    std::span<LightSource> light_sources;
    std::span<ActorPvsCache> pvs_caches;
    std::span<Box> bounds;  ///< by sequence, from ModelEntry::first_bounds
    Bits has_bounds;
    std::span<Transform> bones;
    Pool<uint32_t> in_view;
};

/// Narrows `actors.in_view` to those that are, and adds them to the pools.
void collect_actors(Frame& frame, const Visibility& visibility, std::optional<float> roof_cut,
                    Actors& actors, FramePools& pools);

/// Finds now where each one's light comes from, so that the frame which first shows it need not.
void find_light_sources(const Frame& frame, Actors& actors);

}  // namespace leafcast
