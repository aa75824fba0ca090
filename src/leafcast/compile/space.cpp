#include "leafcast/compile/space.h"

#include <deque>

namespace leafcast::compiler {
namespace {

/// Nothing passes a narrower gap. Turned brushes that were meant to meet leave such cracks.
constexpr double kLeastGap = 0.02;
/// A face is followed down a tree with this thickness, so that it passes over slivers.
constexpr double kTouching = 10 * kOnPlane;
/// More than a crack that was filled, that thickness and a weld together.
constexpr double kThickestSliver = 4 * kLeastGap;

}  // namespace

Space::Space(BspTree its_tree, const Box& bounds)
    : tree(std::move(its_tree)),
      portals(portals_of(tree, bounds, true)),
      cells(tree.leaves.size()) {
    for (uint32_t i = 0; i < portals.size(); ++i) {
        const Box box = bounds_of(portals[i].winding);
        for (const Child side : portals[i].cells) {
            if (side == kBeyond) continue;
            cells[leaf_of(side)].portals.push_back(i);
            cells[leaf_of(side)].bounds.add(box);
        }
    }
}

void Space::survey(const std::function<Cell(dvec3)>& find) {
    std::vector<dvec4> middles;  // of the portals, times their areas; and their areas
    for (const Portal& portal : portals)
        middles.push_back(dvec4(center_of(portal.winding), 1) * (area_of(portal.winding) + 1e-12));
    for (Cell& cell : cells) {
        if (cell.portals.empty()) continue;
        // Uneven weights, since the very middle of a cell often lies in some other plane.
        const auto sample = [&](double step) {
            dvec4 sum(0);
            double part = 0;
            for (const uint32_t portal : cell.portals)
                sum += middles[portal] * (1 + (part = glm::fract(part + step)));
            return find(dvec3(sum) / sum.w);
        };
        Cell found = sample(0.618034);
        const Cell second = sample(0.414214);
        if (found.contents != second.contents || found.is_sealed_off != second.is_sealed_off)
            found = sample(0.732051);
        cell.contents = found.contents;
        cell.is_sealed_off = found.is_sealed_off;
    }
}

void Space::open_slivers(const std::function<bool(dvec3)>& is_air) {
    for (Cell& cell : cells) {
        if (is_open(cell.contents) || cell.portals.empty()) continue;
        const Portal& broad = portals[std::ranges::max(
            cell.portals, {}, [&](uint32_t portal) { return area_of(portals[portal].winding); })];
        const auto is_near = [&](uint32_t portal) {
            return side_of(portals[portal].winding, broad.plane, kThickestSliver) == Side::On;
        };
        if (!std::ranges::all_of(cell.portals, is_near)) continue;
        dvec3 middle(0);
        for (const uint32_t portal : cell.portals)
            middle += center_of(portals[portal].winding) / static_cast<double>(cell.portals.size());
        for (const uint32_t portal : cell.portals) {
            const auto [front, back] = portals[portal].cells;
            for (const Child side : {front, back}) {
                if (side == kBeyond || &cells[leaf_of(side)] == &cell ||
                    !is_open(cells[leaf_of(side)].contents) ||
                    width_of(portals[portal].winding) < kThickestSliver)
                    continue;
                if (!is_air(mix(center_of(portals[portal].winding), middle, 0.2))) continue;
                cell.contents = cells[leaf_of(side)].contents;
                cell.is_sealed_off = false;
            }
        }
    }
}

Space::Flood Space::flood(std::span<const dvec3> seeds, bool (*stops)(BrushContents)) const {
    struct Way {
        uint32_t seed;
        uint32_t portal = kNone;  ///< that it came in by
    };
    Flood result{std::vector<bool>(cells.size()), {}};
    std::vector<Way> ways(cells.size());
    std::deque<uint32_t> pending;
    const auto enter = [&](uint32_t leaf, Way way) {
        if (result.reached[leaf] || stops(cells[leaf].contents)) return;
        result.reached[leaf] = true;
        ways[leaf] = way;
        pending.push_back(leaf);
    };
    const auto across = [&](uint32_t portal, uint32_t leaf) {
        const auto [front, back] = portals[portal].cells;
        return front != kBeyond && leaf_of(front) == leaf ? back : front;
    };
    const auto path_out = [&](uint32_t leaf, uint32_t portal) {
        LeakPath path{ways[leaf].seed, {center_of(portals[portal].winding)}};
        for (; (portal = ways[leaf].portal) != kNone; leaf = leaf_of(across(portal, leaf)))
            path.points.emplace_back(center_of(portals[portal].winding));
        path.points.emplace_back(seeds[path.seed]);
        std::ranges::reverse(path.points);
        return path;
    };

    for (uint32_t i = 0; i < seeds.size(); ++i) enter(tree.leaf_at(seeds[i]), {i});
    for (; !pending.empty(); pending.pop_front()) {
        const uint32_t leaf = pending.front();
        for (const uint32_t portal : cells[leaf].portals) {
            const Child next = across(portal, leaf);
            if (next == kBeyond) {
                if (!result.leak) result.leak = path_out(leaf, portal);
            } else if (!result.reached[leaf_of(next)] &&
                       width_of(portals[portal].winding) >= kLeastGap) {
                enter(leaf_of(next), {ways[leaf].seed, portal});
            }
        }
    }
    return result;
}

bool Space::faces_any(const Winding& winding, dvec3 facing, bool (*test)(const Cell&)) const {
    bool found = false;
    push_down(tree, tree.root, winding, facing, kTouching, true,
              [&](Child leaf, const Winding& /*piece*/) { found |= test(cells[leaf_of(leaf)]); });
    return found;
}

std::vector<uint32_t> Space::leaves_before(Winding winding, dvec3 facing, Child child) const {
    std::vector<uint32_t> leaves;
    const auto add = [&](Child leaf, const Winding& /*piece*/) { leaves.push_back(leaf_of(leaf)); };
    push_down(tree, child, winding, facing, kOnPlane, true, add);
    for (dvec3& point : winding) point += kThickestSliver * facing;
    push_down(tree, tree.root, std::move(winding), facing, kOnPlane, true, add);
    return leaves;
}

}  // namespace leafcast::compiler
