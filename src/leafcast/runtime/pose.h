// From a figure and a moment to where its bones and points are.
#pragma once

#include "leafcast/geometry/actor.h"
#include "leafcast/runtime/level.h"

namespace leafcast {

/// The playback's sequence; a still one if the figure has none.
Sequence sequence_of(const Figure& figure, const Playback& playback);

/// How many frames pass before a sequence repeats or ends. A skinned one's last frame is its first
/// again, and a morphed one's is not.
float length_in_frames(const Figure& figure, const Sequence& sequence);

/// Which frame it is, with the fraction of the way to the next.
float frame_at(const Figure& figure, const Playback& playback, float time);

inline constexpr float kSpinDegreesASecond = 100;

/// A model's place in the world, scale and all.
Transform placement_of(const Figure& figure, const Actor& actor, float time);

/// A bone's place at a frame: in its parent's space, or for a root in the model's.
Transform joint_of(const Figure& figure, const Playback& playback, float frame, uint32_t bone);

/// Writes each bone's place at a frame, in the space in which the model's is `placement`.
void pose_bones(const Figure& figure, const Playback& playback, float frame,
                const Transform& placement, std::span<Transform> bones);

struct PosedPoint {
    vec3 position;
    vec3 normal;  ///< of about unit length, times the placement's scale
};

/// The points of a model at one frame.
class Pose {
public:
    /// `bones` has room for the figure's, and must outlive the pose.
    Pose(const Figure& figure, const Playback& playback, float frame, const Transform& placement,
         std::span<Transform> bones);

    /// `index` is in the figure's table, as BodyShape::points counts.
    [[nodiscard]] PosedPoint point(uint32_t index) const;

    [[nodiscard]] const Transform& bone(uint32_t index) const { return bones_[index]; }
    [[nodiscard]] vec3 attachment(uint32_t index) const {
        return bones_[figure_.attachments[index].bone].to_world(figure_.attachments[index].origin);
    }

private:
    const Figure& figure_;
    Transform placement_;
    std::span<Transform> bones_;
    std::array<const MorphedPoint*, 2> poses_{};
    float between_ = 0;
};

/// A box round a model through all of a sequence and its blends, with its controllers at 0.
/// `bones` is room to work in.
Box bounds_of(const Figure& figure, uint32_t sequence, std::span<Transform> bones);

/// Calls `visit(event)` for each event whose frame comes after time `from` and by time `to`, at
/// most once each.
template <class Visit>
void for_each_event(const Figure& figure, const Playback& playback, float from, float to,
                    Visit visit) {
    const Sequence sequence = sequence_of(figure, playback);
    const float speed = playback.rate * sequence.frames_per_second;
    const float length = length_in_frames(figure, sequence);
    const float first = playback.start_frame + from * speed;
    for (const Event& event : figure.events.subspan(sequence.events.first, sequence.events.count)) {
        auto next = static_cast<float>(event.frame);
        if (sequence.loops && length > 0)
            next += length * (std::floor((first - next) / length) + 1);
        if (next > first && next <= playback.start_frame + to * speed) visit(event);
    }
}

}  // namespace leafcast
