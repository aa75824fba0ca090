#include "leafcast/export/gltf/motion.h"

#include "leafcast/core/limits.h"

namespace leafcast::gltf {
namespace {

/// Of the two quaternions for a turn, the one nearer the last, or a viewer might go the long way.
void push_turn(std::vector<vec4>& turns, const Transform& joint) {
    const vec4 turn = rotation_of(joint);
    turns.push_back(!turns.empty() && dot(turn, turns.back()) < 0 ? -turn : turn);
}

}  // namespace

template <class Value>
void Animations::add_sampler(tinygltf::Animation& animation, std::vector<float> times,
                             std::vector<Value> values) {
    // What stays still needs only its ends, which keep the animation its length.
    if (times.size() > 2 && values.size() == times.size() &&
        std::ranges::count(values, values[0]) == std::ssize(values)) {
        times = {times.front(), times.back()};
        values.resize(2);
    }
    tinygltf::AnimationSampler& sampler = animation.samplers.emplace_back();
    sampler.input = document_.accessor(times, Use::Times);
    sampler.output = document_.accessor(values, Use::Other);
}

int Animations::add(std::string_view name, const Model& model, const Playback& playback,
                    float start_time, Range poses) {
    const Clip clip = clip_of(model, playback, start_time);
    const bool skinned = model.settings.kind == ModelKind::Skinned;
    keys_ += clip.frames.size() * (skinned ? model.bones.size() : poses.count);
    check_limit(keys_, limits::kGltfKeys, "keys of animation");

    std::vector<float> times;
    std::vector<float> weights(clip.frames.size() * poses.count);
    std::vector<std::vector<vec3>> places(skinned ? model.bones.size() : 0);
    std::vector<std::vector<vec4>> turns(places.size());
    for (size_t key = 0; key < clip.frames.size(); ++key) {
        const float frame = clip.frames[key];
        times.push_back(clip.time_of(key));
        if (!skinned)
            weights[key * poses.count + pose_at(sequence_of(model, playback), frame) -
                    poses.first] = 1;
        for (uint32_t bone = 0; bone < places.size(); ++bone) {
            const Transform joint = joint_of(model, playback, frame, bone);
            places[bone].push_back(position_of(joint.origin));
            push_turn(turns[bone], joint);
        }
    }
    tinygltf::Animation animation;
    animation.name = names_.take(valid_text(name));
    if (!skinned) add_sampler(animation, times, weights);
    for (size_t bone = 0; bone < places.size(); ++bone) {
        add_sampler(animation, times, places[bone]);
        add_sampler(animation, times, turns[bone]);
    }
    return Document::add(document_.model.animations, std::move(animation));
}

int Animations::add_spin() {
    std::vector<float> times;
    std::vector<vec4> turns;
    for (const float yaw : {0.0F, 90.0F, 180.0F, 270.0F, 360.0F}) {
        times.push_back(yaw / kSpinDegreesASecond);
        push_turn(turns, Transform::from(vec3(0), {0, yaw, 0}));
    }
    tinygltf::Animation animation;
    animation.name = names_.take("spin");
    add_sampler(animation, times, turns);
    return Document::add(document_.model.animations, std::move(animation));
}

void Animations::add_channel(int animation, size_t sampler, int node, const char* path) {
    tinygltf::AnimationChannel& channel =
        document_.model.animations[static_cast<size_t>(animation)].channels.emplace_back();
    channel.sampler = static_cast<int>(sampler);
    channel.target_node = node;
    channel.target_path = path;
}

void Animations::bind(int animation, const Model& model, std::span<const int> nodes) {
    if (model.settings.kind == ModelKind::Morphed)
        return add_channel(animation, 0, nodes[0], "weights");
    for (size_t bone = 0; bone < nodes.size(); ++bone) {
        add_channel(animation, 2 * bone, nodes[bone], "translation");
        add_channel(animation, 2 * bone + 1, nodes[bone], "rotation");
    }
}

void Animations::bind_spin(int animation, int node) {
    add_channel(animation, 0, node, "rotation");
}

}  // namespace leafcast::gltf
