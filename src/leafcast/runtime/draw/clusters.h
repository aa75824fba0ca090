#pragma once

#include "leafcast/runtime/draw/visibility.h"

namespace leafcast {

/// The world's surfaces in small groups that lie together. The console's chip takes faces in any
/// order, and going through these costs a third of what walking the tree does.
class Clusters {
public:
    static constexpr uint32_t kSurfacesEach = 16, kInAGroup = 8;

    struct Cluster {
        Box box;
        OccluderCache occluder;
        bool is_marked;  ///< the PVS has one of its surfaces
    };

    struct Member {
        uint16_t surface;
        uint16_t shortcut_key;  ///< see FramePools::shortcuts
    };

    /// Only a console's level has any.
    Clusters(const Level& level, Arena& arena);

    [[nodiscard]] bool empty() const { return members_.empty(); }
    /// For Visibility::look_from().
    [[nodiscard]] std::span<const uint16_t> parents() const {
        return parents_are_sound_ ? parents_ : std::span<uint16_t>();
    }

    /// Marks the surfaces of the leaves that may be seen, unless it has. Returns how many it tried.
    uint32_t follow(const Level& level, const Visibility& visibility);

    [[nodiscard]] std::span<Cluster> groups() const { return groups_; }
    [[nodiscard]] std::span<Cluster> clusters() const { return clusters_; }
    /// To sort the groups in.
    [[nodiscard]] std::span<uint32_t> room() const { return room_; }

    /// Calls `visit(member)` for each of a cluster's that is marked, faces the eye, and has more
    /// bulk than that. Bulk is a surface's area times the eye's height over it; and that, over the
    /// cube of its distance, is its area on the screen.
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
    std::span<vec4> planes_;   ///< beside `members_`: each gives its surface's bulk from an eye
    std::span<int8_t> marks_;  ///< beside `members_`: 1 for one that is in the PVS
    std::span<Cluster> clusters_, groups_;
    std::span<uint32_t> room_;
    std::span<uint16_t> parents_;
    bool parents_are_sound_ = true;
    uint32_t leaf_ = kNone;
};

}  // namespace leafcast
