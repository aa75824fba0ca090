#include "leafcast/runtime/draw/clusters.h"

#include <cstring>
#include <memory>
#include <utility>

#include "leafcast/runtime/draw/frame_pools.h"
#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

constexpr uint32_t kSurfacesAGroup = Clusters::kSurfacesEach * Clusters::kInAGroup;

/// The number of places for surfaces: whole groups, with a last place that stays empty. It is 0
/// unless all can be numbered in 16 bits.
uint32_t places_for(const Level& level) {
    const uint32_t places = (level.surface_count() / kSurfacesAGroup + 1) * kSurfacesAGroup;
    return has_room_for_caches(level) && std::max({size_t{places}, level.nodes.size(),
                                                   2 * level.materials.size()}) < UINT16_MAX
               ? places
               : 0;
}

/// Twice the position of a point near a surface's middle.
vec3 middle_of_surface(const Level& level, uint32_t surface) {
    const std::span<const uint32_t> corners = level.corners_of(surface);
    return level.vertices[corners[0]] + level.vertices[corners[corners.size() / 2]];
}

/// A sliver leaves a long crack, so it counts for more than its area.
float size_of_surface(const Level& level, uint32_t surface) {
    const std::span<const uint32_t> corners = level.corners_of(surface);
    const vec3 hub = level.vertices[corners[0]];
    vec3 twice(0);
    for (size_t i = 2; i < corners.size(); ++i)
        twice += cross(level.vertices[corners[i - 1]] - hub, level.vertices[corners[i]] - hub);
    return std::max(std::sqrt(length(twice) / 2),
                    length(box_of_surface(level, surface).size()) / 4);
}

/// Its plane, times its area. A large surface is never left out, nor is one with two sides.
vec4 bulk_plane_of(const Level& level, uint32_t surface) {
    constexpr float kLarge = 252, kWithoutEnd = 1e20F;
    const Surface& record = level.surfaces[surface];
    if (record.two_sided) return {0, 0, 0, kWithoutEnd};
    const Plane own = level.plane(record.plane);
    const Plane plane = record.flipped ? own.flipped() : own;
    const float size = 1 + size_of_surface(level, surface);
    return vec4(plane.normal, -plane.distance - kEdgeOnHeight) *
           (size < kLarge ? size * size : kWithoutEnd);
}

}  // namespace

Clusters::Clusters(const Level& level, Arena& arena) {
    const uint32_t places = places_for(level);
    members_ = arena.take<Member>(places);
    places_ = arena.take<uint16_t>(places);
    planes_ = arena.take<vec4>(places);
    marks_ = arena.take<int8_t>(places);
    clusters_ = arena.take<Cluster>(places / kSurfacesEach);
    groups_ = arena.take<Cluster>(places / kSurfacesAGroup);
    room_ = arena.take<uint32_t>(places / kSurfacesAGroup);
    parents_ = arena.take<uint16_t>(places == 0 ? 0 : level.nodes.size() + level.leaf_count());
    if (empty()) return;

    const auto nowhere = static_cast<uint16_t>(places - 1);
    std::ranges::fill(places_, nowhere);
    std::ranges::fill(planes_, vec4(0));
    std::ranges::fill(clusters_, Cluster{});
    std::ranges::fill(groups_, Cluster{});
    std::ranges::fill(parents_, Visibility::kNoParent);
    Pool<Member> found(members_, 0);
    find_members(level, level.brush_models[kWorld].root, Visibility::kNoParent, found);
    divide(level, found.used());
    for (uint32_t place = 0; place < found.size(); ++place) {
        const uint16_t surface = members_[place].surface;
        places_[surface] = static_cast<uint16_t>(place);
        planes_[place] = bulk_plane_of(level, surface);
        const Box box = box_of_surface(level, surface).grown(1);
        clusters_[place / kSurfacesEach].box.add(box);
        groups_[place / kSurfacesAGroup].box.add(box);
    }
}

void Clusters::find_members(const Level& level, Child child, uint16_t parent, Pool<Member>& found) {
    uint16_t& own = parents_[is_leaf(child) ? level.nodes.size() + leaf_of(child) : node_of(child)];
    // Only solid space is in many places of a sound tree.
    if (own != Visibility::kNoParent && child != kSolidLeaf) parents_are_sound_ = false;
    own = parent;
    if (is_leaf(child)) return;
    const Node& node = level.nodes[node_of(child)];
    level.for_each_surface_on(node, [&](uint32_t surface) {
        if (!level.corners_of(surface).empty() && std::exchange(places_[surface], 0) != 0)
            found.add({static_cast<uint16_t>(surface),
                       static_cast<uint16_t>(FramePools::shortcut_key(level.mappings.data(),
                                                                      level.surfaces[surface]))});
    });
    for (const Child next : node.children)
        find_members(level, next, static_cast<uint16_t>(node_of(child)), found);
}

/// Splits the members in two across their longest extent, between whole groups or else whole
/// clusters, and recurses.
void Clusters::divide(const Level& level, std::span<Member> members) {
    if (members.size() <= kSurfacesEach) return;
    const size_t unit = members.size() > kSurfacesAGroup ? kSurfacesAGroup : kSurfacesEach;
    const size_t first = (members.size() + unit - 1) / unit / 2 * unit;
    Box box;
    for (const Member& member : members) box.add(middle_of_surface(level, member.surface));
    const int axis = main_axis_of(box.size());
    std::ranges::nth_element(
        members, members.begin() + static_cast<ptrdiff_t>(first), {},
        [&](const Member& member) { return middle_of_surface(level, member.surface)[axis]; });
    divide(level, members.first(first));
    divide(level, members.subspan(first));
}

uint32_t Clusters::follow(const Level& level, const Visibility& visibility) {
    if (std::exchange(leaf_, visibility.leaf()) == visibility.leaf()) return 0;
    // Local copies, so that the compiler need not reload them after each byte is written.
    int8_t* marks = marks_.data();
    const uint16_t* places = places_.data();
    std::ranges::fill(marks_, 0);
    uint32_t tried = 0;
    visibility.for_each_leaf([&](uint32_t leaf) {
        const std::span<const uint32_t> surfaces = level.surfaces_in(leaf);
        tried += 2 + static_cast<uint32_t>(surfaces.size());
        for (const uint32_t surface : surfaces) marks[places[surface]] = 1;
    });
    marks_.back() = 0;
    for (uint32_t index = 0; index < clusters_.size(); ++index, marks += kSurfacesEach) {
        std::array<uint32_t, kSurfacesEach / 4> words{};
        std::memcpy(words.data(), std::assume_aligned<4>(marks), sizeof(words));
        const bool is_marked = (words[0] | words[1] | words[2] | words[3]) != 0;
        clusters_[index].is_marked = is_marked;
        Cluster& group = groups_[index / kInAGroup];
        group.is_marked = is_marked || (index % kInAGroup > 0 && group.is_marked);
    }
    return tried;
}

}  // namespace leafcast
