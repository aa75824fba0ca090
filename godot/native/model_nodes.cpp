#include "figure_nodes.h"
#include "leafcast/cook/clip.h"
#include "leafcast/cook/light_grid.h"
#include "leafcast/runtime/paints.h"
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
void add_events(const Variant& animation, const Figure& figure, const Playback& playback) {
    constexpr int kMethodTrack = 5;
    const Range events = sequence_of(figure, playback).events;
    if (events.count == 0) return;
    const Clip clip = clip_of(figure, playback, 0);
    for (const Event& event : figure.events.subspan(events.first, events.count)) {
        // A track has one key at a time, and a frame may have several events.
        const auto track = animation.call("add_track", kMethodTrack).as<int>();
        animation.call("track_set_path", track, "Wardrobe");
        const std::array<Variant, 2> args{event.code, event.options.data()};
        animation.call("track_insert_key", track, clip.time_of(event.frame),
                       dictionary_of({{"method", "announce"}, {"args", array_of(args)}}));
    }
}

}  // namespace

Variant FigureNodes::mesh_of(const Actor& actor, const Rig& rig, const BodyShape& shape,
                             uint32_t mesh) {
    const Figure figure = figure_of(actor);
    const auto [known, fresh] = meshes_.try_emplace(
        {actor.figure, mesh, rig.playback.sequence, rig.frame, rig.skinned, rig.poses.count});
    if (!fresh) return known->second;
    const FigureMesh& record = figure.meshes[mesh];
    const Texture& texture =
        frame_.level->textures[frame_.level->materials[figure.skin_of(record, actor.skin).material]
                                   .texture];

    SurfaceArrays arrays;
    std::vector<uint32_t> points;
    std::map<std::tuple<uint16_t, int16_t, int16_t>, int32_t> shared;
    for (const MeshCorner& corner :
         figure.corners.subspan(record.corners.first, record.corners.count)) {
        const auto [entry, is_new] = shared.try_emplace({corner.point, corner.s, corner.t},
                                                        static_cast<int32_t>(points.size()));
        arrays.indices.push_back(entry->second);
        if (!is_new) continue;
        points.push_back(shape.points.first + corner.point);
        arrays.places.push_back(skin_place(figure, texture, corner));
        if (!rig.skinned) continue;
        arrays.bones.insert(arrays.bones.end(), {figure.points[points.back()].bone, 0, 0, 0});
        arrays.weights.insert(arrays.weights.end(), {1, 0, 0, 0});
    }
    std::vector<Transform> bones(figure.bones.size());
    const auto pose_into = [&](SurfaceArrays& posed, const Playback& playback, float frame) {
        const Pose pose(figure, playback, frame, {}, bones);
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
    for_each_pose(figure, rig.poses, [&](uint32_t sequence, uint32_t frame) {
        SurfaceArrays posed;
        pose_into(posed, {.sequence = sequence}, static_cast<float>(frame));
        made.call("add_blend_shape", formatted("pose{}", figure.sequences[sequence].first + frame));
        shapes.push_back(posed.arrays());
    });
    arrays.add_to(made, shapes);
    return made;
}

Variant FigureNodes::material_of(const Actor& actor, const Skin& skin,
                                 const Materials::Extras* light) {
    const bool unlit = skin.fullbright || !actor.appearance.lit;
    Materials::Extras extras = light && !unlit ? *light : Materials::Extras();
    if (skin.chrome) extras.with("chrome", 1);
    const Paint paint = skin_paint(frame_, actor, skin, {});
    const bool is_free = !light && !unlit && !is_translucent(paint.blend);
    return materials_.of(is_free ? "free_model" : "model", paint, extras);
}

Variant FigureNodes::add_skeleton(const Variant& root, const Actor& actor) {
    const Figure figure = figure_of(actor);
    const std::vector<std::string> names = bone_names(scene_.figures[actor.figure]);
    Variant skeleton = add_node(root, "Skeleton3D", "Skeleton3D");
    for (uint32_t i = 0; i < figure.bones.size(); ++i) {
        skeleton.call("add_bone", names[i]);
        skeleton.call("set_bone_parent", i, static_cast<int32_t>(figure.bones[i].parent));
        skeleton.call("set_bone_rest", i, space_.transform(joint_of(figure, kBindPose, 0, i)));
    }
    skeleton.call("reset_bone_poses");
    const auto [skin, fresh] = skins_.try_emplace(actor.figure);
    if (!fresh) return skeleton;
    std::vector<Transform> bones(figure.bones.size());
    pose_bones(figure, kBindPose, 0, {}, bones);
    skin->second = make("Skin");
    for (size_t i = 0; i < bones.size(); ++i)
        skin->second.call("add_bind", i, space_.transform(inverse_of(bones[i])));
    return skeleton;
}

std::vector<std::string> FigureNodes::add_meshes(
    const Variant& parent, const Actor& actor, const Rig& rig, bool all_shapes,
    const std::function<void(const Variant&, uint32_t, uint32_t, const FigureMesh&)>& made) {
    const Figure figure = figure_of(actor);
    std::vector<std::string> paths;
    for (uint32_t part = 0; part < figure.parts.size(); ++part) {
        size_t number = 0;
        for (uint32_t choice = 0; choice < figure.parts[part].shapes.count; ++choice) {
            const BodyShape& shape = figure.shapes[figure.parts[part].shapes.first + choice];
            const bool is_worn = &shape == &figure.shape_of(figure.parts[part], actor.body);
            for (uint32_t mesh = shape.meshes.first;
                 (is_worn || all_shapes) && mesh < shape.meshes.end(); ++mesh) {
                if (figure.meshes[mesh].corners.count == 0) continue;
                const Variant instance =
                    add_node(parent, "MeshInstance3D",
                             formatted("{}_mesh{}", scene_.figures[actor.figure].names.parts[part],
                                       number++));
                instance.set("mesh", mesh_of(actor, rig, shape, mesh)).set("visible", is_worn);
                if (rig.skinned)
                    instance.set("skin", skins_[actor.figure]).call("set_skeleton_path", "..");
                made(instance, part, choice, figure.meshes[mesh]);
                paths.push_back(instance["name"].as<std::string>());
            }
        }
    }
    return paths;
}

void FigureNodes::add_fittings(const Variant& skeleton, const Actor& actor) const {
    const Figure figure = figure_of(actor);
    const std::vector<std::string> names = bone_names(scene_.figures[actor.figure]);
    const auto on_bone = [&](const std::string& name, uint32_t bone) {
        return add_node(skeleton, "BoneAttachment3D", name).set("bone_name", names[bone]);
    };
    for (size_t i = 0; i < figure.attachments.size(); ++i)
        add_node(on_bone(formatted("Attachment_{}", i), figure.attachments[i].bone), "Marker3D",
                 "Point")
            .set("position", space_.point(figure.attachments[i].origin));
    for (size_t i = 0; i < figure.hit_boxes.size(); ++i) {
        const HitBox& hit = figure.hit_boxes[i];
        const Variant area =
            add_node(on_bone(formatted("Hitbox_{}", i), hit.bone), "Area3D", "Area")
                .set("collision_layer", uint32_t{kHitBoxes})
                .set("collision_mask", 0);
        area.call("set_meta", "hitbox_group", hit.group);
        add_node(area, "CollisionShape3D", "Shape")
            .set("shape", make("BoxShape3D").set("size", abs(space_.point(hit.box.size()))))
            .set("position", space_.point(hit.box.center()));
    }
    if (figure.controllers.empty()) return;
    const Variant controllers = array_of();
    for (const Controller& each : figure.controllers) {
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

void FigureNodes::add_whole_model(const Variant& root, const Actor& actor) {
    const Figure figure = figure_of(actor);
    const SceneFigure& source = scene_.figures[actor.figure];
    const Rig rig{kBindPose, 0, figure.settings.kind == FigureKind::Skinned, all_poses(figure)};
    const Variant parent = rig.skinned ? add_skeleton(root, actor) : root;
    const std::vector<std::string> meshes = add_meshes(
        parent, actor, rig, true,
        [&](const Variant& instance, uint32_t part, uint32_t choice, const FigureMesh& mesh) {
            const Variant skins = array_of();
            for (uint32_t family = 0; family < figure.skin_families(); ++family)
                skins.call("append", material_of(actor, figure.skin_of(mesh, family), nullptr));
            instance["mesh"].call("surface_set_material", 0, skins[0]);
            instance.call("set_meta", "skin_materials", skins);
            instance.call("set_meta", "body_choice", glm::ivec2(part, choice));
        });
    if (rig.skinned) add_fittings(parent, actor);
    add_script_node(root, "Node", "Wardrobe", "wardrobe").set("body_groups", source.names.parts);

    const Variant library = make("AnimationLibrary");
    const std::vector<std::string> names = animation_names(source);
    for (uint32_t i = 0; i < figure.sequences.size(); ++i) {
        const auto [columns, rows] = figure.sequences[i].blends;
        const auto add = [&](const std::string& name, const std::array<float, 2>& blend) {
            const Playback playback{.sequence = i, .blend = blend};
            const Variant animation =
                animation_of(source, figure, playback, space_, meshes, rig.poses);
            add_events(animation, figure, playback);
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
Materials::Extras FigureNodes::light_of(const Actor& actor) const {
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

void FigureNodes::add_placed_model(const Variant& node, const Actor& actor) {
    const Figure figure = figure_of(actor);
    const SceneFigure& source = scene_.figures[actor.figure];
    const Playback& playback = actor.playback;
    const float frame = frame_at(figure, playback, 0);
    const Variant root = add_node(node, "Node3D", Path(source.name).stem().string());
    root.set("rotation_degrees", vec3(0, 90, 0))
        .set("scale", vec3(actor.scale))
        .set("visible", actor.visible);

    const bool moves = is_moving(figure, playback);
    const bool skinned = moves && figure.settings.kind == FigureKind::Skinned;
    const Rig rig = skinned
                        ? Rig{kBindPose, 0, true}
                        : Rig{playback, frame, false, moves ? poses_of(figure, playback) : Range()};
    const Materials::Extras light = light_of(actor);
    const std::vector<std::string> meshes =
        add_meshes(skinned ? add_skeleton(root, actor) : root, actor, rig, false,
                   [&](const Variant& instance, uint32_t, uint32_t, const FigureMesh& mesh) {
                       instance.set("layers", kMapRenderLayer)
                           .set("material_override",
                                material_of(actor, figure.skin_of(mesh, actor.skin), &light));
                   });
    if (figure.settings.spins)
        add_script_node(root, "Node", "Spinner", "spinner")
            .set("degrees_a_second", vec3(0, kSpinDegreesASecond, 0));
    if (!moves) return;
    const std::string name = animation_names(source)[figure.sequence_or_first(playback.sequence)];
    const auto [library, fresh] = libraries_.try_emplace(
        {actor.figure, actor.body, playback.sequence, std::floor(frame), playback.rate});
    if (fresh)
        (library->second = make("AnimationLibrary"))
            .call("add_animation", name,
                  animation_of(source, figure, playback, space_, meshes, rig.poses));
    add_player(root, library->second).set("autoplay", name);
}

}  // namespace leafcast::godot
