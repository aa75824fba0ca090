#include "leafcast/runtime/draw/translucency.h"

#include "leafcast/geometry/polygon.h"

namespace leafcast {
namespace {

/// Polygons of `unsorted`, linked from back to front.
struct List {
    uint32_t head = kNone;
    uint32_t tail = kNone;
    uint32_t count = 0;
    bool several_owners = false;
    bool all_additive = true;

    /// Sums come out the same in any order.
    [[nodiscard]] bool is_ordered() const { return !several_owners || all_additive; }
};

class Sorter {
public:
    Sorter(const Level& level, vec4 source, FramePools& pools)
        : level_(level), source_(source), pools_(pools) {}

    void sort() {
        List all;
        for (uint32_t i = pools_.unsorted.size(); i-- > 0;) append(all, i);
        order(all, level_.brush_models[kWorld].root, 0);
    }

private:
    [[nodiscard]] const Facet& facet_of(uint32_t polygon) const {
        return pools_.facets[pools_.unsorted[polygon].facet];
    }

    [[nodiscard]] std::span<const vec3> points_of(uint32_t polygon) const {
        const Range range = pools_.unsorted[polygon].points;
        return pools_.points.used().subspan(range.first, range.count);
    }

    void append(List& list, uint32_t polygon) {
        const Facet& facet = facet_of(polygon);
        if (list.count++ == 0) {
            list.head = polygon;
        } else {
            pools_.links[list.tail] = polygon;
            list.several_owners |= facet.owner != facet_of(list.tail).owner;
        }
        list.all_additive &= is_additive(facet.draw_state.blend);
        list.tail = polygon;
        pools_.links[polygon] = kNone;
    }

    void emit(const List& list) {
        for (uint32_t at = list.head; at != kNone; at = pools_.links[at]) {
            pools_.sorted.add(pools_.unsorted[at]);
        }
    }

    Range clip(std::span<const vec3> points, const Plane& plane) {
        const uint32_t first = pools_.points.size();
        const size_t count =
            clip_polygon(points, plane, pools_.points.room().first(points.size() + 1)).size();
        pools_.points.resize(first + count);
        return {first, static_cast<uint32_t>(count)};
    }

    /// Without room to split it, a polygon goes whole to the side that its middle is on.
    void split(uint32_t polygon, const Plane& plane, List& front, List& back) {
        const std::span<const vec3> points = points_of(polygon);
        if (!pools_.unsorted.has_room() || !pools_.points.has_room(2 * (points.size() + 1))) {
            ++pools_.shortfall;
            return append(plane.height_of(Box::around(points).center()) > 0 ? front : back,
                          polygon);
        }
        const uint32_t other = pools_.unsorted.add(pools_.unsorted[polygon]);
        pools_.unsorted[polygon].points = clip(points, plane);
        pools_.unsorted[other].points = clip(points, plane.flipped());
        append(front, polygon);
        append(back, other);
    }

    /// The last face or sprite up to the middle of the list, else the first after it, else kNone.
    [[nodiscard]] uint32_t cutter_of(const List& list) const {
        uint32_t cutter = kNone;
        for (uint32_t at = list.head, step = 0;
             at != kNone && (step <= list.count / 2 || cutter == kNone);
             at = pools_.links[at], ++step) {
            if (!facet_of(at).is_of_model) cutter = at;
        }
        return cutter;
    }

    /// `cuts` counts the polygons' own planes that have been used below the world's leaf.
    void order(const List& list, Child cell, uint32_t cuts) {
        constexpr uint32_t kMostCuts = 64;
        constexpr float kThickness = 0.03F;
        // Past the limit the order stays as it came: whole entities, by their centres.
        if (list.is_ordered() || cuts == kMostCuts) return emit(list);

        const uint32_t cutter = is_leaf(cell) ? cutter_of(list) : kNone;
        if (is_leaf(cell) && cutter == kNone) return emit(list);
        const Node* node = is_leaf(cell) ? nullptr : &level_.nodes[node_of(cell)];
        const Plane plane = node ? level_.plane(node->plane) : facet_of(cutter).plane;

        pools_.budget.work.add(Job::SortedPolygon, list.count);
        std::array<List, 2> sides;  // front, back
        List in_plane;
        for (uint32_t at = list.head, next = 0; at != kNone; at = next) {
            next = pools_.links[at];
            switch (at == cutter ? Side::On : side_of(points_of(at), plane, kThickness)) {
            case Side::On: append(in_plane, at); break;
            case Side::Front: append(sides[0], at); break;
            case Side::Back: append(sides[1], at); break;
            case Side::Both: split(at, plane, sides[0], sides[1]); break;
            }
        }
        const auto descend = [&](size_t side) {
            order(sides[side], node ? node->children[side] : cell, node ? 0 : cuts + 1);
        };
        const size_t near_side =
            dot(plane.normal, vec3(source_)) > plane.distance * source_.w ? 0 : 1;
        descend(1 - near_side);
        emit(in_plane);
        descend(near_side);
    }

    const Level& level_;
    vec4 source_;
    FramePools& pools_;
};

/// The cheap sort: whole entities by their distance, with the world's polygons drawn first. A
/// console's pools hold under 65,536 polygons.
void sort_by_owner(vec3 eye, FramePools& pools) {
    const std::span<const Polygon> polygons = pools.unsorted.used();
    const auto owner_of = [&](uint32_t index) { return pools.facets[polygons[index].facet].owner; };
    const auto end_of = [&](uint32_t first) {
        uint32_t end = first + 1;
        while (end < polygons.size() && owner_of(end) == owner_of(first)) ++end;
        return end;
    };
    // Each entry packs the top 16 bits of a distance, which sort as the float does, and a first
    // polygon.
    Pool<uint32_t> runs(pools.links, 0);
    for (uint32_t first = 0, end = 0; first < polygons.size(); first = end) {
        end = end_of(first);
        const Range near = polygons[first].points, far = polygons[end - 1].points;
        const vec3 middle =
            (pools.points[near.first] + pools.points[far.first + far.count / 2]) / 2.0F;
        const uint32_t key = owner_of(first) == kWorld
                                 ? UINT32_MAX
                                 : std::bit_cast<uint32_t>(distance(middle, eye) + 2) << 2;
        runs.add((key & 0xffff0000) | first);
    }
    std::ranges::sort(runs.used());
    for (uint32_t run = runs.size(); run-- > 0;) {
        const uint32_t first = runs[run] & 0xffff;
        for (uint32_t index = end_of(first); index-- > first;) pools.sorted.add(polygons[index]);
    }
}

}  // namespace

void sort_translucent(const Level& level, vec4 source, FramePools& pools) {
    constexpr uint32_t kMostToCut = 40, kCutsEach = 12;
    const uint32_t count = pools.unsorted.size();
    if (pools.budget.is_on &&
        (count > kMostToCut || pools.budget.thrift() > 0 ||
         count * kCutsEach * Workload::cycles_of(Job::SortedPolygon) > pools.reckoned().left()))
        return sort_by_owner(vec3(source), pools);
    Sorter(level, source, pools).sort();
}

}  // namespace leafcast
