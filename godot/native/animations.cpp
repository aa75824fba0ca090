#include "leafcast/base/unique_names.h"
#include "leafcast/cook/clip.h"
#include "model_nodes.h"

namespace leafcast::godot {
namespace {

// Animation.TrackType's numbers.
constexpr int kPositionTrack = 1;
constexpr int kRotationTrack = 2;
constexpr int kBlendShapeTrack = 4;

std::vector<std::string> legal_names(const std::vector<std::string>& names, std::string_view banned,
                                     const char* otherwise, bool lower) {
    UniqueNames unique;
    std::vector<std::string> legal;
    for (const std::string& name : names) {
        auto text = Variant(lower ? lower_case(name) : name).as<std::string>();
        std::ranges::replace_if(
            text, [&](char c) { return banned.find(c) != std::string_view::npos; }, '_');
        legal.push_back(unique.take(text.empty() ? otherwise : text));
    }
    return legal;
}

/// `value_at(key)` gives a vector. Keys that blending would give anyway are left out.
template <class ValueAt>
void add_track(const Variant& animation, int type, const std::string& path, const Clip& clip,
               ValueAt value_at) {
    std::vector<float> keys;
    for (size_t key = 0; key < clip.frames.size(); ++key) {
        const auto value = value_at(key);
        if (key > 0 && value == value_at(key - 1) &&
            (key + 1 == clip.frames.size() || value == value_at(key + 1)))
            continue;
        keys.insert(keys.end(), {clip.time_of(key), 1});
        for (int i = 0; i < value.length(); ++i) keys.push_back(value[i]);
    }
    const auto track = animation.call("add_track", type).as<int>();
    animation.call("track_set_path", track, path);
    animation.put(formatted("tracks/{}/keys", track), keys);
}

}  // namespace

std::vector<std::string> bone_names(const SceneModel& model) {
    return legal_names(model.names.bones, ":/", "bone", false);
}

std::vector<std::string> animation_names(const SceneModel& model) {
    return legal_names(model.names.sequences, " /\\:,[", "sequence", true);
}

void add_root_motion(const Variant& animation, vec3 stride) {
    if (stride == vec3(0)) return;
    const auto track = animation.call("add_track", kPositionTrack).as<int>();
    animation.call("track_set_path", track, "Motion");
    animation.call("position_track_insert_key", track, 0.0, vec3(0));
    animation.call("position_track_insert_key", track, animation["length"], stride);
    animation.call("set_meta", "speed", length(stride) / animation["length"].as<float>());
}

Variant animation_of(const SceneModel& source, const Model& model, const Playback& playback,
                     Space space, std::span<const std::string> meshes) {
    const Range poses = all_poses(model);
    const Sequence sequence = sequence_of(model, playback);
    const Clip clip = clip_of(model, playback, 0);
    Variant animation = make("Animation");
    animation.set("length", clip.time_of(std::max<size_t>(clip.frames.size() - 1, 1)))
        .set("loop_mode", sequence.loops ? 1 : 0);

    const std::vector<std::string> bones = bone_names(source);
    std::vector<Transform> joints(clip.frames.size());
    for (uint32_t bone = 0; bone < model.bones.size(); ++bone) {
        std::ranges::transform(clip.frames, joints.begin(),
                               [&](float frame) { return joint_of(model, playback, frame, bone); });
        const std::string path = "Skeleton3D:" + bones[bone];
        add_track(animation, kPositionTrack, path, clip,
                  [&](size_t key) { return space.point(joints[key].origin); });
        add_track(animation, kRotationTrack, path, clip, [&](size_t key) {
            const glm::quat turn = normalize(
                quat_cast(glm::mat3(joints[key].forward, joints[key].left, joints[key].up)));
            return vec4(space.direction({turn.x, turn.y, turn.z}), turn.w);
        });
    }
    for (const std::string& mesh : meshes) {
        for (uint32_t pose = poses.first; pose < poses.end(); ++pose) {
            add_track(
                animation, kBlendShapeTrack, formatted("{}:pose{}", mesh, pose), clip,
                [&](size_t key) {
                    return glm::vec<1, float>(pose_at(sequence, clip.frames[key]) == pose ? 1 : 0);
                });
        }
    }
    return animation;
}

}  // namespace leafcast::godot
