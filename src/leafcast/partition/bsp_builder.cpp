#include "leafcast/partition/bsp_builder.h"

#include <deque>
#include <optional>

#include "leafcast/core/limits.h"
#include "leafcast/partition/plane_set.h"

namespace leafcast {
namespace {

/// A polygon on its way down.
struct Piece {
    BspPolygon polygon;
    uint32_t plane;  ///< the number of its upright plane
    bool is_used;    ///< a node above has that plane
    dvec3 center{};  ///< of its box
    dvec3 reach{};
    double area = 0;
};

/// Those of one cell. They stay where they are, since a million of them are slow to move.
using Pieces = std::vector<Piece*>;

struct Candidate {
    ExactPlane plane;
    uint32_t number;  ///< kNone for a plane that is no polygon's
    double area = 0;  ///< of the polygons in it
    bool is_axial = plane.is_axial();
    dvec3 size = abs(plane.normal);

    [[nodiscard]] Side side_of(const Piece& piece) const {
        if (piece.plane == number) return Side::On;
        const double height = plane.height_of(piece.center);
        const double reach = dot(size, piece.reach);
        const unsigned of_box =
            (height + reach > kOnPlane ? 1U : 0U) | (height - reach < -kOnPlane ? 2U : 0U);
        if (is_axial || std::abs(height) - reach > kOnPlane) return static_cast<Side>(of_box);
        return leafcast::side_of(piece.polygon.winding, plane);
    }
};

/// What a plane costs, in splits.
struct Prices {
    double imbalance;  ///< for each polygon more on one side than on the other
    double used;       ///< for each polygon in it
    double slant;      ///< for not being axial
};

/// Tuned for the fewest faces on real maps.
Prices prices_of(Splitter splitter) {
    if (splitter == Splitter::FewestSplits) return {0.02, -0.1, 0.3};
    return {0.5, -0.1, 0.3};
}

class TreeBuilder {
public:
    explicit TreeBuilder(const BspOptions& options)
        : options_(options), prices_(prices_of(options.splitter)) {}

    BspTree build(std::vector<BspPolygon> polygons) && {
        Pieces pieces;
        pieces.reserve(polygons.size());
        for (BspPolygon& polygon : polygons) {
            const uint32_t plane = only_sorts() ? 0 : planes_.add(polygon.plane.upright());
            pieces.push_back(&pool_.emplace_back(Piece{std::move(polygon), plane, false}));
            measure(*pieces.back());
        }
        polygons = {};
        slots_.assign(planes_.size(), kNone);
        tree_.root = grow(std::move(pieces), 0);
        return std::move(tree_);
    }

private:
    /// Whether the tree only sorts polygons into leaves, and so has no use for their own planes.
    [[nodiscard]] bool only_sorts() const { return options_.leaf_size > 0; }

    void measure(Piece& piece) const {
        const Winding& winding = piece.polygon.winding;
        dvec3 low = winding[0];
        dvec3 high = low;
        for (const dvec3& point : winding) {
            low = min(low, point);
            high = max(high, point);
        }
        piece.center = (low + high) / 2.0;
        piece.reach = (high - low) / 2.0;
        if (!only_sorts()) piece.area = area_of(winding);
    }

    std::vector<Candidate> own_planes(const Pieces& pieces, uint8_t level) {
        std::vector<Candidate> found;
        for (const Piece* piece : pieces) {
            if (piece->is_used || piece->polygon.detail_level != level) continue;
            if (options_.splitter == Splitter::Axial && !planes_[piece->plane].is_axial()) continue;
            uint32_t& slot = slots_[piece->plane];
            if (slot == kNone) {
                slot = static_cast<uint32_t>(found.size());
                found.push_back({planes_[piece->plane], piece->plane});
            }
            found[slot].area += piece->area;
        }
        for (const Candidate& each : found) slots_[each.number] = kNone;
        return found;
    }

    /// On each axis, by the near and far sides of the polygon that is in the middle.
    static void add_middle_planes(std::vector<const Piece*>& order, std::vector<Candidate>& found) {
        for (int axis = 0; axis < 3; ++axis) {
            const auto middle = order.begin() + std::ssize(order) / 2;
            std::ranges::nth_element(order, middle, {}, [axis](const Piece* piece) {
                return std::pair(piece->center[axis], piece->reach[axis]);
            });
            for (const double way : {-1.0, 1.0}) {
                const double place = (*middle)->center[axis] + way * (*middle)->reach[axis];
                found.push_back({ExactPlane::across(axis, place), kNone});
            }
        }
    }

    /// None if the plane would get no further.
    [[nodiscard]] std::optional<double> cost_of(const Candidate& candidate,
                                                std::span<const Piece* const> judges) const {
        std::array<int, 4> counts{};  // by Side
        for (const Piece* piece : judges) ++counts[static_cast<size_t>(candidate.side_of(*piece))];
        const auto [on, front, back, both] = counts;
        if ((on == 0 || only_sorts()) && (std::min(front, back) == 0 || both > front + back))
            return std::nullopt;
        return both + prices_.imbalance * std::abs(front - back) + prices_.used * on +
               (candidate.is_axial ? 0 : prices_.slant);
    }

    std::optional<Candidate> choose(const Pieces& pieces, uint8_t level, bool is_sampled = true) {
        // Trying every plane on every polygon is quadratic, so large cells try only the largest.
        constexpr size_t kTrials = 2048;
        constexpr size_t kLeastTried = 12;
        std::vector<Candidate> candidates;
        if (!only_sorts()) candidates = own_planes(pieces, level);
        const size_t tried = std::max(kLeastTried, kTrials / pieces.size());
        if (candidates.size() > tried) {
            std::ranges::stable_sort(candidates, std::greater(), &Candidate::area);
            candidates.erase(candidates.begin() + static_cast<ptrdiff_t>(tried), candidates.end());
        }
        // A tree that only sorts polygons into leaves is as good when a sample of them judges its
        // planes.
        constexpr size_t kSample = 48;
        const size_t stride = only_sorts() && is_sampled ? (pieces.size() / kSample) | 1U : 1;
        std::vector<const Piece*> judges;
        judges.reserve(pieces.size() / stride + 1);
        for (size_t i = 0; i < pieces.size(); i += stride) {
            if (!pieces[i]->is_used) judges.push_back(pieces[i]);
        }
        if (options_.splitter == Splitter::Axial) add_middle_planes(judges, candidates);
        std::optional<Candidate> best;
        double least = 0;
        for (const Candidate& candidate : candidates) {
            const std::optional<double> cost = cost_of(candidate, judges);
            if (!cost || (best && *cost >= least)) continue;
            best = candidate;
            least = *cost;
        }
        return best || stride == 1 ? best : choose(pieces, level, false);
    }

    std::array<Pieces, 2> part(const Pieces& pieces, const Candidate& splitter,
                               BspTree::Node& node) {
        std::array<Pieces, 2> sides;
        for (Pieces& side : sides) side.reserve(pieces.size() * 5 / 8);
        for (Piece* piece : pieces) {
            const Side side = splitter.side_of(*piece);
            if (side == Side::Both) {
                ++tree_.splits;
                auto [front, back] =
                    halves_of(std::exchange(piece->polygon.winding, {}), splitter.plane);
                const auto add = [&](Pieces& list, Piece& own, Winding& half) {
                    own.polygon.winding = std::move(half);
                    measure(own);
                    list.push_back(&own);
                };
                if (front.size() >= 3) add(sides[0], pool_.emplace_back(*piece), front);
                if (back.size() >= 3) add(sides[1], *piece, back);
            } else if (side != Side::On) {
                sides[side == Side::Front ? 0 : 1].push_back(piece);
            } else if (options_.keep == Keep::OnNodes) {
                node.polygons.push_back(std::move(piece->polygon));
            } else {
                piece->is_used = !only_sorts();
                const bool faces_front =
                    dot(piece->polygon.plane.normal, splitter.plane.normal) > 0;
                sides[faces_front ? 0 : 1].push_back(piece);
            }
        }
        return sides;
    }

    Child grow(Pieces pieces, uint32_t depth) {
        tree_.depth = std::max(tree_.depth, depth);
        bool any_unused = false;
        uint8_t level = UINT8_MAX;
        for (const Piece* piece : pieces) {
            if (piece->is_used) continue;
            any_unused = true;
            level = std::min(level, piece->polygon.detail_level);
            if (level == 0) break;
        }
        const std::optional<Candidate> splitter =
            any_unused && pieces.size() > options_.leaf_size && depth < limits::kTreeDepth
                ? choose(pieces, level)
                : std::nullopt;
        if (!splitter) {
            std::vector<BspPolygon>& leaf = tree_.leaves.emplace_back();
            leaf.reserve(pieces.size());
            for (Piece* piece : pieces) leaf.push_back(std::move(piece->polygon));
            return ~static_cast<Child>(tree_.leaves.size() - 1);
        }
        const size_t index = tree_.nodes.size();
        tree_.nodes.push_back({splitter->plane, {}, {}, level > 0});
        std::array<Pieces, 2> sides =
            part(std::exchange(pieces, {}), *splitter, tree_.nodes.back());
        for (size_t side = 0; side < 2; ++side) {
            const Child child = grow(std::move(sides[side]), depth + 1);
            tree_.nodes[index].children[side] = child;
        }
        return static_cast<Child>(index);
    }

    BspOptions options_;
    Prices prices_;
    PlaneSet planes_;
    std::deque<Piece> pool_;
    std::vector<uint32_t> slots_;  ///< by plane: its place among the candidates being listed
    BspTree tree_;
};

}  // namespace

uint32_t BspTree::leaf_at(dvec3 point) const {
    Child child = root;
    while (!is_leaf(child)) {
        const Node& node = nodes[node_of(child)];
        child = node.children[node.plane.height_of(point) >= 0 ? 0 : 1];
    }
    return leaf_of(child);
}

BspTree build_bsp(std::vector<BspPolygon> polygons, const BspOptions& options) {
    return TreeBuilder(options).build(std::move(polygons));
}

}  // namespace leafcast
