#include "model_nodes.h"
#include "leafcast/cook/clip.h"

#include "leafcast/runtime/draw/draw_states.h"
#include "surface_arrays.h"

namespace leafcast::godot {
namespace {

Transform inverse_of(const Transform& bone) {
    return {bone.turn_back({1, 0, 0}), bone.turn_back({0, 1, 0}), bone.turn_back({0, 0, 1}),
            bone.to_model(vec3(0))};
}

/// The rotation that makes a model which faces +X face -Z.
const vec3 quarter_turn(0, 90, 0);

/// A hit box's hit group. If the modeller gave none, a box on a head bone counts as the head.
int32_t group_of(const HitBox& hit, const std::string& bone) {
    constexpr int32_t kHead = 1;
    return hit.group == 0 && lower_case(bone).find("head") != std::string::npos ? kHead : hit.group;
}

/// Adds a sequence's events, as method tracks that call the Wardrobe.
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

Variant ModelNodes::mesh_of(uint32_t index, const BodyShape& shape, uint32_t mesh) {
    const Model model = frame_.level->model(index);
    const auto [known, fresh] = meshes_.try_emplace({index, mesh});
    if (!fresh) return known->second;
    const ModelMesh& record = model.meshes[mesh];
    const Texture& texture =
        frame_.level->textures[frame_.level->materials[model.skin_of(record, 0).material].texture];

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
        if (model.settings.kind != ModelKind::Skinned) continue;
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
    pose_into(arrays, kBindPose, 0);

    constexpr int kWholeShapes = 0;
    const Variant& made = (known->second = make("ArrayMesh")).set("blend_shape_mode", kWholeShapes);
    std::vector<Variant> shapes;
    for_each_pose(model, all_poses(model), [&](uint32_t sequence, uint32_t frame) {
        SurfaceArrays posed;
        pose_into(posed, {.sequence = sequence}, static_cast<float>(frame));
        made.call("add_blend_shape", formatted("pose{}", model.sequences[sequence].first + frame));
        shapes.push_back(posed.arrays());
    });
    arrays.add_to(made, shapes);
    return made;
}

Variant ModelNodes::material_of(uint32_t index, const Skin& skin) {
    Actor plain;
    plain.model = index;
    Materials::Extras extras;
    if (skin.chrome) extras.with("chrome", 1);
    const bool is_skinned = frame_.level->model_header(index).settings.kind == ModelKind::Skinned;
    if (skin.fullbright || skin.flat)
        extras.with("shading", !skin.fullbright ? 1.0F : is_skinned ? 2.0F : 3.0F);
    const DrawState draw_state = skin_draw_state(frame_, plain, skin, {});
    return materials_.of(
        skin.fullbright || is_translucent(draw_state.blend) ? "model" : "free_model", draw_state,
        extras);
}

Variant ModelNodes::add_skeleton(const Variant& root, uint32_t index) {
    const Model model = frame_.level->model(index);
    const std::vector<std::string> names = bone_names(scene_.models[index]);
    Variant skeleton = add_node(root, "Skeleton3D", "Skeleton3D");
    for (uint32_t i = 0; i < model.bones.size(); ++i) {
        skeleton.call("add_bone", names[i]);
        skeleton.call("set_bone_parent", i, static_cast<int32_t>(model.bones[i].parent));
        skeleton.call("set_bone_rest", i, space_.transform(joint_of(model, kBindPose, 0, i)));
    }
    skeleton.call("reset_bone_poses");
    const auto [skin, fresh] = skins_.try_emplace(index);
    if (!fresh) return skeleton;
    std::vector<Transform> bones(model.bones.size());
    pose_bones(model, kBindPose, 0, {}, bones);
    skin->second = make("Skin");
    for (size_t i = 0; i < bones.size(); ++i)
        skin->second.call("add_bind", i, space_.transform(inverse_of(bones[i])));
    return skeleton;
}

std::vector<Variant> ModelNodes::add_meshes(const Variant& parent, uint32_t index) {
    const Model model = frame_.level->model(index);
    std::vector<Variant> instances;
    for (uint32_t part = 0; part < model.parts.size(); ++part) {
        size_t number = 0;
        for (uint32_t choice = 0; choice < model.parts[part].shapes.count; ++choice) {
            const BodyShape& shape = model.shapes[model.parts[part].shapes.first + choice];
            for (uint32_t mesh = shape.meshes.first; mesh < shape.meshes.end(); ++mesh) {
                if (model.meshes[mesh].corners.count == 0) continue;
                const Variant& instance = instances.emplace_back(add_node(
                    parent, "MeshInstance3D",
                    formatted("{}_mesh{}", scene_.models[index].names.parts[part], number++)));
                instance.set("mesh", mesh_of(index, shape, mesh)).set("visible", choice == 0);
                if (skins_.contains(index))
                    instance.set("skin", skins_[index]).call("set_skeleton_path", "..");
                const Variant skins = array_of();
                for (uint32_t family = 0; family < model.skin_families(); ++family)
                    skins.call("append",
                               material_of(index, model.skin_of(model.meshes[mesh], family)));
                instance["mesh"].call("surface_set_material", 0, skins.at(0));
                instance.call("set_meta", "skin_materials", skins);
                instance.call("set_meta", "body_choice", glm::ivec2(part, choice));
            }
        }
    }
    return instances;
}

void ModelNodes::add_fittings(const Variant& skeleton, uint32_t index) const {
    const Model model = frame_.level->model(index);
    const std::vector<std::string> names = bone_names(scene_.models[index]);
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
        area.call("set_meta", "hitbox_group", group_of(hit, names[hit.bone]));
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

Variant ModelNodes::library_of(uint32_t index, std::span<const std::string> meshes,
                               bool faces_forward, const std::set<uint32_t>* only) const {
    const Model model = frame_.level->model(index);
    const SceneModel& source = scene_.models[index];
    Variant library = make("AnimationLibrary");
    const std::vector<std::string> names = animation_names(source);
    const auto add = [&](const std::string& name, const Playback& playback) {
        const Variant animation = animation_of(source, model, playback, space_, meshes);
        add_events(animation, model, playback);
        if (playback.sequence < source.strides.size()) {
            const vec3 stride = space_.point(source.strides[playback.sequence]);
            add_root_motion(animation,
                            faces_forward ? vec3(stride.z, stride.y, -stride.x) : stride);
        }
        if (playback.sequence < source.activities.size() &&
            source.activities[playback.sequence] > 0)
            animation.call("set_meta", "activity", source.activities[playback.sequence]);
        library.call("add_animation", name, animation);
    };
    const auto part = [](int step, int steps) {
        return static_cast<float>(step) / static_cast<float>(std::max(steps - 1, 1));
    };
    for (uint32_t i = 0; i < model.sequences.size(); ++i) {
        if (only && !only->contains(i)) continue;
        const auto [columns, rows] = model.sequences[i].blends;
        add(names[i], {.sequence = i, .blend = kBindPose.blend});
        for (int blend = 0; columns * rows > 1 && blend < columns * rows; ++blend)
            add(formatted("{} blend{}", names[i], blend),
                {.sequence = i,
                 .blend = {part(blend % columns, columns), part(blend / columns, rows)}});
    }
    // Godot applies RESET, whose first keys are the rest pose, when it saves a scene.
    if (!only)
        library.call("add_animation", "RESET",
                     animation_of(source, model, kBindPose, space_, meshes)
                         .set("length", 0.001)
                         .set("loop_mode", 0));
    return library;
}

void ModelNodes::add_model(const Variant& root, uint32_t model, bool faces_forward,
                           const std::set<uint32_t>* only) {
    const SceneModel& source = scene_.models[model];
    const bool is_skinned = source.tables.settings.kind == ModelKind::Skinned;
    const Variant parent = is_skinned ? add_skeleton(root, model) : root;
    const std::vector<Variant> meshes = add_meshes(parent, model);
    if (is_skinned) add_fittings(parent, model);
    for (const Variant& turned : is_skinned ? std::vector{parent} : meshes)
        turned.set("rotation_degrees", faces_forward ? quarter_turn : vec3(0));
    root.call("set_meta", "bsp_scale", space_.scale);
    add_script_node(root, "Node", "Wardrobe", "wardrobe").set("body_groups", source.names.parts);
    add_node(root, "Node3D", "Motion");

    if (!libraries_.contains(model)) {
        std::vector<std::string> paths(meshes.size());
        std::ranges::transform(meshes, paths.begin(),
                               [](const Variant& mesh) { return mesh["name"].as<std::string>(); });
        libraries_[model] = library_of(model, paths, faces_forward, only);
    }
    const Variant player = add_node(root, "AnimationPlayer", "AnimationPlayer");
    player.call("add_animation_library", "", libraries_[model]);
    player.call("set_root_motion_track", "Motion");
    add_script_node(root, "Node3D", "Look", "look").set("sequences", animation_names(source));
}

}  // namespace leafcast::godot
