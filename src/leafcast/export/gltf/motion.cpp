#include "leafcast/export/gltf/motion.h"

#include "leafcast/base/limits.h"

namespace leafcast::gltf {
namespace {

/// Of the two quaternions for a turn, the one nearer the last, or a viewer might go the long way.
void push_turn(std::vector<vec4>& turns, const Transform& joint) {
    const vec4 turn = rotation_of(joint);
    turns.push_back(!turns.empty() && dot(turn, turns.back()) < 0 ? -turn : turn);
}

/// The weight of each of `poses` in a morphed model, at a whole frame.
std::vector<float> weights_of(const Figure& figure, const Playback& playback, float frame,
                              Range poses) {
    const Sequence sequence = sequence_of(figure, playback);
    std::vector<float> weights(poses.count);
    weights[sequence.first - poses.first + static_cast<uint32_t>(frame) % sequence.frames] = 1;
    return weights;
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

int Animations::add(std::string_view name, const Figure& figure, const Clip& clip) {
    const Sequence sequence = sequence_of(figure, clip.playback);
    const float speed = clip.playback.rate * sequence.frames_per_second;
    const float length = length_in_frames(figure, sequence);
    // Some models state a rate of 0, and leave it to the game's code.
    const float keys_a_second =
        speed == 0 ? Sequence().frames_per_second : std::clamp(std::abs(speed), 0.01F, 1000.0F);
    const float first = std::floor(frame_at(figure, clip.playback, clip.start_time));
    const bool skinned = figure.settings.kind == FigureKind::Skinned;
    keys_ += static_cast<uint64_t>(length + 1) * (skinned ? figure.bones.size() : clip.poses.count);
    check_limit(keys_, limits::kGltfKeys, "keys of animation");

    std::vector<float> times;
    std::vector<float> weights;
    std::vector<std::vector<vec3>> places(skinned ? figure.bones.size() : 0);
    std::vector<std::vector<vec4>> turns(places.size());
    for (uint32_t key = 0; key <= static_cast<uint32_t>(length); ++key) {
        times.push_back(static_cast<float>(key) / keys_a_second);
        float frame = first + static_cast<float>(key) * (speed < 0 ? -1.0F : 1.0F);
        if (sequence.loops && (frame < 0 || frame > length)) frame += frame < 0 ? length : -length;
        frame = std::clamp(frame, 0.0F, length);
        if (!skinned)
            std::ranges::copy(weights_of(figure, clip.playback, frame, clip.poses),
                              std::back_inserter(weights));
        for (uint32_t bone = 0; bone < places.size(); ++bone) {
            const Transform joint = joint_of(figure, clip.playback, frame, bone);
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

void Animations::bind(int animation, const Figure& figure, std::span<const int> nodes) {
    if (figure.settings.kind == FigureKind::Morphed)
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
