#include "leafcast/runtime/draw/collector.h"

#include "leafcast/runtime/draw/draw_states.h"
#include "leafcast/runtime/draw/water.h"
#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

/// Gives each batch after those `done` its run of `chains`, in which its surfaces keep their
/// front-to-back order.
void link_chains(const FramePools& pools, const Kept& done) {
    uint32_t first = done.surfaces;
    for (Batch& batch : pools.batches.used().subspan(done.batches)) {
        const uint32_t count = batch.surfaces.count;
        batch.surfaces = {first, 0};
        first += count;
    }
    for (const VisibleSurface& visible : pools.surfaces.used().subspan(done.surfaces)) {
        Range& run = pools.batches[visible.batch].surfaces;
        pools.chains[run.first + run.count++] = visible.surface;
    }
}

bool faces_eye(const Surface& surface, float eye_height) {
    const float height = surface.flipped ? -eye_height : eye_height;
    return height > kEdgeOnHeight || (surface.two_sided && height < -kEdgeOnHeight);
}

bool is_chained(const Material& material, const DrawState& draw_state) {
    return material.kind != MaterialKind::Water && !is_translucent(draw_state.blend);
}

}  // namespace

Collector::Collector(const Frame& frame, const Visibility& visibility, const Decals& decals,
                     std::optional<float> roof_cut, FramePools& pools)
    : frame_(frame),
      level_(*frame.level),
      visibility_(visibility),
      decals_(decals),
      roof_cut_(roof_cut),
      pools_(pools),
      frustum_(frame.view),
      tree_frustum_(frustum_.in_units_of(level_.settings->box_unit)),
      surfaces_(level_.surfaces.data()),
      mappings_(level_.mappings.data()),
      shortcuts_(pools.shortcuts.data()),
      batches_(pools.batches.used().data()),
      marked_(pools.marked),
      decaled_(decals.marked()) {}

void Collector::collect() {
    begin(kWorld);
    if (visibility_.sees(level_.brush_models[kWorld].root))
        walk_world(level_.brush_models[kWorld].root, Frustum::kAllSides);
    add_entities();
    link_chains(pools_, {});
}

void Collector::collect(Clusters& clusters) {
    begin(kWorld);
    pools_.budget.work.add(Job::PvsMark, clusters.follow(level_, visibility_));
    // Nearest first, since a frame that runs late gives up more and more. Each entry packs the top
    // 16 bits of a distance, which sort as the float does; the frustum's sides that cut the group;
    // and the group's index.
    Pool<uint32_t> in_view(clusters.room(), 0);
    for (uint32_t index = 0; index < clusters.groups().size(); ++index) {
        const Clusters::Cluster& group = clusters.groups()[index];
        Frustum::Sides sides = Frustum::kAllSides;
        if (!group.is_marked || frustum_.rejects(group.box, sides)) continue;
        const auto range = std::bit_cast<uint32_t>(group.box.distance_to(frame_.view.eye.origin));
        in_view.add((range & 0xffff0000) | sides << 12 | index);
    }
    std::ranges::sort(in_view.used());
    for (const uint32_t entry : in_view.used())
        add_group(clusters, entry & 0xfff, entry >> 12 & 15);
    add_entities();
    count_further_passes();
    link_chains(pools_, {});
}

void Collector::count_further_passes() {
    Workload& work = pools_.budget.work;
    for (const Batch& batch : pools_.batches.used()) {
        const DrawState& draw_state = batch.draw_state;
        if (draw_state.is_sky()) {
            work.set(Job::Clouds, level_.settings->sky.kind == SkyKind::Clouds ? 1 : 0);
        } else if (draw_state.texture != kNone &&
                   level_.textures[draw_state.texture].traits.fullbright) {
            work.add(Job::GlowingSurface, batch.surfaces.count);
        }
    }
}

void Collector::add_group(Clusters& clusters, uint32_t group, Frustum::Sides sides) {
    Workload& work = pools_.budget.work;
    const auto is_hidden = [&](Clusters::Cluster& cluster) {
        work.add(Job::Cluster);
        return visibility_.is_walled_off(level_, cluster.box, cluster.occluder);
    };
    if (is_hidden(clusters.groups()[group])) return;
    const float slope = pools_.reckoned().least_world_slope();
    for (uint32_t index = group * Clusters::kInAGroup; index < (group + 1) * Clusters::kInAGroup;
         ++index) {
        Clusters::Cluster& cluster = clusters.clusters()[index];
        Frustum::Sides own = sides;
        if (!cluster.is_marked || frustum_.rejects(cluster.box, own) || is_hidden(cluster))
            continue;
        const float range = slope == 0 ? 0 : cluster.box.distance_to(frame_.view.eye.origin);
        add_cluster(clusters, index, slope * slope * range * range * range);
    }
}

void Collector::add_cluster(const Clusters& clusters, uint32_t cluster, float least_bulk) {
    // Copies, and no call in the loop, so that all stays in registers.
    const uint32_t* shortcuts = shortcuts_;
    Batch* batches = batches_;
    const Bits decaled = decaled_;
    const std::span<VisibleSurface> room = pools_.surfaces.room();
    const uint32_t least_shortcut =
        room.size() < Clusters::kSurfacesEach ? UINT32_MAX : first_batch_;
    VisibleSurface* out = room.data();
    std::array<uint16_t, Clusters::kSurfacesEach> others;
    uint16_t* other = others.data();
    clusters.for_each_in(
        cluster, source_,
        least_bulk, [&](const Clusters::Member& member) __attribute__((always_inline)) {
            const uint32_t shortcut = shortcuts[member.shortcut_key];
            if (shortcut <= least_shortcut || decaled[member.surface]) [[unlikely]] {
                *other++ = member.surface;
            } else {
                ++batches[shortcut - 1].surfaces.count;
                *out++ = {member.surface, shortcut - 1};
            }
        });
    pools_.surfaces.resize(pools_.surfaces.size() + static_cast<size_t>(out - room.data()));
    for (const uint16_t surface : std::span(others.data(), other)) add_surface(surface);
}

void Collector::collect(KeptWorld& kept, uint32_t leaf) {
    begin(kWorld);
    if (kept.leaf != leaf) {
        kept.leaf = leaf;
        kept.leaves = 0;
        for (uint32_t i = 0; i <= level_.settings->vis_leaves; ++i) {
            if (!visibility_.sees(~static_cast<Child>(i))) continue;
            ++kept.leaves;
            for (const uint32_t surface : level_.surfaces_in(i)) pools_.marked.set(surface);
        }
        kept.lively.fill(false);
        keep_world(level_.brush_models[kWorld].root, kept);
        link_chains(pools_, {});
        kept.counts = {kept.counts.edition + 1, pools_.surfaces.size(), pools_.batches.size()};
    }
    pools_.leaves = kept.leaves;
    pools_.surfaces.resize(kept.counts.surfaces);
    pools_.batches.resize(kept.counts.batches);
    for (Batch& batch : pools_.batches.used())
        batch.draw_state = batch_of(pools_.chains[batch.surfaces.first]).draw_state;
    walk_lively(level_.brush_models[kWorld].root, Frustum::kAllSides, kept);
    add_entities();
    link_chains(pools_, kept.counts);
}

/// Chains the marked surfaces, whichever way they face. Returns whether the node is lively.
bool Collector::keep_world(Child child, KeptWorld& kept) {
    if (is_leaf(child) || !visibility_.sees(child)) return false;
    const Node& node = level_.nodes[node_of(child)];
    bool lively = keep_world(node.children[near_side(node)], kept);
    level_.for_each_surface_on(node, [&](uint32_t surface) {
        if (!pools_.marked[surface] || level_.corners_of(surface).empty()) return;
        const Batch batch = batch_of(surface);
        const bool chained = is_chained(level_.material_of(surface), batch.draw_state);
        if (chained) add_to_chain(surface, batch);
        lively |= !chained || decaled_[surface];
    });
    lively |= keep_world(node.children[1 - near_side(node)], kept);
    if (lively) kept.lively.set(node_of(child));
    return lively;
}

void Collector::walk_lively(Child child, Frustum::Sides sides, const KeptWorld& kept) {
    while (!is_leaf(child) && kept.lively[node_of(child)]) {
        const Node& node = level_.nodes[node_of(child)];
        if (rejects(node.box, sides)) return;
        walk_lively(node.children[near_side(node)], sides, kept);
        level_.for_each_surface_on(node, [&](uint32_t surface) {
            const Surface& record = level_.surfaces[surface];
            if (faces_eye(record, level_.height_over(record.plane, source_)) &&
                !level_.corners_of(surface).empty())
                add_unchained(surface, batch_of(surface));
        });
        child = node.children[1 - near_side(node)];
    }
}

size_t Collector::near_side(const Node& node) const {
    return level_.height_over(node.plane, source_) > 0 ? 0 : 1;
}

void Collector::add_entities() {
    for (uint32_t index = kWorld + 1; index < frame_.brushes.size(); ++index) {
        const BrushEntity& brush = frame_.brushes[index];
        if (!brush.visible) continue;
        if (!visibility_.sees(level_, &frustum_,
                              bounds_of(brush, level_.brush_models[brush.model].bounds),
                              pools_.pvs_caches[index]))
            continue;
        PvsCache& pvs_cache = pools_.pvs_caches[index];
        if (is_too_small(pvs_cache.box.center(), length(pvs_cache.box.size())) ||
            visibility_.is_walled_off(level_, pvs_cache.box, pvs_cache.occluder))
            continue;
        if (is_translucent(brush.appearance.blend)) {
            pools_.translucent_brushes.add(index);
        } else {
            add_brush(index);
        }
    }
    // Nearest first: that is the order that stands where no plane can tell, as between two panes
    // in one place.
    const auto distance_then_index = [&](uint32_t index) {
        return std::pair(frame_.view.depth_of(pools_.pvs_caches[index].box.center()), index);
    };
    std::ranges::sort(pools_.translucent_brushes.used(), {}, distance_then_index);
    for (const uint32_t index : pools_.translucent_brushes.used()) add_brush(index);
}

Box Collector::bounds_of(const BrushEntity& brush, const Box& part) {
    // The unit's margin finds the open leaf beside a brush that is flush with a wall.
    const float margin = 1 + kHighestWave * std::abs(brush.wave_height);
    return brush.placement.to_world(part).grown(margin);
}

void Collector::begin(uint32_t brush) {
    brush_ = brush;
    first_batch_ = pools_.batches.size();
    amount_ = frame_.amount_of(frame_.brushes[brush], frame_.brushes[brush].placement.origin);
    source_ = frame_.view.source(frame_.brushes[brush].placement);
}

bool Collector::rejects(const ShortBox& box, Frustum::Sides& sides) const {
    if (sides == 0) return false;
    const glm::ivec3 min(box.min[0], box.min[1], box.min[2]);
    const glm::ivec3 max(box.max[0], box.max[1], box.max[2]);
    return tree_frustum_.rejects(min + max, max - min, sides);
}

/// Whether the budget leaves out a brush entity or a decal of that size. `middle` is in world
/// space.
bool Collector::is_too_small(vec3 middle, float size) const {
    if (!pools_.budget.is_on) return false;
    const FrameBudget& budget = pools_.reckoned();
    return size < std::max(budget.least_brush_slope(), budget.least_world_slope()) *
                      distance(middle, frame_.view.eye.origin);
}

bool Collector::is_walled_off(const Node& node, OccluderCache& occluder) const {
    return visibility_.is_walled_off(level_, level_.box(node.box), occluder);
}

bool Collector::is_water_walled_off(uint32_t surface) const {
    return visibility_.is_walled_off(
        level_, bounds_of(frame_.brushes[brush_], box_of_surface(level_, surface)),
        pools_.water_occluders[surface % pools_.water_occluders.size()]);
}

void Collector::mark_leaf(uint32_t leaf, Frustum::Sides sides) {
    if (rejects(level_.leaves[leaf].box, sides)) return;
    Bits marked = marked_;  // a local copy need not be reloaded after each byte is written
    for (const uint32_t surface : level_.surfaces_in(leaf)) marked.set(surface);
    ++pools_.leaves;
}

// Leaves mark surfaces and nodes draw them. A surface that faces the eye borders a leaf on the
// node's near side, so it is marked by the time that the node's turn comes.
void Collector::walk_world(Child child, Frustum::Sides sides) {
    while (!is_leaf(child)) {
        const Node& node = level_.nodes[node_of(child)];
        if (rejects(node.box, sides)) return;
        if (OccluderCache* occluder = pools_.occluders.of(node_of(child));
            occluder && is_walled_off(node, *occluder))
            return;
        const float height = level_.height_over(node.plane, source_);
        const Child near = node.children[height > 0 ? 0 : 1];
        if (visibility_.sees(near)) {
            is_leaf(near) ? mark_leaf(leaf_of(near), sides) : walk_world(near, sides);
        }
        if (node.first_surface != kNone) add_marked(node, height);
        child = node.children[height > 0 ? 1 : 0];
        if (!visibility_.sees(child)) return;
    }
    mark_leaf(leaf_of(child), sides);
}

void Collector::walk_brush(Child child) {
    while (!is_leaf(child)) {
        const Node& node = level_.nodes[node_of(child)];
        const size_t near = near_side(node);
        walk_brush(node.children[near]);
        if (node.first_surface != kNone) add_marked(node, level_.height_over(node.plane, source_));
        child = node.children[1 - near];
    }
}

void Collector::add_brush(uint32_t brush) {
    begin(brush);
    if (amount_ == 0) return;
    pools_.budget.work.add(Job::Brush);
    const BrushModel& model = level_.brush_models[frame_.brushes[brush].model];
    const bool in_order = model.blends || is_translucent(frame_.brushes[brush].appearance.blend);
    if (in_order) {
        for (uint32_t i = model.surfaces.first; i < model.surfaces.end(); ++i) pools_.marked.set(i);
        walk_brush(model.root);
    }
    // Map editors add faces without telling the tree, and the games draw those too.
    const vec4 source = source_;
    const PackedPlane* planes = level_.planes.data();
    const vec3* normals = level_.normals.data();
    const Surface* record = surfaces_ + model.surfaces.first;
    for (uint32_t i = model.surfaces.first, end = model.surfaces.end(); i < end; ++i, ++record) {
        if (in_order && !pools_.marked.take(i)) continue;
        const PackedPlane& plane = planes[record->plane];
        add_if_facing(i, *record,
                      dot_add(normals[plane.normal], source, -plane.distance * source.w));
    }
}

inline void Collector::add_marked(const Node& node, float eye_height) {
    Bits marked = marked_;
    uint32_t surface = node.first_surface;
    for (const Surface* record = surfaces_ + surface;; ++surface, ++record) {
        if (marked.take(surface)) {
            add_if_facing(surface, *record,
                          record->plane == node.plane ? eye_height
                                                      : level_.height_over(record->plane, source_));
        }
        if (record->last_on_node) return;
    }
}

/// A hidden surface has no corners.
void Collector::add_if_facing(uint32_t surface, const Surface& record, float eye_height) {
    if (faces_eye(record, eye_height) && (&record + 1)->first_corner != record.first_corner)
        add_facing(surface, record);
}

/// Nearly every surface joins the batch that the last of its material did.
void Collector::add_facing(uint32_t surface, const Surface& record) {
    const uint32_t shortcut = shortcuts_[FramePools::shortcut_key(mappings_, record)];
    if (shortcut <= first_batch_ || decaled_[surface] || pools_.surfaces.is_full()) [[unlikely]]
        return add_surface(surface);
    ++batches_[shortcut - 1].surfaces.count;
    pools_.surfaces.add({surface, shortcut - 1});
}

/// Wholly above the cut, with open space at the cut's height under its middle or near a corner.
bool Collector::is_roof(uint32_t surface, float cut) const {
    const std::span<const uint32_t> corners = level_.corners_of(surface);
    const auto point_of = [&](uint32_t corner) {
        return frame_.brushes[brush_].placement.to_world(level_.vertices[corner]);
    };
    const auto is_open_under = [&](vec3 point) {
        return contents_at(level_, {point.x, point.y, cut}) == Contents::Empty;
    };
    vec3 middle(0);
    for (const uint32_t corner : corners) {
        if (point_of(corner).z <= cut) return false;
        middle += point_of(corner) / static_cast<float>(corners.size());
    }
    return is_open_under(middle) || std::ranges::any_of(corners, [&](uint32_t corner) {
               return is_open_under(mix(point_of(corner), middle, 0.25F));
           });
}

void Collector::add_surface(uint32_t surface) {
    const Material& material = level_.material_of(surface);
    if (material.kind == MaterialKind::Sky && frame_.view.parallel) return;
    if (roof_cut_ && is_roof(surface, *roof_cut_)) return;
    const Batch batch = batch_of(surface);
    if (add_unchained(surface, batch)) return;
    const uint32_t joined = add_to_chain(surface, batch);
    if (!roof_cut_)
        pools_.shortcuts[FramePools::shortcut_key(mappings_, surfaces_[surface])] = joined + 1;
}

Batch Collector::batch_of(uint32_t surface) const {
    return leafcast::batch_of(frame_, brush_, amount_, surface);
}

/// Adds a surface's decals, and the surface too if it is one that no chain can hold. Returns that.
bool Collector::add_unchained(uint32_t surface, const Batch& batch) {
    const Material& material = level_.material_of(surface);
    decals_.for_each_on(brush_, surface, [&](const DecalPiece& piece) { add_decal(piece, batch); });
    if (is_chained(material, batch.draw_state)) return false;
    if (material.kind == MaterialKind::Water) {
        if (is_water_walled_off(surface)) return true;
        const bool in_order = brush_ == kWorld && batch.draw_state.blend == Blend::Opaque;
        add_water(frame_, frustum_, frame_.facet_of(surface, batch),
                  in_order ? pools_.surfaces.size() : kNone, pools_,
                  is_translucent(batch.draw_state.blend) ? pools_.unsorted : pools_.solid);
    } else {
        add_polygon(surface, batch);
    }
    return true;
}

// The key is the texture now showing, so the faces of an animation fall into one run a frame.
uint32_t Collector::add_to_chain(uint32_t surface, const Batch& batch) {
    const uint32_t texture_key =
        batch.draw_state.texture == kNone ? 0 : batch.draw_state.texture + 1;
    uint32_t& open = pools_.open_chains[2 * texture_key + (batch.draw_state.lit ? 1 : 0)];
    const bool is_current = open >= first_batch_ && open < pools_.batches.size() &&
                            pools_.batches[open].draw_state == batch.draw_state;
    if (!pools_.surfaces.has_room() || (!is_current && !pools_.batches.has_room())) {
        ++pools_.shortfall;
        return kNone;
    }
    if (!is_current) open = pools_.batches.add(batch);
    ++pools_.batches[open].surfaces.count;
    pools_.surfaces.add({surface, open});
    return open;
}

void Collector::add_polygon(uint32_t surface, const Batch& batch) {
    std::array<vec3, limits::kFaceCorners> room;
    pools_.add_polygon(frame_.facet_of(surface, batch), level_.points_of(surface, room),
                       frame_.brushes[brush_].placement, pools_.unsorted);
}

void Collector::add_decal(const DecalPiece& piece, const Batch& wall) {
    const Transform& placement = frame_.brushes[brush_].placement;
    const Texture& texture = level_.textures[piece.texture];
    if (is_too_small(placement.to_world(piece.origin),
                     static_cast<float>(static_cast<int>(texture.width + texture.height)) / 2))
        return;
    pools_.budget.work.add(Job::Decal);
    Facet facet = frame_.facet_of(piece.surface, wall);
    std::array<vec3, kOutlineRoom> room;
    const auto [picture, outline] = decals_.shape_of(level_, piece, room);
    facet.texture = placement.to_world(picture);
    facet.draw_state = decal_draw_state(piece, wall.draw_state);
    if (facet.draw_state.shaded) facet.light = {vec4(0, 0, 0, 1), vec4(0)};
    pools_.add_polygon(facet, outline, placement,
                       is_translucent(wall.draw_state.blend) ? pools_.unsorted : pools_.sorted);
}

}  // namespace leafcast
