#include "leafcast/compile/hulls.h"

#include "leafcast/base/diagnostics.h"
#include "leafcast/compile/clip_hulls.h"
#include "leafcast/compile/clusters.h"
#include "leafcast/compile/join.h"
#include "leafcast/core/limits.h"
#include "leafcast/system/parallel.h"

namespace leafcast::compiler {
namespace {

Space space_of(std::span<const Facet> facets, const Box& box) {
    BspTree tree = build_bsp(polygons_of(facets));
    if (tree.depth == limits::kTreeDepth)
        refuse(Code::OverLimit, "the tree would be over {} levels deep", limits::kTreeDepth);
    return {std::move(tree), box};
}

/// A first tree, of every facet, inside and out.
BuiltHull draft_of(std::span<const Brush> brushes, const BrushSet& set) {
    constexpr float kRoom = 24;
    Box box;
    for (const Brush& brush : brushes) box.add(brush.bounds);
    box = (box.empty() ? Box{vec3(0), vec3(0)} : box).grown(kRoom);

    std::vector<Facet> facets = joined_facets(set.carve());
    Space space = space_of(facets, box);
    space.survey([&](dvec3 point) { return Cell{set.contents_at(point)}; });
    return {std::move(space), std::move(facets), box};
}

/// Makes solid what no seed can reach, unless one can reach the outside.
void fill(BuiltHull& hull, std::span<const dvec3> seeds) {
    Space& space = hull.space;
    const Space::Flood inside = space.flood(seeds, seals);
    hull.leak = inside.leak;
    const Space::Flood seen = space.flood(seeds, is_opaque);
    hull.is_filled = !hull.leak && std::ranges::count(seen.reached, true) > 0;
    if (!hull.is_filled) return;
    for (size_t i = 0; i < space.cells.size(); ++i) {
        Cell& cell = space.cells[i];
        cell.is_sealed_off = !inside.reached[i];
        if (!seen.reached[i] && cell.contents != BrushContents::Sky)
            cell.contents = BrushContents::Solid;
    }
}

/// A second tree, of only the facets that still part one contents from another, is far smaller.
void rebuild(BuiltHull& hull) {
    const Space& draft = hull.space;
    std::vector<Facet> kept;
    for (Facet& facet : hull.facets) {
        const auto faces_any = [&](bool (*test)(const Cell&)) {
            return draft.faces_any(facet.winding, facet.plane.normal, test) ||
                   (facet.two_sided && draft.faces_any(facet.winding, -facet.plane.normal, test));
        };
        if (!faces_any([](const Cell& cell) { return !is_opaque(cell.contents); })) {
            facet.finish = {};
            const bool bounds_a_cell = facet.detail_level == 0 && faces_any([](const Cell& cell) {
                                           return !cell.is_sealed_off;
                                       });
            const bool bounds_sky =
                facet.contents == BrushContents::Sky ||
                faces_any([](const Cell& cell) { return cell.contents == BrushContents::Sky; });
            if (!bounds_a_cell && !bounds_sky) continue;
            if (!bounds_a_cell) facet.detail_level = std::max<uint8_t>(facet.detail_level, 1);
        }
        kept.push_back(std::move(facet));
    }
    hull.facets = joined_facets(std::move(kept));
    Space space = space_of(hull.facets, hull.box);
    space.survey([&](dvec3 point) {
        const Cell& cell = draft.cell_at(point);
        return Cell{cell.contents, cell.is_sealed_off};
    });
    hull.space = std::move(space);
}

/// A player who has crawled somewhere can stand up there, so those places count as reached.
void add_crawled_seeds(const Space& standing, const Space& crouching, std::vector<dvec3>& seeds) {
    for (const Cell& cell : standing.cells) {
        if (!is_open(cell.contents)) continue;
        dvec3 middle(0);
        for (const uint32_t portal : cell.portals)
            middle += center_of(standing.portals[portal].winding);
        middle /= static_cast<double>(cell.portals.size());
        if (is_open(crouching.cell_at(middle).contents)) seeds.push_back(middle);
    }
}

}  // namespace

std::vector<BspPolygon> polygons_of(std::span<const Facet> facets) {
    std::vector<BspPolygon> polygons;
    for (const Facet& facet : facets) {
        polygons.push_back({facet.winding, facet.plane, static_cast<uint32_t>(polygons.size()),
                            facet.detail_level});
    }
    return polygons;
}

std::vector<Brush> brushes_in(Hull hull, std::span<const Brush> brushes, Game game) {
    const Mover box(box_of(hull, game));
    std::vector<Brush> found;
    for (const Brush& brush : brushes) {
        if (!brush.in_hull[static_cast<size_t>(hull)]) continue;
        if (hull == Hull::Point) {
            found.push_back(brush);
        } else if (!is_open(brush.contents)) {
            const auto& own = brush.movers[static_cast<size_t>(hull) - 1];
            found.push_back(grown(brush, own ? *own : box));
        }
    }
    return found;
}

std::vector<dvec3> seeds_in(Hull hull, std::span<const Seed> seeds, const Space& drawn, Game game) {
    // Uneven, so that a seed on a wall is surely on one side of it, whatever its slant.
    constexpr dvec3 kNudge(0.053, 0.089, 0.125);
    std::vector<dvec3> found;
    // One that is outside, as by rising through a roof, would seem a leak.
    const auto add_if_inside = [&](dvec3 place) {
        if (is_open(drawn.cell_at(place).contents)) found.push_back(place);
    };
    for (const Seed& seed : seeds) {
        if (hull == Hull::Point) {
            found.push_back(seed.origin + kNudge);  // so that a floor's are in the room
            continue;
        }
        // On the grid, many are right at a wall of the hull.
        for (int corner = 0; corner < 8; ++corner)
            add_if_inside(seed.origin +
                          kNudge * dvec3(glm::ivec3(corner, corner / 2, corner / 4) % 2 * 2 - 1));
        // Monsters and teleports' ends have their origins at their feet.
        if (hull != Hull::Large || seed.is_monster)
            add_if_inside(seed.origin + kNudge - dvec3(0, 0, box_of(hull, game).min.z));
    }
    return found;
}

BuiltHulls build_hulls(std::span<const Brush> brushes, std::span<const Seed> seeds, Game game) {
    BuiltHulls hulls;
    const auto of = [&](Hull hull) -> std::optional<BuiltHull>& {
        return hulls[static_cast<size_t>(hull)];
    };
    const auto for_each_hull = [&](const auto& work) {
        parallel_for(
            game == Game::HalfLife ? kClipHulls + 1 : kClipHulls,
            [&](size_t hull) { work(static_cast<Hull>(hull)); }, Grain::Turns);
    };
    std::array<std::vector<Brush>, 1 + kClipHulls> grown_brushes;
    std::array<std::optional<BrushSet>, 1 + kClipHulls> sets;
    for_each_hull([&](Hull hull) {
        const auto i = static_cast<size_t>(hull);
        grown_brushes[i] = brushes_in(hull, brushes, game);
        of(hull) = draft_of(grown_brushes[i], sets[i].emplace(grown_brushes[i]));
    });

    fill(*of(Hull::Point), seeds_in(Hull::Point, seeds, of(Hull::Point)->space, game));
    for (const Hull hull : {Hull::Crouching, Hull::Large, Hull::Standing}) {
        if (!of(hull) || !of(Hull::Point)->is_filled) continue;
        std::vector<dvec3> own = seeds_in(hull, seeds, of(Hull::Point)->space, game);
        if (hull == Hull::Standing && of(Hull::Crouching) && of(Hull::Crouching)->is_filled)
            add_crawled_seeds(of(hull)->space, of(Hull::Crouching)->space, own);
        fill(*of(hull), own);
    }
    for_each_hull([&](Hull hull) {
        if (of(hull)->is_filled) rebuild(*of(hull));
        of(hull)->space.open_slivers([&](dvec3 point) {
            return is_open(sets[static_cast<size_t>(hull)]->contents_at(point, 0));
        });
    });
    if (of(Hull::Point)->is_filled)
        part_large_clusters(of(Hull::Point)->space, of(Hull::Point)->box);
    return hulls;
}

}  // namespace leafcast::compiler
