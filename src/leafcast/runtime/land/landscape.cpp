#include "leafcast/runtime/land/landscape.h"

#include <utility>

namespace leafcast {
namespace {

uint32_t most_items(const Land& land, bool actors_alone) {
    uint32_t most = 0;
    for (const DrawableTree& tree : land.trees) {
        if (!actors_alone || tree.kind == TreeKind::Actors) most = std::max(most, tree.items.count);
    }
    return most;
}

uint32_t seed_bytes(const Land& land) {
    uint32_t bytes = 0;
    for (const DrawableTree& tree : land.trees) bytes += TreeCuller::bytes_for(tree);
    return bytes;
}

}  // namespace

Landscape::Landscape(const Level& level, Arena& arena)
    : level_(level),
      culler_(arena, most_items(level.land, false)),
      pools_(level, arena),
      colors_(arena.take<Argb>(level.land.palette.size())),
      seeds_(arena.take<uint8_t>(seed_bytes(level.land))),
      actor_spheres_(arena.take<Sphere>(
          DrawableTree{{}, {0, most_items(level.land, true)}, 0}.sphere_count())) {}

size_t Landscape::bytes_needed(const Level& level) {
    Arena measure;
    const Landscape landscape(level, measure);
    return measure.used();
}

void Landscape::blend_palette(const Daylight& daylight) {
    const uint32_t moment = daylight.key << 16 | daylight.part;
    if (std::exchange(blended_for_, moment) == moment) return;
    const uint32_t key = daylight.key;
    const uint32_t next = daylight.next_key();
    const uint32_t part = daylight.part;
    Argb* out = colors_.data();
    for (const auto& entry : level_.land.palette) *out++ = mixed(entry[key], entry[next], part);
}

void Landscape::seed(const Level& map, const Visibility& visibility) {
    if (std::exchange(seeded_from_, visibility.leaf()) == visibility.leaf()) return;
    std::span<uint8_t> seeds = seeds_;
    for (const DrawableTree& tree : level_.land.trees) {
        if (tree.kind != TreeKind::Actors)
            TreeCuller::seed(map, visibility, tree, level_.land.spheres.subspan(tree.first_sphere),
                             seeds);
        seeds = seeds.subspan(TreeCuller::bytes_for(tree));
    }
}

void Landscape::sort_far_to_near(const View& view, std::span<LandMesh> meshes) const {
    std::ranges::sort(meshes, {}, [&](const LandMesh& mesh) {
        // A fragment's first and last points will do for its place.
        const vec3 ends = pools_.points[mesh.points.first].position +
                          pools_.points[mesh.points.end() - 1].position;
        return std::pair(-view.depth_of(ends * 0.5F), mesh.points.first);
    });
}

LandFrame Landscape::collect(Frame& frame, const Visibility& visibility, uint32_t slot) {
    const Land& land = level_.land;
    blend_palette(frame.daylight);
    const bool has_seeds = slot == 0 && !visibility.sees_all();
    if (has_seeds) seed(*frame.level, visibility);
    pools_.points.clear();
    pools_.meshes.clear();

    LandPainter painter(frame, level_, colors_, pools_);
    uint32_t solid = 0;
    std::span<const uint8_t> seeds = seeds_;
    for (const DrawableTree& tree : land.trees) {
        if (tree.kind == TreeKind::Actors) break;
        const bool is_backdrop = tree.kind == TreeKind::Backdrop;
        const SphereTest test(frame.view, is_backdrop ? 0 : frame.view_distance);
        const std::span<const Sphere> spheres = land.spheres.subspan(tree.first_sphere);
        for_each_bit(culler_.cull(tree, spheres, test, seeds.first(has_seeds ? seeds.size() : 0)),
                     [&](uint32_t i) {
                         tree.kind == TreeKind::Instances
                             ? painter.add_instance(tree.items.first + i, spheres[i])
                             : painter.add_fragment(tree.items.first + i, spheres[i], tree.kind);
                     });
        seeds = seeds.subspan(TreeCuller::bytes_for(tree));
        if (tree.kind != TreeKind::Translucent) solid = pools_.meshes.size();
    }
    frame.shortfall += std::exchange(pools_.shortfall, 0);
    const std::span<LandMesh> meshes = pools_.meshes.used();
    sort_far_to_near(frame.view, meshes.subspan(solid));
    return {&level_,     slot, meshes.first(solid), meshes.subspan(solid), pools_.points.used(),
            land.corners};
}

void Landscape::cull_actors(const Frame& frame, Actors& actors) {
    const Land& land = level_.land;
    const SphereTest test(frame.view, frame.view_distance);
    actors.in_view.clear();
    for (const DrawableTree& tree : land.trees) {
        if (tree.kind != TreeKind::Actors) continue;
        const auto order = land.actor_order.subspan(tree.items.first, tree.items.count);
        for (size_t i = 0; i < order.size(); ++i)
            actor_spheres_[i] = actors.sphere_of(level_, order[i]);
        tree.fit(actor_spheres_);
        for_each_bit(culler_.cull(tree, actor_spheres_, test),
                     [&](uint32_t i) { actors.in_view.add(order[i]); });
    }
}

}  // namespace leafcast
