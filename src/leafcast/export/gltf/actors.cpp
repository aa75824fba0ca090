#include "leafcast/export/gltf/actors.h"

#include <glm/gtc/matrix_inverse.hpp>

#include "leafcast/runtime/draw/animation.h"

namespace leafcast::gltf {
namespace {

glm::mat4 inverse_bind_matrix(const Transform& bone) {
    return affineInverse(
        glm::mat4(vec4(direction_of(bone.forward), 0), vec4(direction_of(bone.up), 0),
                  vec4(direction_of(-bone.left), 0), vec4(position_of(bone.origin), 1)));
}

/// Viewers name an animation's tracks by their nodes, with these between the parts.
std::string bone_name(std::string name) {
    std::ranges::replace_if(
        name, [](char c) { return c == ':' || c == '/'; }, '_');
    return name.empty() ? "bone" : valid_text(name);
}

}  // namespace

Transform Actors::placement_of(const Actor& actor) const {
    const Model model = frame_.level->model(actor.model);
    if (model.settings.kind == ModelKind::Sprite)
        return Transform::from(
            actor.origin, model.settings.facing == SpriteFacing::Oriented ? actor.angles : vec3(0));
    Actor unscaled = actor;
    unscaled.scale = 1;
    return leafcast::placement_of(model, unscaled, frame_.time);
}

std::vector<int> Actors::add_skeleton(const Actor& actor, int node, int mesh) {
    const Model model = frame_.level->model(actor.model);
    const std::vector<std::string>& names = scene_.models[actor.model].names.bones;
    const float frame = frame_at(model, actor.playback, frame_.time);
    UniqueNames unique;
    tinygltf::Skin skin;
    for (uint32_t i = 0; i < model.bones.size(); ++i) {
        const uint32_t parent = model.bones[i].parent;
        skin.joints.push_back(document_.add_node(unique.take(bone_name(names[i])),
                                                 parent == kNone ? node : skin.joints[parent],
                                                 joint_of(model, actor.playback, frame, i)));
    }
    std::vector<Transform> bones(model.bones.size());
    pose_bones(model, kBindPose, 0, {}, bones);
    std::vector<glm::mat4> matrices(bones.size());
    std::ranges::transform(bones, matrices.begin(), inverse_bind_matrix);
    skin.inverseBindMatrices = document_.accessor(matrices, Use::Other);
    skin.name = document_.node(node).name;
    if (mesh < 0) return skin.joints;

    // Its joints alone place a skinned mesh, so glTF wants it under no other node.
    tinygltf::Node& holder = document_.node(document_.add_node(skin.name + "_mesh", std::nullopt));
    holder.mesh = mesh;
    holder.skin = Document::add(document_.model.skins, skin);
    return skin.joints;
}

std::vector<int> Actors::attach(const Actor& actor, int node, Range targets) {
    const Model model = frame_.level->model(actor.model);
    if (model.settings.kind == ModelKind::Skinned)
        return add_skeleton(actor, node,
                            meshes_.of_model(actor, {.playback = kBindPose, .skinned = true}));
    const int mesh = document_.node(node).mesh = meshes_.of_model(
        actor, {.playback = {.sequence = actor.playback.sequence}, .targets = targets});
    return mesh < 0 ? std::vector<int>() : std::vector{node};
}

void Actors::place(const Actor& actor, int node) {
    if (!actor.visible ||
        amount_at(actor.appearance, frame_.level->edict_of(actor.entity), frame_.time) == 0)
        return;
    if (actor.scale != 1) document_.node(node).scale.assign(3, actor.scale);
    const Model model = frame_.level->model(actor.model);
    if (model.settings.kind == ModelKind::Sprite) {
        document_.node(node).mesh = meshes_.of_sprite(actor);
        return;
    }
    if (model.settings.spins)
        animations_.bind_spin(spin_ ? *spin_ : spin_.emplace(animations_.add_spin()), node);

    const Playback& playback = actor.playback;
    const float frame = frame_at(model, playback, frame_.time);
    if (!is_moving(model, playback)) {
        document_.node(node).mesh = meshes_.of_model(actor, {playback, frame});
        return;
    }
    const Range poses = poses_of(model, playback);
    const std::vector<int> moved = attach(actor, node, poses);
    if (moved.empty()) return;
    const auto [clip, fresh] =
        clips_.try_emplace({actor.model, playback.sequence, std::floor(frame), playback.rate});
    if (fresh) {
        const SceneModel& source = scene_.models[actor.model];
        const std::string& name =
            source.names.sequences[model.sequence_or_first(playback.sequence)];
        clip->second = animations_.add(formatted("{} {}", Path(source.name).stem().string(), name),
                                       model, playback, frame_.time, poses);
    }
    animations_.bind(clip->second, model, moved);
}

void Actors::show_whole(const Actor& actor, int node) {
    const Model model = frame_.level->model(actor.model);
    const Range poses = all_poses(model);
    Actor bound = actor;
    bound.playback = kBindPose;
    bound.playback.rate = 0;
    const std::vector<int> moved = attach(bound, node, poses);
    for (uint32_t i = 0; i < model.sequences.size() && !moved.empty(); ++i) {
        const Playback playback{.sequence = i, .blend = kBindPose.blend};
        const std::string& name = scene_.models[actor.model].names.sequences[i];
        animations_.bind(
            animations_.add(name.empty() ? "sequence" : name, model, playback, 0, poses), model,
            moved);
    }
}

}  // namespace leafcast::gltf
