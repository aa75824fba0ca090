#pragma once

#include "leafcast/runtime/draw/visibility.h"

namespace leafcast {

/// The world's surfaces in small spatial clusters, and those in groups. The console's chip takes
/// faces in any order, and going through these costs a third of what walking the BSP tree does.
class Clusters {
public:
    static constexpr uint32_t kSurfacesEach = 16, kInAGroup = 8;

    struct Cluster {
        Box box;
        OccluderCache occluder;
        bool is_marked;  ///< one of its surfaces is in the PVS
    };

    struct Member {
        uint16_t surface;
        uint16_t shortcut_key;  ///< see FramePools::shortcuts
    };

    /// It is empty unless the level was cooked for the console.
    Clusters(const Level& level, Arena& arena);

    [[nodiscard]] bool empty() const { return members_.empty(); }
    /// The parent of each node and then of each leaf, for Visibility::look_from().
    [[nodiscard]] std::span<const uint16_t> parents() const {
        return parents_are_sound_ ? parents_ : std::span<uint16_t>();
    }

    /// Marks the surfaces in the PVS, if the eye's leaf has changed. Returns its work, in
    /// Job::PvsMark.
    uint32_t follow(const Level& level, const Visibility& visibility);

    [[nodiscard]] std::span<Cluster> groups() const { return groups_; }
    [[nodiscard]] std::span<Cluster> clusters() const { return clusters_; }
    /// Scratch memory for sorting the groups.
    [[nodiscard]] std::span<uint32_t> room() const { return room_; }

    /// Calls `visit(member)` for each of a cluster's surfaces that is marked, faces the eye, and
    /// has more bulk than `least_bulk`. Bulk is a surface's area times the eye's height over it;
    /// divided by the cube of its distance, that is its area on the screen.
    template <class Visit>
    [[gnu::always_inline]] void for_each_in(uint32_t cluster, vec3 eye, float least_bulk,
                                            Visit visit) const {
        const size_t first = size_t{cluster} * kSurfacesEach;
        const vec4* plane = &planes_[first];
        const int8_t* marks = &marks_[first];
        const Member* members = &members_[first];

        for (uint32_t i = 0; i < kSurfacesEach; ++i, ++plane) {
            if (marks[i] != 0 && dot_add(*plane, eye, plane->w) > least_bulk) visit(members[i]);
        }
    }

private:
    void find_members(const Level& level, Child child, uint16_t parent, Pool<Member>& found);
    void divide(const Level& level, std::span<Member> members);

    std::span<Member> members_;  ///< cluster after cluster
    /// Each surface's index in `members_`. One that is not a member has the last, unused index.
    std::span<uint16_t> places_;
    std::span<vec4> planes_;   ///< for each member, its plane scaled by its area
    std::span<int8_t> marks_;  ///< for each member, 1 if it is in the PVS
    std::span<Cluster> clusters_, groups_;
    std::span<uint32_t> room_;
    std::span<uint16_t> parents_;
    bool parents_are_sound_ = true;
    uint32_t leaf_ = kNone;
};

}  // namespace leafcast
