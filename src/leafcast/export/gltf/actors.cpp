#include "leafcast/export/gltf/actors.h"

#include <glm/gtc/matrix_inverse.hpp>

#include "leafcast/runtime/animation.h"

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
    const Figure figure = frame_.level->figure(actor.figure);
    if (figure.settings.kind == FigureKind::Sprite)
        return Transform::from(actor.origin, figure.settings.facing == SpriteFacing::Oriented
                                                 ? actor.angles
                                                 : vec3(0));
    Actor unscaled = actor;
    unscaled.scale = 1;
    return leafcast::placement_of(figure, unscaled, frame_.time);
}

std::vector<int> Actors::add_skeleton(const Actor& actor, int node, int mesh) {
    const Figure figure = frame_.level->figure(actor.figure);
    const std::vector<std::string>& names = scene_.figures[actor.figure].names.bones;
    const float frame = frame_at(figure, actor.playback, frame_.time);
    UniqueNames unique;
    tinygltf::Skin skin;
    for (uint32_t i = 0; i < figure.bones.size(); ++i) {
        const uint32_t parent = figure.bones[i].parent;
        skin.joints.push_back(document_.add_node(unique.take(bone_name(names[i])),
                                                 parent == kNone ? node : skin.joints[parent],
                                                 joint_of(figure, actor.playback, frame, i)));
    }
    std::vector<Transform> bones(figure.bones.size());
    pose_bones(figure, kBindPose, 0, {}, bones);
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
    const Figure figure = frame_.level->figure(actor.figure);
    if (figure.settings.kind == FigureKind::Skinned)
        return add_skeleton(actor, node,
                            meshes_.of_model(actor, {.playback = kBindPose, .skinned = true}));
    const int mesh = document_.node(node).mesh = meshes_.of_model(
        actor, {.playback = {.sequence = actor.playback.sequence}, .targets = targets});
    return mesh < 0 ? std::vector<int>() : std::vector{node};
}

void Actors::place(const Actor& actor, int node) {
    if (!actor.visible || amount_at(actor.appearance, actor.entity, frame_.time) == 0) return;
    if (actor.scale != 1) document_.node(node).scale.assign(3, actor.scale);
    const Figure figure = frame_.level->figure(actor.figure);
    if (figure.settings.kind == FigureKind::Sprite) {
        document_.node(node).mesh = meshes_.of_sprite(actor);
        return;
    }
    if (figure.settings.spins)
        animations_.bind_spin(spin_ ? *spin_ : spin_.emplace(animations_.add_spin()), node);

    const Playback& playback = actor.playback;
    const float frame = frame_at(figure, playback, frame_.time);
    if (!is_moving(figure, playback)) {
        document_.node(node).mesh = meshes_.of_model(actor, {playback, frame});
        return;
    }
    const Range poses = poses_of(figure, playback);
    const std::vector<int> moved = attach(actor, node, poses);
    if (moved.empty()) return;
    const auto [clip, fresh] =
        clips_.try_emplace({actor.figure, playback.sequence, std::floor(frame), playback.rate});
    if (fresh) {
        const SceneFigure& source = scene_.figures[actor.figure];
        const std::string& name =
            source.names.sequences[figure.sequence_or_first(playback.sequence)];
        clip->second = animations_.add(formatted("{} {}", Path(source.name).stem().string(), name),
                                       figure, playback, frame_.time, poses);
    }
    animations_.bind(clip->second, figure, moved);
}

void Actors::show_whole(const Actor& actor, int node) {
    const Figure figure = frame_.level->figure(actor.figure);
    const Range poses = all_poses(figure);
    Actor bound = actor;
    bound.playback = kBindPose;
    bound.playback.rate = 0;
    const std::vector<int> moved = attach(bound, node, poses);
    for (uint32_t i = 0; i < figure.sequences.size() && !moved.empty(); ++i) {
        const Playback playback{.sequence = i, .blend = kBindPose.blend};
        const std::string& name = scene_.figures[actor.figure].names.sequences[i];
        animations_.bind(
            animations_.add(name.empty() ? "sequence" : name, figure, playback, 0, poses), figure,
            moved);
    }
}

}  // namespace leafcast::gltf
