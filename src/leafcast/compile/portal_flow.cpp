#include "leafcast/compile/portal_flow.h"

#include <deque>

#include "leafcast/system/parallel.h"

namespace leafcast::compiler {
namespace {

/// What lies no deeper than this on the right side of a plane is taken to be hidden by it.
constexpr double kGrazing = 2 * kOnPlane;

/// Chains of portals can be past counting. So after this many tests for one exit, a search takes
/// all that it has not ruled out to be seen. The smaller budget is for open maps, where there is
/// little to rule out.
constexpr int64_t kWorkAnExit = 24000, kWorkInTheOpen = 2500;
constexpr int64_t kWorkOfAStep = 40;

/// A portal in one direction.
struct Exit {
    const Winding* winding;
    ExactPlane plane;  ///< facing the cluster that it leads to
    uint32_t cluster;
    dvec3 center;
    double radius;
    ClusterSet sees{};  ///< the clusters seen through it; at first, all that might be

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

/// Leaves what is in front of the plane, and returns whether there is any.
bool keep_in_front(Winding& winding, const ExactPlane& plane) {
    keep_behind(winding, plane.flipped(), kGrazing);
    return !winding.empty();
}

/// Adds each plane through an edge of `edged` and a corner of `cornered` that has `edged` wholly
/// behind it and `cornered` wholly in front; turned round, if `way` is -1.
void add_separators(const Winding& edged, const Winding& cornered, double way,
                    std::vector<ExactPlane>& planes) {
    const dvec3 inside = center_of(edged);
    const dvec3 beyond = center_of(cornered);
    dvec3 from = edged.back();
    for (const dvec3& to : edged) {
        dvec3 edge = to - std::exchange(from, to);
        dvec3 across = cross(edge, beyond - to);
        if (dot(across, inside - to) > 0) {
            edge = -edge;
            across = -across;
        }
        // The plane turns about the edge until no corner is behind it.
        double size = dot(across, across);
        for (const dvec3& corner : cornered) {
            if (const double height = dot(across, corner - to);
                height >= 0 || height * height <= kGrazing * kGrazing * size)
                continue;
            across = cross(edge, corner - to);
            size = dot(across, across);
        }
        if (size < 1e-6) continue;
        const dvec3 normal = across / std::sqrt(size);
        const ExactPlane plane{normal, dot(normal, to)};
        if (plane.height_of(inside) < -kGrazing &&
            side_of(cornered, plane, kGrazing) == Side::Front)
            planes.push_back(way > 0 ? plane : plane.flipped());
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

/// What the search from one cluster has found.
struct Sight {
    ClusterSet reached;  ///< by a chain of exits that a line may pass
    ClusterSet sees;     ///< those, and any that it had no time to rule out
    std::vector<ClusterSet> by_exit{};
};

/// Follows every chain of exits from a cluster, for as long as a line can pass them all and there
/// is something new that the line could come to.
class SightSearch {
public:
    /// `reached` needs no proof. Only what is `possible` is looked for, or looked through.
    SightSearch(const Exits& exits, ClusterSet reached, const ClusterSet& possible, int64_t work)
        : exits_(exits),
          work_(work),
          possible_(possible),
          sight_{reached, std::move(reached)},
          on_chain_(exits.by_cluster.size()) {}

    Sight from(uint32_t cluster) && {
        steps_.push_back({nullptr, {}, {}, possible_});
        for (const uint32_t number : exits_.by_cluster[cluster]) {
            first_ = &exits_.all[number];

            work_left_ = work_;
            through_first_.clear();
            Step& step = steps_[0];
            step.exit = first_;
            step.source = *first_->winding;
            step.might.take_common(first_->sees, possible_, possible_);
            if (step.might.has(first_->cluster)) follow(0);
            sight_.by_exit.push_back(through_first_);
        }
        return std::move(sight_);
    }

private:
    struct Step {
        const Exit* exit;
        Winding source;  ///< the part of the first exit that may see through this one
        Winding pass;    ///< the part of this one that may be seen
        ClusterSet might;
        std::vector<ExactPlane> beam{};
    };

    static bool keep_within(Winding& winding, const std::vector<ExactPlane>& beam) {
        return std::ranges::all_of(
            beam, [&](const ExactPlane& plane) { return keep_in_front(winding, plane); });
    }

    /// Narrows `next` to what passes `step`, and returns whether anything does.
    bool narrow(Step& step, Step& next, bool is_first) {
        const Exit& exit = *next.exit;
        if (!exit.may_touch(step.beam) || !exit.may_follow(*first_) ||
            !exit.reaches_past(step.exit->plane, 1))
            return false;
        work_left_ -= kWorkOfAStep;
        next.pass = *exit.winding;
        next.source = step.source;
        if (!keep_in_front(next.pass, first_->plane) || !keep_within(next.pass, step.beam) ||
            !keep_in_front(next.source, exit.plane.flipped()))
            return false;
        if (is_first) return true;
        find_beam(next.pass, step.pass, backwards_);
        return keep_within(next.source, backwards_);
    }

    /// Leaves in `might` only what the step's beam could reach, and returns whether any of that is
    /// new. It costs a flood, and spares following each of the many chains that lead to one
    /// cluster.
    bool look_ahead(Step& step) {
        find_beam(step.source, step.pass, step.beam);
        exits_.flood(step.exit->cluster, flooded_, pending_, [&](const Exit& next) {
            if (!step.might.has(next.cluster)) return false;
            --work_left_;
            return next.may_touch(step.beam) && next.may_follow(*step.exit) &&
                   next.may_follow(*first_);
        });
        return step.might.take_common(step.might, flooded_, sight_.sees);
    }

    void follow(size_t depth) {
        if (steps_.size() == depth + 1) steps_.push_back({nullptr, {}, {}, possible_});
        Step& step = steps_[depth];
        Step& next = steps_[depth + 1];
        const uint32_t cluster = step.exit->cluster;
        for (ClusterSet* set : {&sight_.reached, &sight_.sees, &through_first_}) set->add(cluster);
        if (!step.might.take_common(step.might, step.might, sight_.sees) ||
            (depth > 0 && !look_ahead(step)))
            return through_first_.add(step.might);
        on_chain_[cluster] = true;
        for (const uint32_t number : exits_.by_cluster[cluster]) {
            next.exit = &exits_.all[number];
            if (!step.might.has(next.exit->cluster) || on_chain_[next.exit->cluster]) continue;
            if (!next.might.take_common(step.might, next.exit->sees, sight_.sees)) {
                through_first_.add(next.might);
            } else if (!narrow(step, next, depth == 0)) {
                continue;
            } else if (work_left_ > 0) {
                follow(depth + 1);
            } else {
                look_ahead(next);
                through_first_.add(next.might);
                sight_.sees.add(next.might);
            }
        }
        on_chain_[cluster] = false;
    }

    const Exits& exits_;
    int64_t work_;
    const ClusterSet& possible_;
    Sight sight_;
    const Exit* first_ = nullptr;
    ClusterSet through_first_ = possible_;
    int64_t work_left_ = 0;  ///< in tests of an exit
    std::vector<bool> on_chain_;
    ClusterSet flooded_ = possible_;
    std::vector<uint32_t> pending_;
    std::deque<Step> steps_;

    std::vector<ExactPlane> backwards_;
};

/// The clusters whose sets hold `cluster`: those that see it.
ClusterSet seeing(std::span<const ClusterSet> sets, uint32_t cluster) {
    ClusterSet found(sets.size());
    for (uint32_t other = 0; other < sets.size(); ++other) {
        if (sets[other].has(cluster)) found.add(other);
    }
    return found;
}

/// Sight is mutual, so a search starts from what earlier ones found, and the simplest go first.
/// They go in fixed rounds, within which none uses another's result: the order that threads finish
/// in cannot matter.
void search_all(Exits& exits, std::vector<ClusterSet>& sees, const Progress& progress) {
    const uint32_t clusters = size_of(sees);
    std::vector<std::pair<size_t, uint32_t>> order;
    order.reserve(clusters);
    for (const ClusterSet& rough : sees) order.emplace_back(rough.count(), size_of(order));
    std::ranges::sort(order);
    std::vector<ClusterSet> reached(clusters, ClusterSet(clusters));
    const size_t round = std::max<size_t>(16, clusters / 64);
    StageMeter meter(progress, "vis", clusters);
    int64_t work = kWorkAnExit;
    for (size_t first = 0; first < clusters; first += round) {
        std::vector<Sight> found(std::min(round, clusters - first));
        parallel_for(
            found.size(),
            [&](size_t i) {
                const uint32_t cluster = order[first + i].second;
                ClusterSet known = seeing(reached, cluster);
                known.add(cluster);
                const ClusterSet possible = seeing(sees, cluster);
                found[i] = SightSearch(exits, std::move(known), possible, work).from(cluster);
                meter.step();
            },
            Grain::Turns);
        size_t rough = 0;
        size_t fine = 0;
        for (size_t i = 0; i < found.size(); ++i) {
            const uint32_t cluster = order[first + i].second;
            rough += sees[cluster].count();
            fine += found[i].sees.count();
            sees[cluster] = std::move(found[i].sees);
            reached[cluster] = std::move(found[i].reached);
            for (size_t exit = 0; exit < found[i].by_exit.size(); ++exit)
                exits.all[exits.by_cluster[cluster][exit]].sees = std::move(found[i].by_exit[exit]);
        }
        work = 3 * fine > 2 * rough ? kWorkInTheOpen : kWorkAnExit;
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

    std::vector<ClusterSet> one_way(graph.clusters, ClusterSet(graph.clusters));
    for (uint32_t cluster = 0; cluster < graph.clusters; ++cluster) {
        one_way[cluster].add(cluster);
        for (const uint32_t exit : exits.by_cluster[cluster])
            one_way[cluster].add(exits.all[exit].sees);
    }

    if (!is_draft) search_all(exits, one_way, progress);
    // Each search errs only by seeing too much, so what either of two clusters cannot see is
    // hidden.
    std::vector<ClusterSet> both_ways(graph.clusters, ClusterSet(graph.clusters));
    parallel_for(graph.clusters, [&](uint32_t cluster) {
        both_ways[cluster].take_common(one_way[cluster], seeing(one_way, cluster),
                                       one_way[cluster]);
    });
    return both_ways;
}

}  // namespace leafcast::compiler
