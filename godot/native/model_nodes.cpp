#include "model_nodes.h"
#include "leafcast/cook/clip.h"
#include "leafcast/cook/light_grid.h"
#include "leafcast/runtime/draw/draw_states.h"
#include "surface_arrays.h"

namespace leafcast::godot {
namespace {

Transform inverse_of(const Transform& bone) {
    return {bone.turn_back({1, 0, 0}), bone.turn_back({0, 1, 0}), bone.turn_back({0, 0, 1}),
            bone.to_model(vec3(0))};
}

Variant add_player(const Variant& root, const Variant& library) {
    Variant player = add_node(root, "AnimationPlayer", "AnimationPlayer");
    player.call("add_animation_library", "", library);
    return player;
}

/// As a track that calls the Wardrobe.
void add_events(const Variant& animation, const Model& model, const Playback& playback) {
    constexpr int kMethodTrack = 5;
    const Range events = sequence_of(model, playback).events;
    if (events.count == 0) return;
    const Clip clip = clip_of(model, playback, 0);
    for (const Event& event : model.events.subspan(events.first, events.count)) {
        // A track has one key at a time, and a frame may have several events.
        const auto track = animation.call("add_track", kMethodTrack).as<int>();
        animation.call("track_set_path", track, "Wardrobe");
        const std::array<Variant, 2> args{event.code, event.options.data()};
        animation.call("track_insert_key", track, clip.time_of(event.frame),
                       dictionary_of({{"method", "announce"}, {"args", array_of(args)}}));
    }
}

}  // namespace

Variant ModelNodes::mesh_of(const Actor& actor, const Rig& rig, const BodyShape& shape,
                            uint32_t mesh) {
    const Model model = model_of(actor);
    const auto [known, fresh] = meshes_.try_emplace(
        {actor.model, mesh, rig.playback.sequence, rig.frame, rig.skinned, rig.poses.count});
    if (!fresh) return known->second;
    const ModelMesh& record = model.meshes[mesh];
    const Texture& texture =
        frame_.level
            ->textures[frame_.level->materials[model.skin_of(record, actor.skin).material].texture];

    SurfaceArrays arrays;
    std::vector<uint32_t> points;
    std::map<std::tuple<uint16_t, int16_t, int16_t>, int32_t> shared;
    for (const MeshCorner& corner :
         model.corners.subspan(record.corners.first, record.corners.count)) {
        const auto [entry, is_new] = shared.try_emplace({corner.point, corner.s, corner.t},
                                                        static_cast<int32_t>(points.size()));
        arrays.indices.push_back(entry->second);
        if (!is_new) continue;
        points.push_back(shape.points.first + corner.point);
        arrays.places.push_back(skin_place(model, texture, corner));
        if (!rig.skinned) continue;
        arrays.bones.insert(arrays.bones.end(), {model.points[points.back()].bone, 0, 0, 0});
        arrays.weights.insert(arrays.weights.end(), {1, 0, 0, 0});
    }
    std::vector<Transform> bones(model.bones.size());
    const auto pose_into = [&](SurfaceArrays& posed, const Playback& playback, float frame) {
        const Pose pose(model, playback, frame, {}, bones);
        for (const uint32_t point : points) {
            const auto [position, normal] = pose.point(point);
            posed.points.push_back(space_.point(position));
            posed.normals.push_back(dot(normal, normal) > 0 ? normalize(space_.direction(normal))
                                                            : vec3(0, 1, 0));
        }
    };
    pose_into(arrays, rig.playback, rig.frame);

    constexpr int kWholeShapes = 0;
    const Variant& made = (known->second = make("ArrayMesh")).set("blend_shape_mode", kWholeShapes);
    std::vector<Variant> shapes;
    for_each_pose(model, rig.poses, [&](uint32_t sequence, uint32_t frame) {
        SurfaceArrays posed;
        pose_into(posed, {.sequence = sequence}, static_cast<float>(frame));
        made.call("add_blend_shape", formatted("pose{}", model.sequences[sequence].first + frame));
        shapes.push_back(posed.arrays());
    });
    arrays.add_to(made, shapes);
    return made;
}

Variant ModelNodes::material_of(const Actor& actor, const Skin& skin,
                                const Materials::Extras* light) {
    const bool unlit = skin.fullbright || !actor.appearance.lit;
    Materials::Extras extras = light && !unlit ? *light : Materials::Extras();
    if (skin.chrome) extras.with("chrome", 1);
    const DrawState draw_state = skin_draw_state(frame_, actor, skin, {});
    const bool is_free = !light && !unlit && !is_translucent(draw_state.blend);
    return materials_.of(is_free ? "free_model" : "model", draw_state, extras);
}

Variant ModelNodes::add_skeleton(const Variant& root, const Actor& actor) {
    const Model model = model_of(actor);
    const std::vector<std::string> names = bone_names(scene_.models[actor.model]);
    Variant skeleton = add_node(root, "Skeleton3D", "Skeleton3D");
    for (uint32_t i = 0; i < model.bones.size(); ++i) {
        skeleton.call("add_bone", names[i]);
        skeleton.call("set_bone_parent", i, static_cast<int32_t>(model.bones[i].parent));
        skeleton.call("set_bone_rest", i, space_.transform(joint_of(model, kBindPose, 0, i)));
    }
    skeleton.call("reset_bone_poses");
    const auto [skin, fresh] = skins_.try_emplace(actor.model);
    if (!fresh) return skeleton;
    std::vector<Transform> bones(model.bones.size());
    pose_bones(model, kBindPose, 0, {}, bones);
    skin->second = make("Skin");
    for (size_t i = 0; i < bones.size(); ++i)
        skin->second.call("add_bind", i, space_.transform(inverse_of(bones[i])));
    return skeleton;
}

std::vector<std::string> ModelNodes::add_meshes(
    const Variant& parent, const Actor& actor, const Rig& rig, bool all_shapes,
    const std::function<void(const Variant&, uint32_t, uint32_t, const ModelMesh&)>& made) {
    const Model model = model_of(actor);
    std::vector<std::string> paths;
    for (uint32_t part = 0; part < model.parts.size(); ++part) {
        size_t number = 0;
        for (uint32_t choice = 0; choice < model.parts[part].shapes.count; ++choice) {
            const BodyShape& shape = model.shapes[model.parts[part].shapes.first + choice];
            const bool is_worn = &shape == &model.shape_of(model.parts[part], actor.body);
            for (uint32_t mesh = shape.meshes.first;
                 (is_worn || all_shapes) && mesh < shape.meshes.end(); ++mesh) {
                if (model.meshes[mesh].corners.count == 0) continue;
                const Variant instance = add_node(
                    parent, "MeshInstance3D",
                    formatted("{}_mesh{}", scene_.models[actor.model].names.parts[part], number++));
                instance.set("mesh", mesh_of(actor, rig, shape, mesh)).set("visible", is_worn);
                if (rig.skinned)
                    instance.set("skin", skins_[actor.model]).call("set_skeleton_path", "..");
                made(instance, part, choice, model.meshes[mesh]);
                paths.push_back(instance["name"].as<std::string>());
            }
        }
    }
    return paths;
}

void ModelNodes::add_fittings(const Variant& skeleton, const Actor& actor) const {
    const Model model = model_of(actor);
    const std::vector<std::string> names = bone_names(scene_.models[actor.model]);
    const auto on_bone = [&](const std::string& name, uint32_t bone) {
        return add_node(skeleton, "BoneAttachment3D", name).set("bone_name", names[bone]);
    };
    for (size_t i = 0; i < model.attachments.size(); ++i)
        add_node(on_bone(formatted("Attachment_{}", i), model.attachments[i].bone), "Marker3D",
                 "Point")
            .set("position", space_.point(model.attachments[i].origin));
    for (size_t i = 0; i < model.hit_boxes.size(); ++i) {
        const HitBox& hit = model.hit_boxes[i];
        const Variant area =
            add_node(on_bone(formatted("Hitbox_{}", i), hit.bone), "Area3D", "Area")
                .set("collision_layer", uint32_t{kHitBoxes})
                .set("collision_mask", 0);
        area.call("set_meta", "hitbox_group", hit.group);
        add_node(area, "CollisionShape3D", "Shape")
            .set("shape", make("BoxShape3D").set("size", abs(space_.point(hit.box.size()))))
            .set("position", space_.point(hit.box.center()));
    }
    if (model.controllers.empty()) return;
    const Variant controllers = array_of();
    for (const Controller& each : model.controllers) {
        const vec3 axis =
            space_.direction(Plane::across(static_cast<int>(each.channel % 3), 0).normal);
        controllers.call(
            "append",
            dictionary_of({{"bone", each.bone},
                           {"input", each.input},
                           {"turns", each.channel >= 3},
                           {"axis", axis * (each.channel >= 3 ? 1 : space_.scale)},
                           {"least", each.wraps ? -HUGE_VALF : std::min(each.start, each.end)},
                           {"most", each.wraps ? HUGE_VALF : std::max(each.start, each.end)}}));
    }
    add_script_node(skeleton, "SkeletonModifier3D", "Controllers", "bone_controllers")
        .set("controllers", controllers);
}

void ModelNodes::add_whole_model(const Variant& root, const Actor& actor) {
    const Model model = model_of(actor);
    const SceneModel& source = scene_.models[actor.model];
    const Rig rig{kBindPose, 0, model.settings.kind == ModelKind::Skinned, all_poses(model)};
    const Variant parent = rig.skinned ? add_skeleton(root, actor) : root;
    const std::vector<std::string> meshes = add_meshes(
        parent, actor, rig, true,
        [&](const Variant& instance, uint32_t part, uint32_t choice, const ModelMesh& mesh) {
            const Variant skins = array_of();
            for (uint32_t family = 0; family < model.skin_families(); ++family)
                skins.call("append", material_of(actor, model.skin_of(mesh, family), nullptr));
            instance["mesh"].call("surface_set_material", 0, skins[0]);
            instance.call("set_meta", "skin_materials", skins);
            instance.call("set_meta", "body_choice", glm::ivec2(part, choice));
        });
    if (rig.skinned) add_fittings(parent, actor);
    add_script_node(root, "Node", "Wardrobe", "wardrobe").set("body_groups", source.names.parts);

    const Variant library = make("AnimationLibrary");
    const std::vector<std::string> names = animation_names(source);
    for (uint32_t i = 0; i < model.sequences.size(); ++i) {
        const auto [columns, rows] = model.sequences[i].blends;
        const auto add = [&](const std::string& name, const std::array<float, 2>& blend) {
            const Playback playback{.sequence = i, .blend = blend};
            const Variant animation =
                animation_of(source, model, playback, space_, meshes, rig.poses);
            add_events(animation, model, playback);
            library.call("add_animation", name, animation);
        };
        add(names[i], kBindPose.blend);
        for (int blend = 0; columns * rows > 1 && blend < columns * rows; ++blend)
            add(formatted("{} blend{}", names[i], blend),
                {static_cast<float>(blend % columns) /
                     std::max<float>(static_cast<float>(columns) - 1, 1),
                 std::floor(static_cast<float>(blend) / static_cast<float>(columns)) /
                     std::max<float>(static_cast<float>(rows) - 1, 1)});
    }
    add_player(root, library);
}

/// The light grid's sample at the model, with no side darker than the game would leave it: under a
/// sky with no sun the grid is black from above.
Materials::Extras ModelNodes::light_of(const Actor& actor) const {
    constexpr float kLift = 16;
    constexpr float kSteps = 32;
    constexpr std::array kNames{"light_east",  "light_west", "light_north",
                                "light_south", "light_up",   "light_down"};
    LightSource source{};
    const ActorLight light = light_at(frame_, actor.origin, source);
    const std::array<vec3, 6> cube =
        ambient_cube_at(*frame_.level, actor.origin + vec3(0, 0, kLift));
    Materials::Extras extras;
    for (size_t side = 0; side < cube.size(); ++side) {
        const vec3 normal =
            Plane::across(static_cast<int>(side / 2), 0).normal * (side % 2 == 0 ? 1.0F : -1.0F);
        const vec3 color =
            round(max(cube[side] / 255.0F, light.tint * shade_of(frame_, light, &normal)) *
                  kSteps) /
            kSteps;
        extras.key.insert(extras.key.end(), {color.r, color.g, color.b});
        extras.values.emplace_back(kNames[side], color);
    }
    return extras;
}

void ModelNodes::add_placed_model(const Variant& node, const Actor& actor) {
    const Model model = model_of(actor);
    const SceneModel& source = scene_.models[actor.model];
    const Playback& playback = actor.playback;
    const float frame = frame_at(model, playback, 0);
    const Variant root = add_node(node, "Node3D", Path(source.name).stem().string());
    root.set("rotation_degrees", vec3(0, 90, 0))
        .set("scale", vec3(actor.scale))
        .set("visible", actor.visible);

    const bool moves = is_moving(model, playback);
    const bool skinned = moves && model.settings.kind == ModelKind::Skinned;
    const Rig rig = skinned
                        ? Rig{kBindPose, 0, true}
                        : Rig{playback, frame, false, moves ? poses_of(model, playback) : Range()};
    const Materials::Extras light = light_of(actor);
    const std::vector<std::string> meshes =
        add_meshes(skinned ? add_skeleton(root, actor) : root, actor, rig, false,
                   [&](const Variant& instance, uint32_t, uint32_t, const ModelMesh& mesh) {
                       instance.set("layers", kMapRenderLayer)
                           .set("material_override",
                                material_of(actor, model.skin_of(mesh, actor.skin), &light));
                   });
    if (model.settings.spins)
        add_script_node(root, "Node", "Spinner", "spinner")
            .set("degrees_a_second", vec3(0, kSpinDegreesASecond, 0));
    if (!moves) return;
    const std::string name = animation_names(source)[model.sequence_or_first(playback.sequence)];
    const auto [library, fresh] = libraries_.try_emplace(
        {actor.model, actor.body, playback.sequence, std::floor(frame), playback.rate});
    if (fresh)
        (library->second = make("AnimationLibrary"))
            .call("add_animation", name,
                  animation_of(source, model, playback, space_, meshes, rig.poses));
    add_player(root, library->second).set("autoplay", name);
}

}  // namespace leafcast::godot
