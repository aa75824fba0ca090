#include "map_bodies.h"

#include "leafcast/base/text.h"
#include "leafcast/core/limits.h"
#include "leafcast/inspect/clips.h"

namespace leafcast::godot {
namespace {

/// The `bsp_blocking` metadata that goldsrc-godot gives the sky's body.
constexpr int kBlocksAsSky = 1 << 6;

/// Adds a polygon's triangles, clockwise as seen from the side that `normal` is on, which is the
/// side on which Godot collides. It leaves out the collinear points that a compiler puts along an
/// edge, since Godot's cost is by the triangle.
void add_fan(std::vector<vec3>& triangles, std::span<const vec3> points, vec3 normal) {
    constexpr float kLeastTurn = 0.001F;
    const auto turn_at = [&](vec3 a, vec3 b, vec3 c) { return dot(cross(c - a, b - a), normal); };
    std::optional<vec3> first;
    std::optional<vec3> last;
    for (size_t i = 0; i < points.size(); ++i) {
        const vec3 point = points[i];
        if (std::abs(turn_at(last.value_or(points.back()), point,
                             points[(i + 1) % points.size()])) <= kLeastTurn)
            continue;
        const float turn = last ? turn_at(*first, *last, point) : 0;
        if (std::abs(turn) > kLeastTurn)
            triangles.insert(triangles.end(),
                             {*first, turn > 0 ? *last : point, turn > 0 ? point : *last});
        first = first.value_or(point);
        last = point;
    }
}

std::vector<vec3> triangles_of(const std::vector<Patch>& patches) {
    std::vector<vec3> triangles;
    for (const Patch& patch : patches) add_fan(triangles, patch.points, patch.plane.normal);
    return triangles;
}

Variant add_collider(const Variant& parent, Name class_name, const char* name, uint32_t layer,
                     uint32_t mask = 0) {
    return add_node(parent, class_name, name)
        .set("collision_layer", layer)
        .set("collision_mask", mask);
}

/// Sets a body's collision layers. A body that does not block yet keeps them in metadata, for a
/// running level to restore.
void set_layers(const Variant& body, uint32_t layers, bool blocks) {
    body.set("collision_layer", blocks ? layers : 0).set("collision_mask", 0);
    if (!blocks) body.call("set_meta", "solid_layers", layers);
}

}  // namespace

void MapBodies::add_shell(const Variant& body, uint32_t model,
                          std::span<const vec3> triangles) const {
    body.call("set_meta", "bsp_model", model);
    body.call("set_meta", "bsp_scale", space_.scale);
    // Godot sorts a shape's triangles at each level of its tree, so many small shapes cost it less.
    constexpr size_t kPointsAShape = size_t{3} * 256;
    for (size_t first = 0; first < triangles.size(); first += kPointsAShape) {
        const Variant shape = make("ConcavePolygonShape3D");
        const std::string name =
            first == 0 ? "CollisionShape3D" : formatted("Shape_{}", first / kPointsAShape);
        // In this order, or Godot builds the shape's tree twice.
        add_node(body, "CollisionShape3D", name).set("shape", shape);
        shape.call("set_faces", space_.points(triangles.subspan(
                                    first, std::min(kPointsAShape, triangles.size() - first))));
    }
}

void MapBodies::add_clips(const Variant& parent, const char* name, uint32_t model,
                          bool blocks) const {
    if (clip_layers_ == 0) return;
    const std::vector<vec3> triangles = triangles_of(clip_faces_of(level_, model));
    if (triangles.empty()) return;
    const Variant body =
        model == kWorld ? add_node(parent, "StaticBody3D", name)
                        : add_node(parent, "AnimatableBody3D", name).set("sync_to_physics", false);
    set_layers(body, clip_layers_, blocks);
    add_shell(body, model, triangles);
}

void MapBodies::add_cells(const Variant& area, const std::vector<std::vector<vec3>>& cells) const {
    for (size_t i = 0; i < cells.size(); ++i)
        add_node(area, "CollisionShape3D", formatted("ConvexShape_{}", i))
            .set("shape", make("ConvexPolygonShape3D").set("points", space_.points(cells[i])));
}

void MapBodies::add_world(const Variant& worldspawn) const {
    std::vector<vec3> solid;
    std::vector<vec3> sky;
    std::array<vec3, limits::kFaceCorners> room;
    const Range surfaces = level_.brush_models[0].surfaces;
    for (uint32_t i = surfaces.first; i < surfaces.end(); ++i) {
        const MaterialKind kind = level_.material_of(i).kind;
        if (kind != MaterialKind::Water)
            add_fan(kind == MaterialKind::Sky ? sky : solid, level_.points_of(i, room),
                    level_.plane_of(level_.surfaces[i]).normal);
    }
    const auto add_body = [&](const char* name, uint32_t layer,
                              const std::vector<vec3>& triangles) {
        Variant body = add_collider(worldspawn, "StaticBody3D", name, layer);
        add_shell(body, kWorld, triangles);
        return body;
    };
    add_body("WorldCollision", kSolid | kFaces, solid);
    if (!sky.empty())
        add_body("WorldSkyCollision", kSky, sky).call("set_meta", "bsp_blocking", kBlocksAsSky);
    if (const auto cells = cells_of(level_, 0, is_liquid); !cells.empty())
        add_cells(add_collider(worldspawn, "Area3D", "WaterVolumes", kWater, kSolid | kPlayer),
                  cells);
    add_clips(worldspawn, "WorldClips", kWorld, true);
}

void MapBodies::fill(const Variant& body, const BrushEntity& brush) const {
    // So that it follows a parent that a script moves.
    body.set("sync_to_physics", false)
        .set("constant_linear_velocity", space_.point(brush.conveyor_velocity));
    set_layers(body, kSolid | kFaces, brush.blocks);
    // A wall that starts off is solid once it is turned on.
    if (!brush.blocks && (brush.visible || brush.contents != Contents::Solid))
        return add_shell(body, brush.model, {});
    add_shell(body, brush.model, triangles_of(boundary_of(level_, brush.model, Hull::Point)));
    add_clips(body, "Clips", brush.model, brush.blocks);
}

void MapBodies::add_volume(const Variant& entity, const BrushEntity& brush) const {
    const bool is_scenery = brush.blocks || (brush.visible && !is_liquid(brush.contents) &&
                                             brush.contents != Contents::Ladder);
    const uint32_t layer = is_scenery                           ? kFittings
                           : is_liquid(brush.contents)          ? kWater
                           : brush.contents == Contents::Ladder ? kLadders
                                                                : kTriggers;
    const Variant area = add_collider(entity, "Area3D", "Volume", layer, kPlayer);
    const auto cells = is_scenery ? std::vector<std::vector<vec3>>()
                                  : cells_of(level_, brush.model, [](Contents contents) {
                                        return contents != Contents::Empty;
                                    });
    if (!cells.empty()) return add_cells(area, cells);
    const Box box = level_.brush_models[brush.model].solid_bounds.grown(1);
    if (box.empty()) return;
    add_node(area, "CollisionShape3D", "CollisionShape3D")
        .set("shape", make("BoxShape3D").set("size", abs(space_.point(box.size()))))
        .set("position", space_.point(box.center()));
}

}  // namespace leafcast::godot
