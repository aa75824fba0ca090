#include "leafcast/compile/portal_flow.h"

#include "leafcast/system/parallel.h"

#include <deque>

namespace leafcast::compiler {
namespace {

/// What lies no deeper than this on the right side of a plane is taken to be hidden by it.
constexpr double kGrazing = 2 * kOnPlane;

/// A portal in one direction.
struct Exit {
    const Winding* winding;
    ExactPlane plane;  ///< facing the cluster that it leads to
    uint32_t cluster;
    dvec3 center;
    double radius;
    ClusterSet sees{};  ///< at first, all that it might

    /// Whether some of it is in front of a plane. One in the plane is, unless it leads back: a
    /// cluster may be thinner than kGrazing.
    [[nodiscard]] bool reaches_past(const ExactPlane& other, double way) const {
        const double height = other.height_of(center);
        if (std::abs(height) > radius + kGrazing) return height > 0;
        const Side side = side_of(*winding, other, kGrazing);
        return side == Side::On ? way * dot(plane.normal, other.normal) > 0 : side != Side::Back;
    }

    [[nodiscard]] bool may_follow(const Exit& earlier) const {
        return reaches_past(earlier.plane, 1) && earlier.reaches_past(plane.flipped(), -1);
    }

    /// Whether no one plane of a beam hides it.
    [[nodiscard]] bool may_touch(std::span<const ExactPlane> beam) const {
        return std::ranges::none_of(beam, [&](const ExactPlane& side) {
            const double height = side.height_of(center);
            return height < 0 &&
                   (height < -radius - kGrazing || side_of(*winding, side, kGrazing) == Side::Back);
        });
    }
};

/// Leaves what is in front of the plane, and returns whether there is any. `spare` saves
/// allocating.
bool keep_in_front(Winding& winding, const ExactPlane& plane, Winding& spare) {
    const Side side = side_of(winding, plane, kGrazing);
    if (side != Side::Both) return side != Side::Back;
    spare.clear();
    dvec3 from = winding.back();
    double from_height = plane.height_of(from);
    for (const dvec3& to : winding) {
        const double height = plane.height_of(to);
        if (std::min(height, from_height) < -kGrazing && std::max(height, from_height) > kGrazing)
            spare.push_back(from + (to - from) * (from_height / (from_height - height)));
        if (height >= -kGrazing) spare.push_back(to);
        from = to;
        from_height = height;
    }
    winding.swap(spare);
    return true;
}

/// Adds each plane through an edge of `edged` and a corner of `cornered` that has `edged` wholly
/// behind it and `cornered` wholly in front; turned round, if `way` is -1.
void add_separators(const Winding& edged, const Winding& cornered, double way,
                    std::vector<ExactPlane>& planes) {
    dvec3 from = edged.back();
    for (const dvec3& to : edged) {
        const dvec3 edge = to - std::exchange(from, to);
        for (size_t i = 0; i < cornered.size(); ++i) {
            const dvec3 corner = cornered[i];
            const dvec3 across = cross(edge, corner - to);
            // Being convex, it is on one side if the corner's neighbours are.
            const double before = dot(across, cornered[i == 0 ? cornered.size() - 1 : i - 1] - to);
            const double after = dot(across, cornered[i + 1 == cornered.size() ? 0 : i + 1] - to);
            const double size = dot(across, across);
            const double slack = kGrazing * kGrazing * size;
            if (size < 1e-6 ||
                (before * after < 0 && std::min(before * before, after * after) > slack))
                continue;
            ExactPlane plane{across / std::sqrt(size), 0};
            plane.distance = dot(plane.normal, to);
            const Side side = side_of(edged, plane, kGrazing);
            if (side == Side::Front) plane = plane.flipped();
            if (side == Side::On || side == Side::Both ||
                side_of(cornered, plane, kGrazing) != Side::Front)
                continue;
            planes.push_back(way > 0 ? plane : plane.flipped());
            break;
        }
    }
}

/// The planes that bound, beyond `pass`, the lines that go through `source` and then it.
void find_beam(const Winding& source, const Winding& pass, std::vector<ExactPlane>& planes) {
    planes.clear();
    add_separators(source, pass, 1, planes);
    add_separators(pass, source, -1, planes);
}

struct Exits {
    explicit Exits(const VisGraph& graph) : by_cluster(graph.clusters) {
        for (const VisGraph::VisPortal& vis_portal : graph.vis_portals) {
            const dvec3 center = center_of(vis_portal.winding);
            double radius = 0;
            for (const dvec3& point : vis_portal.winding)
                radius = std::max(radius, distance(point, center));
            for (size_t side = 0; side < 2; ++side) {
                by_cluster[vis_portal.clusters[1 - side]].push_back(size_of(all));
                all.push_back({&vis_portal.winding,
                               side == 0 ? vis_portal.plane : vis_portal.plane.flipped(),
                               vis_portal.clusters[side], center, radius});
            }
        }
    }

    /// Sets `found` to the clusters behind chains of exits that each pass a test by themselves.
    template <class Test>
    void flood(uint32_t from, ClusterSet& found, std::vector<uint32_t>& pending,
               Test passes) const {
        found.clear();
        found.add(from);
        for (pending = {from}; !pending.empty();) {
            const uint32_t cluster = pending.back();
            pending.pop_back();
            for (const uint32_t number : by_cluster[cluster]) {
                const Exit& next = all[number];
                if (found.has(next.cluster) || !passes(next)) continue;
                found.add(next.cluster);
                pending.push_back(next.cluster);
            }
        }
    }

    [[nodiscard]] ClusterSet rough_sight(const Exit& first) const {
        ClusterSet found(by_cluster.size());
        std::vector<uint32_t> pending;
        flood(first.cluster, found, pending,
              [&](const Exit& next) { return next.may_follow(first); });
        return found;
    }

    std::vector<Exit> all;
    std::vector<std::vector<uint32_t>> by_cluster;
};

/// Follows every chain of exits from one, for as long as a line can pass them all.
class SightSearch {
public:
    SightSearch(const Exits& exits, const Exit& first)
        : exits_(exits),
          first_(first),
          seen_(exits.by_cluster.size()),
          on_chain_(exits.by_cluster.size()) {}

    ClusterSet run() && {
        steps_.push_back({&first_, *first_.winding, {}, first_.sees});
        follow(0);
        return std::move(seen_);
    }

private:
    struct Step {
        const Exit* exit;
        Winding source;  ///< the part of the first exit that may see through this one
        Winding pass;    ///< the part of this one that may be seen
        ClusterSet might;
        std::vector<ExactPlane> beam{};
    };

    bool keep_within(Winding& winding, const std::vector<ExactPlane>& beam) {
        return std::ranges::all_of(
            beam, [&](const ExactPlane& plane) { return keep_in_front(winding, plane, spare_); });
    }

    /// Narrows `next` to what passes `step`, and returns whether anything does.
    bool narrow(Step& step, Step& next, bool is_first) {
        const Exit& exit = *next.exit;
        if (!exit.may_touch(step.beam) || !exit.may_follow(first_) ||
            !exit.reaches_past(step.exit->plane, 1))
            return false;
        next.pass = *exit.winding;
        next.source = step.source;
        if (!keep_in_front(next.pass, first_.plane, spare_) || !keep_within(next.pass, step.beam) ||
            !keep_in_front(next.source, exit.plane.flipped(), spare_))
            return false;
        if (is_first) return true;
        find_beam(next.pass, step.pass, backwards_);
        return keep_within(next.source, backwards_);
    }

    /// Leaves in `might` only what the step's beam could reach, and returns whether any of that is
    /// new. It costs a flood, and spares following each of the many chains that lead to one
    /// cluster.
    bool look_ahead(Step& step) {
        if (!step.might.take_common(step.might, step.might, seen_)) return false;
        find_beam(step.source, step.pass, step.beam);
        exits_.flood(step.exit->cluster, reached_, pending_, [&](const Exit& next) {
            return step.might.has(next.cluster) && next.may_touch(step.beam) &&
                   next.may_follow(*step.exit) && next.may_follow(first_);
        });
        return step.might.take_common(step.might, reached_, seen_);
    }

    void follow(size_t depth) {
        if (steps_.size() == depth + 1) steps_.push_back({nullptr, {}, {}, seen_});
        Step& step = steps_[depth];
        Step& next = steps_[depth + 1];
        const uint32_t cluster = step.exit->cluster;
        seen_.add(cluster);
        if (depth > 0 && !look_ahead(step)) return;
        on_chain_[cluster] = true;
        for (const uint32_t number : exits_.by_cluster[cluster]) {
            next.exit = &exits_.all[number];
            if (!step.might.has(next.exit->cluster) || on_chain_[next.exit->cluster] ||
                !next.might.take_common(step.might, next.exit->sees, seen_) ||
                !narrow(step, next, depth == 0))
                continue;
            follow(depth + 1);
        }
        on_chain_[cluster] = false;
    }

    const Exits& exits_;
    const Exit& first_;
    ClusterSet seen_;
    std::vector<bool> on_chain_;
    ClusterSet reached_ = seen_;
    std::vector<uint32_t> pending_;
    std::deque<Step> steps_;
    Winding spare_;
    std::vector<ExactPlane> backwards_;
};

/// A search is cut short by what earlier ones found, so the simplest go first. They go in fixed
/// rounds, within which none uses another's result: the order that threads finish in cannot matter.
void search_all(Exits& exits, const Progress& progress) {
    std::vector<std::pair<size_t, uint32_t>> order;
    for (const Exit& exit : exits.all) order.emplace_back(exit.sees.count(), size_of(order));
    std::ranges::sort(order);
    const size_t round = std::max<size_t>(64, order.size() / 64);
    StageMeter meter(progress, "vis", order.size());
    for (size_t first = 0; first < order.size(); first += round) {
        std::vector<ClusterSet> found(std::min(round, order.size() - first));
        parallel_for(
            found.size(),
            [&](size_t i) {
                found[i] = SightSearch(exits, exits.all[order[first + i].second]).run();
                meter.step();
            },
            Grain::Turns);
        for (size_t i = 0; i < found.size(); ++i)
            exits.all[order[first + i].second].sees = std::move(found[i]);
    }
}

}  // namespace

void ClusterSet::add(const ClusterSet& other) {
    for (size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
}

size_t ClusterSet::count() const {
    size_t sum = 0;
    for (const uint64_t word : words_) sum += static_cast<size_t>(std::popcount(word));
    return sum;
}

bool ClusterSet::take_common(const ClusterSet& a, const ClusterSet& b, const ClusterSet& known) {
    uint64_t fresh = 0;
    for (size_t i = 0; i < words_.size(); ++i) {
        words_[i] = a.words_[i] & b.words_[i];
        fresh |= words_[i] & ~known.words_[i];
    }
    return fresh != 0;
}

std::vector<ClusterSet> clusters_in_sight(const VisGraph& graph, bool is_draft,
                                          const Progress& progress) {
    Exits exits(graph);
    parallel_for(exits.all.size(),
                 [&](size_t i) { exits.all[i].sees = exits.rough_sight(exits.all[i]); });
    if (!is_draft) search_all(exits, progress);

    std::vector<ClusterSet> one_way(graph.clusters, ClusterSet(graph.clusters));
    for (uint32_t cluster = 0; cluster < graph.clusters; ++cluster) {
        one_way[cluster].add(cluster);
        for (const uint32_t exit : exits.by_cluster[cluster])
            one_way[cluster].add(exits.all[exit].sees);
    }
    // Each search errs only by seeing too much, so what either of two clusters cannot see is
    // hidden.
    std::vector<ClusterSet> both_ways(graph.clusters, ClusterSet(graph.clusters));
    parallel_for(graph.clusters, [&](uint32_t cluster) {
        for (uint32_t other = 0; other < graph.clusters; ++other) {
            if (one_way[cluster].has(other) && one_way[other].has(cluster))
                both_ways[cluster].add(other);
        }
    });
    return both_ways;
}

}  // namespace leafcast::compiler
