#include "leafcast/runtime/models/rig_pose.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

namespace leafcast {
namespace {

/// The keys on each side of a moment.
struct KeyPair {
    vec4 before, after;
    float part;

    KeyPair(const RigView& rig, Range run, float time) {
        const std::span<const RigKey> keys = rig.keys.subspan(run.first, run.count);
        const auto next = std::ranges::upper_bound(keys, time, {}, &RigKey::time);
        const RigKey& first = next == keys.begin() ? keys.front() : next[-1];
        const RigKey& second = next == keys.end() ? keys.back() : *next;
        before = first.value;
        after = second.value;
        part = second.time > first.time ? (time - first.time) / (second.time - first.time) : 0;
    }

    [[nodiscard]] vec3 vector() const { return mix(before, after, part); }
    [[nodiscard]] glm::quat turn() const {
        const auto quat_of = [](vec4 value) {
            return glm::quat(value.w, value.x, value.y, value.z);
        };
        return slerp(quat_of(before), quat_of(after), part);
    }
};

Transform track_at(const RigView& rig, const RigTrack& track, float time) {
    const glm::mat3 axes = mat3_cast(KeyPair(rig, track.keys[1], time).turn());
    const vec3 size = KeyPair(rig, track.keys[2], time).vector();
    return {axes[0] * size.x, axes[1] * size.y, axes[2] * size.z,
            KeyPair(rig, track.keys[0], time).vector()};
}

}  // namespace

RigPose::RigPose(const Model& model, const RigView& rig, const Playback& playback, float frame,
                 const Transform& placement, std::span<Transform> joints)
    : points_(rig.points), joints_(joints) {
    std::span<const RigTrack> tracks;
    if (!model.sequences.empty()) {
        const Range run = rig.sequence_tracks[model.sequence_or_first(playback.sequence)];
        tracks = rig.tracks.subspan(run.first, run.count);
    }
    const float time = frame / sequence_of(model, playback).frames_per_second;
    for (uint32_t i = 0; i < rig.joints.size(); ++i) {
        const RigJoint& joint = rig.joints[i];
        const bool moves = !tracks.empty() && tracks[0].joint == i;
        const Transform& parent = joint.parent == kNone ? placement : joints[joint.parent];
        joints[i] = parent.to_world(moves ? track_at(rig, tracks[0], time) : joint.rest);
        if (moves) tracks = tracks.subspan(1);
    }
}

PosedPoint RigPose::point(uint32_t index) const {
    const RigPoint& point = points_[index];
    PosedPoint posed{vec3(0), vec3(0)};
    for (size_t i = 0; i < point.weights.size() && point.weights[i] != 0; ++i) {
        const Transform& joint = joints_[point.joints[i]];
        const float weight = static_cast<float>(point.weights[i]) / 255;
        posed.position += weight * joint.to_world(point.position);
        posed.normal += weight * joint.turn(widened(point.normal));
    }
    posed.normal *= inverse_root(std::max(dot(posed.normal, posed.normal), 1e-20F));
    return posed;
}

Box bounds_of(const Model& model, const RigView& rig, uint32_t sequence,
              std::span<Transform> joints) {
    constexpr uint32_t kMostPoses = 256;
    const Playback playback{.sequence = sequence};
    const uint32_t frames = sequence_of(model, playback).frames;
    const uint32_t stride = 1 + frames / kMostPoses;
    Box box;
    for (uint32_t frame = 0; frame < frames + stride - 1; frame += stride) {
        const RigPose pose(model, rig, playback, static_cast<float>(frame), {}, joints);
        for (size_t i = 0; i < rig.joints.size(); ++i) {
            if (!rig.joints[i].bounds.empty()) box.add(joints[i].to_world(rig.joints[i].bounds));
        }
    }
    return frames > 1 ? with_room_to_swing(box) : box;
}

}  // namespace leafcast
