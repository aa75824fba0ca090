#include "map_meshes.h"

#include <numeric>

#include "leafcast/base/text.h"
#include "leafcast/inspect/cells.h"
#include "leafcast/runtime/draw/capacities.h"
#include "leafcast/runtime/draw/decals.h"
#include "leafcast/runtime/draw/draw_states.h"
#include "leafcast/runtime/draw/water.h"

namespace leafcast::godot {
namespace {

/// A region costs a draw call for each of its textures, which is far dearer than triangles.
constexpr size_t kSurfacesARegion = 4000;

using Regions = std::vector<std::vector<uint32_t>>;

/// Returns the surfaces below a node that are in no region yet.
std::vector<uint32_t> gather_regions(const Level& level, Child child, Regions& regions) {
    if (is_leaf(child)) return {};
    const Node& node = level.nodes[node_of(child)];
    std::vector<uint32_t> larger = gather_regions(level, node.children[0], regions);
    std::vector<uint32_t> smaller = gather_regions(level, node.children[1], regions);
    if (larger.size() < smaller.size()) std::swap(larger, smaller);
    if (larger.size() + smaller.size() > kSurfacesARegion)
        regions.push_back(std::exchange(larger, {}));
    larger.insert(larger.end(), smaller.begin(), smaller.end());
    level.for_each_surface_on(node, [&](uint32_t surface) { larger.push_back(surface); });
    return larger;
}

std::vector<int32_t> in_order(std::vector<int32_t> leaves) {
    std::ranges::sort(leaves);
    leaves.erase(std::unique(leaves.begin(), leaves.end()), leaves.end());
    return leaves;
}

}  // namespace

float light_gain_of(const Frame& frame, const DrawState& draw_state) {
    return draw_state.lit ? frame.look->gain : 0;
}

float scroll_speed_of(const BrushEntity& brush, const Material& material) {
    return material.kind == MaterialKind::Scroll ? -brush.scroll_speed / material.stated_width : 0;
}

Variant MapMeshes::material_of(const BrushEntity& brush, const Group& group) const {
    if (group.draw_state.is_sky()) return materials_.of_sky();
    const Material& material = level_.material_of(group.first_surface);
    const Rules& rules = level_.settings->rules;
    DrawState draw_state = group.draw_state;
    Materials::Extras extras;
    // An entity shows over the world where they share a plane, and a decal over both.
    extras.with("depth_slot", group.is_decal                      ? 4.0F
                              : brush.model == 0                  ? 0.0F
                              : draw_state.blend == Blend::Opaque ? 1.0F
                                                                  : 2.0F);
    if (draw_state.lit || group.changes)
        light_.add_to(extras.with("overbright", overbright_)
                          .with("light_gain", light_gain_of(frame_, draw_state)));
    if (group.changes) extras.key.push_back(static_cast<float>(material.texture));
    if (material.kind == MaterialKind::Scroll)
        extras.with("scroll_speed", scroll_speed_of(brush, material));
    if (material.kind == MaterialKind::Water) {
        extras.with("wave_amplitude", rules.water_sway)
            .with("wave_frequency", rules.water_frequency)
            .with("sways_by_pixel", has_finer_water(level_) ? 1 : 0)
            .with("swell", brush.wave_height)
            .with("water_alpha", static_cast<float>(std::exchange(draw_state.amount, 255)) / 255);
    }
    // An animated material is not shared with a brush that may show the other cycle of textures.
    if (material.cycles[0].count > 0 && !group.is_decal)
        extras.key.push_back(material.cycles[0].first == material.cycles[1].first
                                 ? 0
                                 : static_cast<float>(brush.entity));
    // A decal is drawn after its wall: before all that is translucent, unless its wall is.
    const int priority = !group.is_decal ? 0 : is_translucent(brush.appearance.blend) ? 1 : -1;
    extras.key.push_back(static_cast<float>(priority));
    const Variant& made = materials_.of("world", draw_state, extras);
    if (group.changes && draw_state.texture == kNone)
        materials_.give_texture(made, material.texture);
    return made.set("render_priority", priority);
}

void MapMeshes::add_polygon(Group& group, uint32_t surface, std::span<const vec3> points,
                            const Projection& texture) const {
    SurfaceArrays& arrays = group.arrays;
    const auto first = static_cast<int32_t>(arrays.points.size());
    const vec3 normal = space_.direction(level_.plane_of(level_.surfaces[surface]).normal);
    light_.add_places(surface, points, arrays.light_places);
    for (const vec3 point : points) {
        arrays.points.push_back(space_.point(point));
        arrays.places.push_back(texture.at(point));
    }
    arrays.normals.resize(arrays.points.size(),
                          dot(normal, normal) > 0 ? normalize(normal) : vec3(0, 1, 0));
    if ((group.draw_state.lit || group.changes) && light_.is_by_shader())
        arrays.colors.resize(arrays.points.size(), light_.styles_of(surface));
    for (int32_t i = 2; i < std::ssize(points); ++i) {
        arrays.indices.insert(arrays.indices.end(), {first, first + i - 1, first + i});
        if (level_.surfaces[surface].two_sided)
            arrays.indices.insert(arrays.indices.end(), {first, first + i, first + i - 1});
    }
}

DrawState MapMeshes::draw_state_of(uint32_t brush, uint32_t surface) const {
    return batch_of(frame_, brush, frame_.brushes[brush].appearance.amount, surface).draw_state;
}

void MapMeshes::add_face(Group& group, uint32_t surface, std::span<const vec3> points) const {
    const Projection& texture = level_.mappings[level_.surfaces[surface].mapping].texture;
    if (level_.material_of(surface).kind != MaterialKind::Water || has_finer_water(level_))
        return add_polygon(group, surface, points, texture);
    // Half-Life's water is warped at its vertices, so it is cut into a grid.
    for (const std::vector<vec3>& piece : cut_by_grid(points, level_.settings->rules.water_grid))
        add_polygon(group, surface, piece, texture);
}

void MapMeshes::add_decal(Group& group, const DecalPiece& piece) const {
    std::array<vec3, kOutlineRoom> room;
    add_polygon(group, piece.surface, outline_of(level_, piece, room),
                projection_of(level_, piece));
}

MapMeshes::Groups MapMeshes::groups_of(uint32_t brush, std::span<const uint32_t> surfaces,
                                       bool changes) const {
    Groups groups;
    const auto group_for = [&](const DrawState& draw_state, uint32_t surface,
                               bool is_decal) -> Group& {
        const uint32_t texture = draw_state.blend == Blend::Tint
                                     ? level_.material_of(surface).texture
                                     : draw_state.texture;
        const bool is_lit = draw_state.lit || (changes && level_.surfaces[surface].lit);
        Group& group = groups
                           .try_emplace({texture, is_lit, is_decal},
                                        Group{draw_state, surface, is_decal, changes, {}, {}})
                           .first->second;
        group.surfaces.push_back(surface);
        return group;
    };
    std::array<vec3, kOutlineRoom> room;
    for (const uint32_t surface : surfaces) {
        const std::span<const vec3> points = level_.points_of(surface, room);
        if (points.empty()) continue;
        const DrawState draw_state = draw_state_of(brush, surface);
        add_face(group_for(draw_state, surface, false), surface, points);
        for (auto decal =
                 std::ranges::lower_bound(level_.decals, surface, {}, &DecalPiece::surface);
             decal != level_.decals.end() && decal->surface == surface; ++decal) {
            if (decal->brush == brush)
                add_decal(group_for(decal_draw_state(*decal, draw_state), surface, true), *decal);
        }
    }
    std::erase_if(groups, [](const auto& entry) { return entry.second.arrays.indices.empty(); });
    return groups;
}

Variant MapMeshes::add_instance(const BrushEntity& brush, const Group& group,
                                const Variant& parent) {
    const Material& material = level_.material_of(group.first_surface);
    const Variant mesh = make("ArrayMesh");
    group.arrays.add_to(mesh);
    mesh.call("surface_set_material", 0, material_of(brush, group));
    Variant instance =
        add_node(parent, "MeshInstance3D",
                 materials_.name_of(group.is_decal ? group.draw_state.texture : material.texture));
    instance.set("mesh", mesh).set("layers", kMapRenderLayer);
    if (group.changes) instance.call("set_meta", "bsp_surface", group.first_surface);
    if (group.is_decal) instance.call("set_meta", "is_decal", true);
    if (group.draw_state.is_sky())
        instance.set("cast_shadow", kCastsNoShadow).call("set_meta", "is_sky_surface", true);
    if (material.kind == MaterialKind::Water)
        instance.set("extra_cull_margin", kHighestWave * std::abs(brush.wave_height) * space_.scale)
            .call("set_meta", "is_water_surface", true);
    if (group.is_decal || group.draw_state.texture == kNone || material.cycles[0].count == 0)
        return instance;

    for (const bool other : {false, true}) {
        const Range cycle = material.cycles[other != brush.toggled ? 1 : 0];
        const Variant frames = array_of();
        for (const uint32_t frame : level_.frames.subspan(cycle.first, cycle.count))
            frames.call("append", materials_.texture(frame));
        instance.call("set_meta", other ? "tex_anim_alternates" : "tex_anim_frames", frames);
    }
    return instance;
}

void MapMeshes::add_world(const Variant& worldspawn) {
    std::vector<std::vector<int32_t>> leaves_of(level_.surface_count());
    for (uint32_t leaf = 1; leaf <= level_.settings->vis_leaves; ++leaf) {
        for (const uint32_t surface : level_.surfaces_in(leaf))
            leaves_of[surface].push_back(static_cast<int32_t>(leaf));
    }
    Regions regions;
    regions.push_back(gather_regions(level_, level_.brush_models[0].root, regions));
    for (size_t i = 0; i < regions.size(); ++i) {
        // As in the games, a face that no leaf lists is never seen.
        std::erase_if(regions[i], [&](uint32_t surface) { return leaves_of[surface].empty(); });
        const Variant region = add_node(worldspawn, "Node3D", formatted("spatial_{}", i));
        std::vector<int32_t> all;
        for (const auto& [key, group] : groups_of(0, regions[i], false)) {
            std::vector<int32_t> leaves;
            for (const uint32_t surface : group.surfaces)
                leaves.insert(leaves.end(), leaves_of[surface].begin(), leaves_of[surface].end());
            all.insert(all.end(), leaves.begin(), leaves.end());
            add_instance(frame_.brushes[0], group, region)
                .call("set_meta", "pvs_leaves", in_order(std::move(leaves)));
        }
        region.call("set_meta", "pvs_leaves", in_order(std::move(all)));
    }
}

void MapMeshes::add_brush(uint32_t brush, const Variant& parent, bool changes) {
    const Range range = level_.brush_models[frame_.brushes[brush].model].surfaces;
    std::vector<uint32_t> surfaces(range.count);
    std::iota(surfaces.begin(), surfaces.end(), range.first);
    const BrushEntity& own = frame_.brushes[brush];
    for (const auto& [key, group] : groups_of(brush, surfaces, changes))
        add_instance(own, group, parent).set("visible", own.visible && shows(own.appearance));
}

void MapMeshes::add_waiting_decal(uint32_t texture, vec3 origin, std::span<const Variant> parents) {
    std::array<DecalPiece, kPiecesADecal> room;
    const std::span<const DecalPiece> pieces =
        place_decal(level_, frame_.brushes, texture, origin, room);
    if (pieces.empty() || parents[pieces[0].brush].is_nil()) return;
    const DecalPiece& first = pieces[0];
    Group group{decal_draw_state(first, draw_state_of(first.brush, first.surface)),
                first.surface,
                true,
                false,
                {},
                {}};
    for (const DecalPiece& piece : pieces) add_decal(group, piece);
    if (group.arrays.indices.empty()) return;
    add_instance(frame_.brushes[first.brush], group, parents[first.brush])
        .set("visible", false)
        .call("set_meta", "waits_at", first.origin);
}

}  // namespace leafcast::godot
