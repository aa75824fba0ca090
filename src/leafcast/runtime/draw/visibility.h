#pragma once

#include "leafcast/core/memory.h"
#include "leafcast/level/level.h"
#include "leafcast/runtime/draw/occlusion.h"
#include "leafcast/runtime/draw/view.h"

namespace leafcast {

/// The last result of testing one thing's box against the PVS. Most things stand still, and the eye
/// seldom changes leaf.
struct PvsCache {
    Box box{};
    uint32_t from = kNone;
    bool seen = false;
    OccluderCache occluder{};
};

/// The PVS of one leaf: the leaves that may be seen from it, and the nodes above them.
///
/// Marks are bits, all rewritten when the leaf changes. Byte stamps that wrap would spare that,
/// but a stale stamp comes round again after 256 changes and hides what should be seen.
class Visibility {
public:
    static constexpr uint16_t kNoParent = UINT16_MAX;

    Visibility(const Level& level, Arena& arena);

    /// Expands a leaf's PVS. From solid space, and from a leaf with no visibility data, everything
    /// may be seen. It is quicker given `parents`: those of the nodes, followed by those of the
    /// leaves.
    void look_from(const Level& level, uint32_t leaf, std::span<const uint16_t> parents = {});

    /// The leaf whose PVS this is.
    [[nodiscard]] uint32_t leaf() const { return from_; }
    [[nodiscard]] bool sees_all() const { return sees_all_; }

    /// Whether a leaf or node of the world's tree may be seen. Solid space never is.
    [[nodiscard]] bool sees(Child child) const {
        return is_leaf(child) ? leaves_[leaf_of(child)] : nodes_[node_of(child)];
    }

    template <class Visit>
    void for_each_leaf(Visit visit) const {
        leaves_.for_each_set(leaf_count_, visit);
    }

    /// Whether the box reaches into a leaf that may be seen.
    [[nodiscard]] bool sees(const Level& level, const Box& box) const;

    /// Whether the box is in the PVS, and in the frustum if one is given. The tree is searched only
    /// if `last` is out of date.
    [[nodiscard]] bool sees(const Level& level, const Frustum* frustum, const Box& box,
                            PvsCache& last) const {
        const bool holds = last.from == from_ && last.box.min == box.min && last.box.max == box.max;
        if ((holds && !last.seen) || (frustum && frustum->rejects(box))) return false;
        if (!holds) last = {box, from_, sees(level, box), last.occluder};
        return last.seen;
    }

    /// The eye for occlusion culling. None turns that off, as for a view from outside the map or
    /// one that is to show the PVS.
    std::optional<vec3> eye;
    /// How many more rays may be cast in this frame, to find occluding walls.
    mutable uint32_t rays_left = UINT32_MAX;

    [[nodiscard]] bool is_walled_off(const Level& level, const Box& box,
                                     OccluderCache& occluder) const {
        return eye && occluder.hides(level, *eye, box, rays_left);
    }

    /// Whether `last` was outside the PVS, and the eye is still in the same leaf.
    [[nodiscard]] bool still_hides(const PvsCache& last) const {
        return last.from == from_ && !last.seen;
    }

private:
    void read_row(const Level& level, uint32_t offset);
    bool mark_nodes(const Level& level, Child child);
    [[nodiscard]] bool touches(const Level& level, Child child, vec3 center, vec3 half) const;

    Bits leaves_;
    Bits nodes_;
    uint32_t leaf_count_;
    uint32_t from_ = kNone;
    bool sees_all_ = true;
};

}  // namespace leafcast
