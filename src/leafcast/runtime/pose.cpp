#include "leafcast/runtime/pose.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

namespace leafcast {
namespace {

/// A bone's place in its parent's space.
struct Joint {
    vec3 position;
    glm::quat turn;
};

Joint between(const Joint& from, const Joint& to, float amount) {
#ifdef LEAFCAST_SH4_VECTORS
    // slerp() takes 600 cycles on the SH-4. For rotations this close, a normalised linear blend is
    // within a tenth of a degree.
    if (const float cosine = dot(from.turn, to.turn); std::abs(cosine) > 0.97F) {
        const glm::quat turn = from.turn * (1 - amount) + to.turn * (cosine < 0 ? -amount : amount);
        return {mix(from.position, to.position, amount), turn * inverse_root(dot(turn, turn))};
    }
#endif
    return {mix(from.position, to.position, amount), slerp(from.turn, to.turn, amount)};
}

/// The rotation about X, then Y, then Z.
glm::quat turn_of(vec3 radians) {
    const auto [s, c] = sines_and_cosines(radians * 0.5F);
    return {c.x * c.y * c.z + s.x * s.y * s.z, s.x * c.y * c.z - c.x * s.y * s.z,
            c.x * s.y * c.z + s.x * c.y * s.z, c.x * c.y * s.z - s.x * s.y * c.z};
}

/// The reader has checked that the runs cover every frame.
float track_value(const int16_t* run, uint32_t frame) {
    for (;; run += 1 + (*run & 0xff)) {
        const auto values = static_cast<uint32_t>(*run & 0xff);
        const auto frames = static_cast<uint32_t>(*run >> 8 & 0xff);
        if (frame < frames) return run[std::min(frame + 1, values)];
        frame -= frames;
    }
}

/// What the bone controllers add to each channel of a bone, in units and radians.
std::array<float, kBoneChannels> steering_of(const Model& model, const Playback& playback,
                                             uint32_t bone) {
    std::array<float, kBoneChannels> added{};
    for (const Controller& controller : model.controllers) {
        if (controller.bone != bone) continue;
        const auto [least, most] = std::minmax(controller.start, controller.end);
        const float input = playback.controllers[controller.input];
        const float value = controller.wraps ? input : std::clamp(input, least, most);
        added[controller.channel] = controller.channel < 3 ? value : glm::radians(value);
    }
    return added;
}

/// Finds one bone's joint in a sequence.
class JointReader {
public:
    JointReader(const Model& model, const Sequence& sequence, const Playback& playback,
                uint32_t bone)
        : model_(model),
          sequence_(sequence),
          bone_(bone),
          steering_(steering_of(model, playback, bone)) {}

    [[nodiscard]] Joint at(float frame, const std::array<float, 2>& blend) const {
        const uint32_t columns = sequence_.blends[0];
        if (columns == 1 && sequence_.blends[1] == 1) [[likely]]
            return along(frame, sequence_.frames, [&](uint32_t whole) { return stored(0, whole); });
        return along(blend[1] * static_cast<float>(sequence_.blends[1] - 1), sequence_.blends[1],
                     [&](uint32_t row) {
                         return along(blend[0] * static_cast<float>(columns - 1), columns,
                                      [&](uint32_t column) {
                                          return along(
                                              frame, sequence_.frames, [&](uint32_t whole) {
                                                  return stored(row * columns + column, whole);
                                              });
                                      });
                     });
    }

private:
    /// Between the two of `count` joints that are nearest to `place`.
    template <class JointAt>
    static Joint along(float place, uint32_t count, JointAt joint_at) {
        const float held =
            place > 0 ? std::min(place, static_cast<float>(static_cast<int>(count) - 1)) : 0;
        const auto whole = static_cast<uint32_t>(static_cast<int>(held));
        const float rest = held - static_cast<float>(static_cast<int>(whole));
        return rest > 0 ? between(joint_at(whole), joint_at(whole + 1), rest) : joint_at(whole);
    }

    [[nodiscard]] Joint stored(uint32_t blend, uint32_t frame) const {
        const Bone& bone = model_.bones[bone_];
        std::array<float, kBoneChannels> values{};
        for (uint32_t i = 0; i < kBoneChannels; ++i) values[i] = bone.rest[i] + steering_[i];
        if (sequence_.first != kNone) {
            const int16_t* offsets =
                &model_.motion[sequence_.first +
                               (blend * model_.bones.size() + bone_) * kBoneChannels];
            for (uint32_t i = 0; i < kBoneChannels; ++i) {
                const auto bytes = static_cast<uint16_t>(offsets[i]);
                if (bytes != 0)
                    values[i] += track_value(offsets + bytes / 2, frame) * bone.scale[i];
            }
        }
        for (uint32_t axis = 0; axis < 3 && bone_ == sequence_.held_bone; ++axis) {
            if ((sequence_.held_axes >> axis & 1U) != 0) values[axis] = 0;
        }
        return {{values[0], values[1], values[2]}, turn_of({values[3], values[4], values[5]})};
    }

    const Model& model_;
    const Sequence& sequence_;
    uint32_t bone_;
    std::array<float, kBoneChannels> steering_;
};

Box morphed_bounds(const Model& model, const Sequence& sequence) {
    const size_t points = model.shapes[0].points.count;
    Box box;
    for (const MorphedPoint& point :
         model.poses.subspan(sequence.first * points, sequence.frames * points)) {
        box.add(widened(point.position) * model.settings.morph_scale + model.settings.morph_offset);
    }
    return box;
}

}  // namespace

Sequence sequence_of(const Model& model, const Playback& playback) {
    if (model.sequences.empty()) return {};
    return model.sequences[model.sequence_or_first(playback.sequence)];
}

float length_in_frames(const Model& model, const Sequence& sequence) {
    return static_cast<float>(model.settings.kind == ModelKind::Morphed ? sequence.frames
                                                                        : sequence.frames - 1);
}

float frame_at(const Model& model, const Playback& playback, float time) {
    const Sequence sequence = sequence_of(model, playback);
    const float length = length_in_frames(model, sequence);
    float frame = playback.start_frame + time * playback.rate * sequence.frames_per_second;
    if (playback.stepped) frame = std::floor(frame);
    if (plays_again(sequence, playback) && length > 0)
        return std::clamp(glm::mod(frame, length), 0.0F, length);
    // This stops short of a morphed sequence's length, where it would be back at its first pose.
    return std::clamp(frame, 0.0F, static_cast<float>(sequence.frames - 1));
}

float pose_moment(const Level& level, const Actor& actor, float time) {
    if (level.model_header(actor.model).settings.spins) return time;
    return actor.playback.rate == 0 ? 0 : frame_at(level.model(actor.model), actor.playback, time);
}

Transform placement_of(const Model& model, const Actor& actor, float time) {
    vec3 angles = actor.angles;
    if (model.settings.spins) angles.y = glm::mod(kSpinDegreesASecond * time, 360.0F);
    const Transform turned = Transform::from(actor.origin, angles);
    return {turned.forward * actor.scale, turned.left * actor.scale, turned.up * actor.scale,
            actor.origin};
}

Transform joint_of(const Model& model, const Playback& playback, float frame, uint32_t bone) {
    const Sequence sequence = sequence_of(model, playback);
    const Joint joint = JointReader(model, sequence, playback, bone).at(frame, playback.blend);
    const glm::mat3 axes = mat3_cast(joint.turn);
    return {axes[0], axes[1], axes[2], joint.position};
}

void pose_bones(const Model& model, const Playback& playback, float frame,
                const Transform& placement, std::span<Transform> bones) {
    for (uint32_t i = 0; i < model.bones.size(); ++i) {
        const Transform joint = joint_of(model, playback, frame, i);
        const Transform& parent =
            model.bones[i].parent == kNone ? placement : bones[model.bones[i].parent];
        bones[i] = parent.to_world(joint);
    }
}

Pose::Pose(const Model& model, const Playback& playback, float frame, const Transform& placement,
           std::span<Transform> bones)
    : model_(model), placement_(placement), bones_(bones) {
    if (model.settings.kind == ModelKind::Skinned) {
        pose_bones(model, playback, frame, placement, bones);
        return;
    }
    const Sequence sequence = sequence_of(model, playback);
    const auto whole = static_cast<uint32_t>(frame);
    between_ = frame - static_cast<float>(whole);
    for (uint32_t i = 0; i < poses_.size(); ++i) {
        poses_[i] = model.poses.data() + size_t{sequence.first + (whole + i) % sequence.frames} *
                                             model.shapes[0].points.count;
    }
}

PosedPoint Pose::point(uint32_t index) const {
    if (model_.settings.kind == ModelKind::Skinned) {
        const SkinnedPoint& point = model_.points[index];
        const Transform& bone = bones_[point.bone];
        return {bone.to_world(point.position), bone.turn(widened(point.normal) * (1.0F / 127))};
    }
    const PosedPoint point = morphed(index);
    return {placement_.to_world(point.position * model_.settings.morph_scale +
                                model_.settings.morph_offset),
            placement_.turn(point.normal * (1.0F / 127))};
}

Box bounds_of(const Model& model, uint32_t sequence_index, std::span<Transform> bones) {
    Playback playback{.sequence = sequence_index};
    const Sequence sequence = sequence_of(model, playback);
    if (model.settings.kind == ModelKind::Morphed) return morphed_bounds(model, sequence);

    // Reading a track can take a step a frame, so a very long sequence gets fewer poses.
    constexpr uint32_t kMostSteps = 1U << 28;
    const uint32_t steps =
        sequence.frames * static_cast<uint32_t>(model.bones.size()) * kBoneChannels;
    const uint32_t most_poses = std::clamp(kMostSteps / steps, 1U, 512U);
    const uint32_t blends = uint32_t{sequence.blends[0]} * sequence.blends[1];
    const uint32_t stride = 1 + sequence.frames * blends / most_poses;
    Box box;
    for (uint32_t blend = 0; blend < blends; ++blend) {
        const vec2 last = max(vec2(sequence.blends[0], sequence.blends[1]) - 1.0F, 1.0F);
        const vec2 place = vec2(blend % sequence.blends[0], blend / sequence.blends[0]) / last;
        playback.blend = {place.x, place.y};
        for (uint32_t frame = 0; frame < sequence.frames + stride - 1; frame += stride) {
            pose_bones(model, playback, static_cast<float>(frame), {}, bones);
            for (size_t i = 0; i < model.bones.size(); ++i) {
                if (!model.bones[i].bounds.empty())
                    box.add(bones[i].to_world(model.bones[i].bounds));
            }
        }
    }
    return sequence.frames * blends > 1 ? with_room_to_swing(box) : box;
}

}  // namespace leafcast
