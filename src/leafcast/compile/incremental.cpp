#include "leafcast/compile/incremental.h"

#include "leafcast/compile/clip_hulls.h"
#include "leafcast/compile/hulls.h"
#include "leafcast/compile/tool_textures.h"
#include "leafcast/formats/bsp_writer.h"

namespace leafcast::compiler {
namespace {

std::string sum_without_entities(Bytes file) {
    Digest digest;
    digest.add_all(with_entities(file, {}).value_or(Buffer()));
    return digest.sum();
}

/// Turns one of the world's hulls, as a map stores it, back into a Space.
class StoredHull {
public:
    StoredHull(const Bsp& bsp, Hull hull) : bsp_(bsp), is_drawn_(hull == Hull::Point) {}

    Space space_of(Child root) && {
        tree_.root = copy(root);
        Space space(std::move(tree_), bsp_.models[0].bounds.grown(128));
        for (size_t i = 0; i < brush_contents_.size(); ++i)
            space.cells[i].contents = brush_contents_[i];
        return space;
    }

private:
    Child copy(Child child) {
        // Clip nodes of another compiler's may be shared, and would unfold without end.
        check_limit(tree_.nodes.size(), bsp_.nodes.size() + bsp_.clip_nodes.size(), "nodes");
        if (is_leaf(child)) {
            const Contents contents = is_drawn_ ? bsp_.leaves[leaf_of(child)].contents
                                                : static_cast<Contents>(leaf_of(child));
            brush_contents_.push_back(stops_rays(contents) ? BrushContents::Solid
                                                           : BrushContents::Air);
            tree_.leaves.emplace_back();
            return ~static_cast<Child>(brush_contents_.size() - 1);
        }
        const auto copy_node = [&](const auto& node) {
            const size_t index = tree_.nodes.size();
            const Plane& plane = bsp_.planes[node.plane];
            const double size = length(dvec3(plane.normal));
            tree_.nodes.push_back({{dvec3(plane.normal) / size, plane.distance / size}, {}});
            const std::array children{copy(node.children[0]), copy(node.children[1])};
            tree_.nodes[index].children = children;
            return static_cast<Child>(index);
        };
        return is_drawn_ ? copy_node(bsp_.nodes[node_of(child)])
                         : copy_node(bsp_.clip_nodes[node_of(child)]);
    }

    const Bsp& bsp_;
    bool is_drawn_;
    BspTree tree_;
    std::vector<BrushContents> brush_contents_;
};

/// Whether every seed is in the open or in a brush, and every open cell of any width is reached
/// from a seed, with no leak.
bool is_filled_from(const Space& space, std::span<const dvec3> seeds,
                    std::span<const Brush> brushes) {
    const BrushSet set(brushes);
    for (const dvec3& seed : seeds) {
        if (is_open(space.cell_at(seed).contents) != is_open(set.contents_at(seed))) return false;
    }
    const Space::Flood flood = space.flood(seeds, seals);
    const auto is_wide = [&](uint32_t portal) {
        return width_of(space.portals[portal].winding) > 0.1;
    };
    for (size_t i = 0; i < space.cells.size(); ++i) {
        const Cell& cell = space.cells[i];
        if (is_open(cell.contents) && !flood.reached[i] &&
            std::ranges::any_of(cell.portals, is_wide))
            return false;
    }
    return !flood.leak;
}

}  // namespace

Fingerprints Fingerprints::in(const Bsp& bsp, Bytes file) {
    if (bsp.entities.empty()) return {};
    const std::vector<std::string_view> sums = split(bsp.entities[0].text(kCompilersKey), " ");
    if (sums.size() != 4 || sums[3] != sum_without_entities(file)) return {};
    return {std::string(sums[0]), std::string(sums[1]), "", std::string(sums[2])};
}

void Fingerprints::put_in(Entity& worldspawn, Bytes file) const {
    worldspawn.set(kCompilersKey,
                   formatted("{} {} {} {}", shape, seeds, light, sum_without_entities(file)));
}

void add_shape(const Plan& plan, Digest& digest) {
    for (const std::string& name : plan.textures) digest.add(meaning_of(name, plan.game).is_hidden);
    for (const BspTexinfo& info : plan.texinfos)
        digest.add(info.texels, info.texture, info.special);
    for (const PlannedModel& model : plan.models) {
        digest.add(model.brushes.size(), model.stated_bounds.value_or(Box()));
        for (const Brush& brush : model.brushes) {
            digest.add(brush.sides.size(), brush.contents, brush.detail, brush.two_sided,
                       brush.hides_its_like, brush.in_hull, brush.clip_type);
            for (const auto& mover : brush.movers)
                digest.add_all(mover ? std::span(mover->corners) : std::span<const dvec3>());
            for (const BrushSide& side : brush.sides)
                digest.add(side.plane, side.finish, side.is_hint, side.is_bevel);
        }
    }
}

bool fills_alike(const Plan& plan, const Bsp& earlier) {
    // Only the brushes this near to a seed can hold it, in any hull.
    constexpr float kSeedsReach = 128;
    std::vector<Box> reaches;
    for (const Seed& seed : plan.seeds)
        reaches.push_back(Box{seed.origin, seed.origin}.grown(kSeedsReach));
    const BoxIndex index(reaches);
    std::vector<Brush> brushes;
    std::ranges::copy_if(
        plan.models[0].brushes, std::back_inserter(brushes), [&](const Brush& brush) {
            return brush.movers != Brush().movers || !index.touching(brush.bounds).empty();
        });
    const auto stored = [&](Hull hull) {
        const BspModel& world = earlier.models[0];
        return StoredHull(earlier, hull)
            .space_of(hull == Hull::Point ? world.root
                                          : world.hulls[static_cast<size_t>(hull) - 1]);
    };
    const Space drawn = stored(Hull::Point);
    const auto is_alike = [&](Hull hull, const Space& space) {
        return is_filled_from(space, seeds_in(hull, plan.seeds, drawn, plan.game),
                              brushes_in(hull, brushes, plan.game));
    };
    // In Half-Life, where a player may stand follows from where one may crawl.
    const Hull smallest = plan.game == Game::Quake ? Hull::Standing : Hull::Crouching;
    return is_alike(Hull::Point, drawn) && is_alike(smallest, stored(smallest)) &&
           is_alike(Hull::Large, stored(Hull::Large));
}

}  // namespace leafcast::compiler
