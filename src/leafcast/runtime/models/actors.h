#pragma once

#include "leafcast/runtime/draw/frame_pools.h"
#include "leafcast/runtime/draw/visibility.h"
#include "leafcast/runtime/models/actor_light.h"
#include "leafcast/runtime/models/kept_poses.h"

namespace leafcast {

/// An actor's last placement, and whether it was visible then.
struct ActorPvsCache {
    vec3 origin{0}, angles{0};
    float scale = 0;
    uint32_t model = kNone;  ///< also kNone if its bounds change by themselves
    uint32_t sequence = 0;
    PvsCache pvs_cache{};
};

/// What drawing and posing an actor cost, in a Workload's cycles.
struct ActorCost {
    int32_t draw, pose;
    uint32_t triangles;
};

/// What a frame with a budget knows of an actor's costs and size.
struct ActorPlan {
    /// The levels of detail: the full shape, and those with errors of 1 unit, 2, 4 and so on.
    static constexpr uint32_t kDetails = 7;

    uint32_t looks = 0;  ///< a hash of what `costs` were computed from
    std::array<ActorCost, kDetails> costs{};
    // These three are for the current frame.
    float size = 0;      ///< in pixels
    float pixel = 0;     ///< the size of a pixel, in the model's units
    uint32_t stamp = 0;  ///< to compare with KeptPoses::Entry::stamp
    // These two cache a glow's last occlusion test.
    uint8_t frames_seen = 0;
    bool is_hidden = true;
};

/// The actors of a running level, with what drawing them needs from frame to frame.
struct Actors {
    /// `actors` is the LevelState's table.
    Actors(const Level& level, std::span<const Actor> actors, const Capacities& most, Arena& arena);

    /// A model's bounds in its own space, over a whole sequence. Unless the level stores them, they
    /// are computed when first asked for.
    Box bounds_of(const Level& level, uint32_t model, uint32_t sequence);

    /// An actor's bounding sphere for any rotation. It is huge for a glow, or if controllers may
    /// move it out of its bounds.
    Sphere sphere_of(const Level& level, uint32_t index);

    /// Lists every actor in `in_view`.
    void consider_all();

    std::span<const Actor> all;
    std::span<LightSource> light_sources;
    std::span<ActorPvsCache> pvs_caches;
    std::span<Box> bounds;  ///< by sequence, from ModelEntry::first_bounds
    Bits has_bounds;
    std::span<Transform> bones;
    Pool<uint32_t> in_view;
    std::span<ActorPlan> plans;  ///< only for a console's level
    KeptPoses kept;
    uint32_t most_shown = UINT32_MAX;  ///< how many of the nearest are shown at the highest thrift
};

/// Computes what Actors::bounds_of() gives, with no cache. `bones` is scratch memory.
Box bounds_through(const Level& level, uint32_t model, uint32_t sequence,
                   std::span<Transform> bones);

/// Narrows `actors.in_view` to those that really are in view, and adds them to the pools.
void collect_actors(Frame& frame, const Visibility& visibility, std::optional<float> roof_cut,
                    Actors& actors, FramePools& pools);

/// Computes each actor's bounds and light source now, so that the frame which first shows it need
/// not.
void warm_up_actors(const Frame& frame, Actors& actors);

}  // namespace leafcast
