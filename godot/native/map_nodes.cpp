#include "map_nodes.h"

#include "entity_keys.h"
#include "leafcast/inspect/leaves.h"
#include "leafcast/scene/entities/entity_class.h"
#include "map_bodies.h"
#include "map_meshes.h"
#include "model_light.h"
#include "placed_models.h"
#include "sounds.h"
#include "stored_level.h"

namespace leafcast::godot {
namespace {

/// A box that contains the box `own` at any rotation about `origin`.
Box sphere_round(vec3 origin, const Box& own, float scale = 1) {
    return Box{origin, origin}.grown(length(max(abs(own.min), abs(own.max))) * scale);
}

/// Whether entities of a kind move or vanish, so that a navigation mesh must leave them out.
bool moves_or_goes(EntityKind kind) {
    using enum EntityKind;
    return std::ranges::count(
               std::array{Door, Train, Rotor, Toggled, Breakable, Pushable, TrackChange, Vehicle},
               kind) > 0;
}

class MapBuilder {
public:
    MapBuilder(const Variant& root, CookedScene& cooked, const MapLight& light,
               const MapOptions& options, const ClassDefaults& definitions)
        : root_(root),
          cooked_(cooked),
          scene_(cooked.scene),
          level_(cooked.level()),
          options_(options),
          definitions_(definitions),
          space_(options.space),
          meshes_(cooked.frame, cooked.materials, light, space_, options.overbright),
          bodies_(level_, space_, options.clip_layers),
          models_(scene_, cooked.frame, cooked.materials, space_.scale),
          placed_(cooked, models_, space_, options.model_scenes),
          holders_(level_.brushes.size()) {}

    void add_world() {
        const Variant world = add_node(root_, "Node3D", "worldspawn");
        describe(holders_[kWorld] = world, scene_.worldspawn);
        meshes_.add_world(world);
        bodies_.add_world(world);
        add_occluders(world);
        add_sun(world);
    }

    std::vector<Variant> add_entities() {
        std::vector<uint32_t> brushes(scene_.entities.size(), kNone);
        std::vector<const Actor*> actors(scene_.entities.size());
        for (uint32_t i = 1; i < level_.brushes.size(); ++i) brushes[level_.brushes[i].entity] = i;
        const std::vector<bool> loose = loose_actors(level_);
        for (uint32_t i = 0; i < loose.size(); ++i) {
            if (!loose[i]) actors[level_.actors[i].entity] = &level_.actors[i];
        }
        const std::vector<std::string> names =
            options_.numbered_names ? numbered_names(scene_) : lasting_names(scene_);
        std::vector<Variant> nodes(scene_.entities.size());
        Variant parent = root_;
        for (uint32_t i = 0; i < nodes.size(); ++i) {
            const Entity& entity = scene_.entities[i];
            if (entity.class_name() == "worldspawn") {
                if (!holders_[kWorld].ask("has_meta", "entity_number"))
                    holders_[kWorld].call("set_meta", "entity_number", i);
                continue;
            }
            if (i == scene_.own_entities()) parent = add_node(root_, "Node3D", "Made");
            nodes[i] = brushes[i] != kNone ? add_brush(parent, names[i], brushes[i])
                                           : add_point(parent, names[i], entity, actors[i]);
            describe(nodes[i], entity);
            nodes[i].call("set_meta", "entity_number", i);
            if (i >= scene_.own_entities()) set_present(nodes[i], false);
        }
        for (const auto& [entity, texture] : scene_.waiting_decals)
            meshes_.add_waiting_decal(texture, scene_.entities[entity].vector("origin"), holders_);
        return nodes;
    }

private:
    void describe(const Variant& node, const Entity& entity) const {
        node.call("set_meta", "entity", keys_of(entity));
        if (const Variant typed = typed_keys_of(entity, definitions_); !typed.is_nil())
            node.call("set_meta", "properties", typed);
        if (!entity.class_name().empty()) node.call("add_to_group", entity.class_name(), true);
    }

    /// The sun is hidden, since the lightmaps already hold its light. With any sun in a scene, the
    /// editor adds no preview sun.
    void add_sun(const Variant& world) const {
        const vec3 way = scene_.sun.present ? scene_.sun.direction : vec3(0, 0, -1);
        const vec3 angles =
            glm::degrees(vec3(std::atan2(-way.z, length(vec2(way))), std::atan2(way.y, way.x), 0));
        add_node(world, "DirectionalLight3D", "Sun")
            .set("visible", false)
            .set("light_cull_mask", ~kMapRenderLayer)
            .set("transform", space_.facing(Transform::from(vec3(0), angles)));
    }

    void add_occluders(const Variant& world) const {
        size_t number = 0;
        for (const Patch& patch : occluders_of(level_, options_.occluders).polygons) {
            // A polygon lies in its node's XY plane.
            const vec3 z = space_.direction(normalize(patch.plane.normal));
            const std::vector<vec3> points = space_.points(patch.points);
            const vec3 x = normalize(points[1] - points[0] - z * dot(points[1] - points[0], z));
            std::vector<vec2> flat;
            flat.reserve(points.size());
            for (const vec3 point : points)
                flat.emplace_back(dot(point - points[0], x), dot(point - points[0], cross(z, x)));
            if (singleton("Geometry2D").call("triangulate_polygon", flat).ask("is_empty")) continue;
            add_node(world, "OccluderInstance3D", formatted("Occluder_{}", number++))
                .set("occluder", make("PolygonOccluder3D").set("polygon", flat))
                .set("transform", Space::with_axes(x, cross(z, x), z, points[0]));
        }
    }

    void set_leaves(const Variant& node, const Box& box) const {
        const std::vector<int32_t> leaves = leaves_in(level_, box.grown(1));
        if (!leaves.empty()) node.call("set_meta", "pvs_leaves", leaves);
    }

    Variant add_brush(const Variant& parent, const std::string& name, uint32_t index) {
        const BrushEntity& brush = level_.brushes[index];
        const Entity& entity = scene_.entities[brush.entity];
        const uint32_t game_entity = level_.game_entities.of_entity(brush.entity);
        const EntityKind kind =
            game_entity == kNone ? EntityKind::Static : level_.game_entities.all[game_entity].kind;
        const bool is_named =
            game_entity != kNone && level_.game_entities.all[game_entity].name != kNone;
        const bool is_drawn =
            brush.visible || class_of(entity, scene_.game).start != BrushStart::Hidden;
        const bool has_body = is_drawn || brush.blocks;
        const bool flat = options_.flat_brush_entities && has_body;
        Variant node = add_node(parent, flat ? Name("AnimatableBody3D") : Name("Node3D"), name);
        if (moves_or_goes(kind)) node.call("add_to_group", "leafcast_movers", true);
        if (const Box& own = level_.brush_models[brush.model].bounds; !own.empty())
            node.call("set_meta", "middle", space_.point(own.center()));
        node.set("transform", space_.transform(brush.placement));
        if (has_body) {
            const Variant& body =
                (holders_[index] = flat ? node : add_node(node, "AnimatableBody3D", "Body"));
            bodies_.fill(body, brush);
            const bool changes = is_named || brush.appearance.effect != 0;
            if (is_drawn && (changes || shows(brush.appearance)))
                meshes_.add_brush(index, body, changes);
            const Box own = level_.brush_models[brush.model].bounds;
            set_leaves(node, kind == EntityKind::Rotor ? sphere_round(brush.placement.origin, own)
                                                       : brush.placement.to_world(own));
        }
        // Scenery with no targetname needs no Volume, and a large map has hundreds of such brushes.
        const bool acts = is_named || (game_entity != kNone && kind < EntityKind::Foreign);
        if (!is_drawn || acts || is_liquid(brush.contents) || brush.contents == Contents::Ladder)
            bodies_.add_volume(node, brush);
        return node;
    }

    Variant add_point(const Variant& parent, const std::string& name, const Entity& entity,
                      const Actor* actor) {
        Variant node = add_node(parent, "Node3D", name);
        node.set("transform",
                 space_.facing(actor ? Transform::from(actor->origin, actor->angles)
                                     : Transform::from(entity.vector("origin"), entity.angles())));
        if (!actor) return node;
        const Box own = cooked_.running.world().bounds_of(*actor);
        if (own.empty()) return node;
        const bool is_sprite =
            scene_.models[actor->model].tables.settings.kind == ModelKind::Sprite;
        const Model model = level_.model(actor->model);
        set_leaves(node, model.settings.spins ? sphere_round(actor->origin, own, actor->scale)
                                              : placement_of(model, *actor, 0).to_world(own));

        is_sprite ? models_.dress_sprite(add_node(node, "Sprite3D", "Sprite3D"), *actor)
                  : placed_.add(node, *actor);
        return node;
    }

    const Variant& root_;
    CookedScene& cooked_;
    const Scene& scene_;
    const Level& level_;
    const MapOptions& options_;
    const ClassDefaults& definitions_;
    Space space_;
    MapMeshes meshes_;
    MapBodies bodies_;
    ModelNodes models_;
    PlacedModels placed_;
    std::vector<Variant> holders_;  ///< the parent of each brush's meshes
};

void add_culler(const Variant& root, const Level& level, const MapOptions& options) {
    std::vector<vec3> normals;
    std::vector<float> distances;
    std::vector<int32_t> children;
    std::vector<int32_t> rows;
    for (const Node& node : level.nodes) {
        normals.push_back(options.space.direction(level.plane(node.plane).normal));
        distances.push_back(level.plane(node.plane).distance * options.space.scale);
        children.insert(children.end(), node.children.begin(), node.children.end());
    }
    std::vector<vec3> corners;
    for (const Leaf& leaf : level.leaves.first(level.settings->vis_leaves + 1)) {
        rows.push_back(leaf.vis_offset == Leaf::kSeesAll ? -1
                                                         : static_cast<int32_t>(leaf.vis_offset));
        const Box box = level.box(leaf.box).grown(1);
        corners.insert(corners.end(), {options.space.point(box.min), options.space.point(box.max)});
    }
    add_script_node(root, "Node", "PvsCuller", "pvs_culler")
        .set("enabled", options.pvs_culling)
        .set("tree_root", level.brush_models[0].root)
        .set("normals", normals)
        .set("distances", distances)
        .set("branches", children)
        .set("rows", rows)
        .set("corners", corners)
        .set("vis", Buffer(level.vis.begin(), level.vis.end()));
}

}  // namespace

void build_map(const Variant& root, CookedScene& cooked, const MapLight& light,
               const MapOptions& options, const ClassDefaults& definitions, Warnings& warnings) {
    const Scene& scene = cooked.scene;
    const Variant fog = texture_of(image_of(scene.rules.fog, scene.game));
    cooked.materials.share({options.space.scale, options.nearest_filter, fog});
    const std::vector<Variant> streams = streams_of(scene.sounds, warnings);
    MapBuilder builder(root, cooked, light, options, definitions);
    builder.add_world();
    add_game_entities(cooked, builder.add_entities(), streams, options.space);
    const Variant level = add_script_node(root, "Node", "Level", "level");
    level.set("data", stored_level(cooked.level()))
        .set("sounds", array_of(streams))
        .set("fog", fog)
        .set("unit", options.space.scale)
        .set("nearest_filter", options.nearest_filter)
        .set("bounds", options.space.box(cooked.level().brush_models[kWorld].bounds));
    if (options.light_probes) add_light_probes(level, cooked.frame, options.space);
    tell_of_players(root, cooked, options.space);
    add_script_node(root, "Node", "TextureAnimationPlayer", "texture_animation_player")
        .set("fps", scene.materials[0].frames_per_second);
    if (light.is_by_shader()) {
        add_script_node(root, "Node", "LightStyles", "light_styles")
            .set("patterns", std::vector(scene.light_styles.begin(), scene.light_styles.end()))
            .set("image", light.style_image())
            .set("texture", light.style_texture());
    }
    if (!scene.vis.empty()) add_culler(root, cooked.level(), options);
}

}  // namespace leafcast::godot
