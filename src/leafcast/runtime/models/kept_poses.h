#pragma once

#include "leafcast/runtime/draw/frame_pools.h"

namespace leafcast {

/// Actors' posed meshes, cached from frame to frame while the budget is on. Their points stay where
/// they are in the frame's pool.
class KeptPoses {
public:
    struct Entry {
        /// The room that it holds; `mesh_count` of the meshes are used. With no points, it holds no
        /// pose.
        Range points, meshes;
        uint32_t mesh_count = 0;
        uint32_t stamp = 0;   ///< a hash of the pose's inputs; 0 if it changes by itself
        uint32_t cycles = 0;  ///< the cost of drawing it
        float credit = 0;     ///< at 1, the actor is due to be posed again
        /// The frame that last showed it. Only a pose that the previous frame showed is reused.
        uint32_t frame = 0;
    };

    /// It takes memory only for a console's level.
    KeptPoses(const Level& level, const Capacities& most, Arena& arena);

    /// Starts a frame. If the budget is off, it drops every pose.
    void begin_frame(FramePools& pools);

    [[nodiscard]] Entry& operator[](uint32_t actor) const { return entries_[actor]; }
    [[nodiscard]] bool holds(uint32_t actor) const {
        return entries_[actor].points.count > 0 && entries_[actor].frame + 1 >= frame_;
    }
    /// Returns an actor's cached meshes, and keeps them for the next frame too.
    std::span<const Mesh> show(uint32_t actor);

    /// Gives an actor room for a new pose, and returns whether there was any. This may move every
    /// actor's points, and then updates the meshes that the frame has so far.
    bool make_room(uint32_t actor, uint32_t points, uint32_t meshes, FramePools& pools);
    void add(uint32_t actor, const Mesh& mesh);

private:
    void close_gaps(FramePools& pools);

    std::span<Entry> entries_;
    Pool<uint32_t> owners_;  ///< the actors that hold room, in the order of their points
    Pool<Mesh> meshes_;
    uint32_t frame_ = 1;
};

}  // namespace leafcast
