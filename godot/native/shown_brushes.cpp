#include "shown_brushes.h"

#include "leafcast/runtime/draw/draw_states.h"
#include "map_meshes.h"
#include "same_bytes.h"

namespace leafcast::godot {

ShownBrushes::ShownBrushes(const MapScene& map, const Level& level) : map_(map) {
    for (const BrushEntity& brush : level.brushes)
        shown_.push_back({brush, brush.appearance.blend == Blend::Opaque
                                     ? uint8_t{255}
                                     : brush.appearance.amount});
    for (const Rotor& rotor : level.game_entities.rotors) {
        const Variant node = map.entity(level.game_entities.all[rotor.owner].number);
        if (!node.is_nil()) paused_.pause(child_of(node, "Spinner"));
    }
    // The map may have been turned since it was imported.
    for (const BrushEntity& brush : level.brushes) {
        if (brush.conveyor_velocity != vec3(0) && !map.entity(brush.entity).is_nil())
            set_collision(map.entity(brush.entity), brush);
    }
}

void ShownBrushes::follow(const Frame& frame, bool all) {
    for (uint32_t i = kWorld + 1; i < shown_.size(); ++i) {
        const BrushEntity& brush = frame.brushes[i];
        const uint8_t amount = frame.amount_of(brush, brush.placement.origin);
        if (all || amount != shown_[i].amount || !same_bytes(brush, shown_[i].brush))
            follow(frame, i, amount, all);
    }
}

void ShownBrushes::follow(const Frame& frame, uint32_t index, uint8_t amount, bool all) {
    const BrushEntity& now = frame.brushes[index];
    const BrushEntity was = std::exchange(shown_[index].brush, now);
    const bool restyles = std::exchange(shown_[index].amount, amount) != amount ||
                          !same_bytes(now.appearance, was.appearance) ||
                          now.scroll_speed != was.scroll_speed;
    const Variant node = map_.entity(now.entity);
    if (node.is_nil()) return;
    if (all || !same_bytes(now.placement, was.placement))
        node.set("transform", map_.space().transform(now.placement));
    if (all || now.blocks != was.blocks || now.conveyor_velocity != was.conveyor_velocity)
        set_collision(node, now);
    const bool was_shared =
        !std::exchange(shown_[index].is_restyled, shown_[index].is_restyled || restyles);
    if (all || restyles || now.visible != was.visible) paint(node, frame, index, all || restyles);
    // A new material must be given its frames too.
    if (!all && now.toggled == was.toggled && !(restyles && was_shared)) return;
    if (const Variant textures = child_of(map_.root(), "TextureAnimationPlayer");
        !textures.is_nil())
        textures.call("use_alternates", node, now.toggled != frame.level->brushes[index].toggled);
}

void ShownBrushes::set_collision(const Variant& node, const BrushEntity& brush) const {
    std::vector<Variant> bodies = nodes_below(node, "AnimatableBody3D");
    bodies.push_back(node);
    for (const Variant& body : bodies) {
        if (!body.ask("has_meta", "bsp_model")) continue;
        body.set("constant_linear_velocity", map_.placing().way(brush.conveyor_velocity));
        if (const auto layers = body["collision_layer"].as<uint32_t>(); layers != 0)
            body.call("set_meta", "solid_layers", layers);
        body.set("collision_layer", brush.blocks
                                        ? body.call("get_meta", "solid_layers", uint32_t{kSolid})
                                        : Variant(0));
    }
}

void ShownBrushes::paint(const Variant& node, const Frame& frame, uint32_t index, bool restyles) {
    Shown& shown = shown_[index];
    if (!shown.parts) {
        shown.parts.emplace();
        const Variant body = child_of(node, "Body");
        for (const Variant& mesh : items_of((body.is_nil() ? node : body).call("get_children"))) {
            if (mesh.ask("is_class", "MeshInstance3D") && !mesh.ask("has_meta", "waits_at"))
                shown.parts->push_back({Weak(mesh),
                                        mesh.call("get_meta", "bsp_surface", kNone).as<uint32_t>(),
                                        mesh.ask("has_meta", "is_decal")});
        }
    }
    for (Part& part : *shown.parts) {
        const Variant mesh = part.mesh.get();
        if (mesh.is_nil()) continue;
        mesh.set("visible", shown.brush.visible && shown.amount > 0);
        if (!restyles || part.surface >= frame.level->surface_count()) continue;
        const DrawState wall = batch_of(frame, index, shown.amount, part.surface).draw_state;
        if (wall.is_sky()) continue;
        if (part.material.is_nil())
            part.material =
                load("runtime/texture_animation_player.gd").call("own_material_of", mesh);
        if (part.material.is_nil()) continue;
        const DrawState draw_state =
            part.is_decal
                ? decal_draw_state(
                      {.surface = part.surface, .brush = index, .texture = 0, .origin = {}}, wall)
                : wall;
        restyle(part.material, "world", draw_state);
        set_parameter(part.material, "water_alpha", 1.0);
        set_parameter(part.material, "light_gain", light_gain_of(frame, draw_state));
        set_parameter(part.material, "scroll_speed",
                      scroll_speed_of(shown.brush, frame.level->material_of(part.surface)));
    }
}

}  // namespace leafcast::godot
