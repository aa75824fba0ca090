// Posing: where a model's bones and vertices are at a given time.
#pragma once

#include "leafcast/level/actor.h"
#include "leafcast/level/level.h"

namespace leafcast {

/// The sequence that a playback names, or a still one if the model has none.
Sequence sequence_of(const Model& model, const Playback& playback);

/// How many frames pass before a sequence repeats or ends. A skinned sequence's last frame repeats
/// its first, and a morphed one's does not.
float length_in_frames(const Model& model, const Sequence& sequence);

inline bool plays_again(const Sequence& sequence, const Playback& playback) {
    return sequence.loops && !playback.once;
}

/// The frame that shows at `time`, in seconds. Its fraction is the way to the next frame.
float frame_at(const Model& model, const Playback& playback, float time);

/// How fast a model with ModelSettings::spins turns about Z.
inline constexpr float kSpinDegreesASecond = 100;

/// A number that stays the same for as long as time does not change an actor's pose or placement.
float pose_moment(const Level& level, const Actor& actor, float time);

/// The transform from an actor's model to the world, with its scale and spin.
Transform placement_of(const Model& model, const Actor& actor, float time);

/// A bone's transform at a frame, relative to its parent, or to the model for a root bone.
Transform joint_of(const Model& model, const Playback& playback, float frame, uint32_t bone);

/// Writes every bone's transform at a frame to `bones`, with the model at `placement`.
void pose_bones(const Model& model, const Playback& playback, float frame,
                const Transform& placement, std::span<Transform> bones);

struct PosedPoint {
    vec3 position;
    vec3 normal;  ///< of about unit length, times the placement's scale
};

/// The vertices of a skinned or morphed model at one frame.
class Pose {
public:
    /// `bones` must have an entry for each of the model's bones, and must outlive the pose.
    Pose(const Model& model, const Playback& playback, float frame, const Transform& placement,
         std::span<Transform> bones);

    /// One posed vertex. `index` is in the model's table of points, as BodyShape::points is.
    [[nodiscard]] PosedPoint point(uint32_t index) const;

    /// Poses a range of vertices, faster than point() does. It calls `visit(position, dot(normal,
    /// direction))` for each.
    template <class Visit>
    [[gnu::always_inline]] void for_each_point(Range run, vec3 direction, Visit visit) const {
        LoadedMatrix to_world;
        vec3 toward(0);
        const auto enter = [&](const Transform& space) __attribute__((always_inline)) {
            to_world.load({vec4(space.forward, 0), vec4(space.left, 0), vec4(space.up, 0),
                           vec4(space.origin, 0)});
            toward = space.turn_back(direction) * (1.0F / 127);
        };
        if (model_.settings.kind == ModelKind::Skinned) {
            uint32_t entered = kNone;
            for (const SkinnedPoint& point : model_.points.subspan(run.first, run.count)) {
                if (point.bone != entered) [[unlikely]]
                    enter(bones_[entered = point.bone]);
                visit(vec3(to_world.apply(vec4(point.position, 1))),
                      dot_add(widened(point.normal), toward, 0));
            }
            return;
        }
        enter(placement_);
        for (uint32_t i = run.first; i < run.end(); ++i) {
            const PosedPoint point = morphed(i);
            const vec3 position =
                point.position * model_.settings.morph_scale + model_.settings.morph_offset;
            visit(vec3(to_world.apply(vec4(position, 1))), dot(point.normal, toward));
        }
    }

    [[nodiscard]] const Transform& bone(uint32_t index) const { return bones_[index]; }
    [[nodiscard]] vec3 attachment(uint32_t index) const {
        return bones_[model_.attachments[index].bone].to_world(model_.attachments[index].origin);
    }

private:
    /// A vertex interpolated between two poses, in the poses' packed units.
    [[nodiscard]] PosedPoint morphed(uint32_t index) const {
        const MorphedPoint& from = poses_[0][index];
        const MorphedPoint& to = poses_[1][index];
        return {mix(widened(from.position), widened(to.position), between_),
                mix(widened(from.normal), widened(to.normal), between_)};
    }

    const Model& model_;
    Transform placement_;
    std::span<Transform> bones_;
    std::array<const MorphedPoint*, 2> poses_{};
    float between_ = 0;
};

/// Grows a box of sampled poses, since between two samples a limb swings along an arc that can pass
/// outside both.
inline Box with_room_to_swing(const Box& box) {
    return box.empty() ? box : box.grown(0.1F * length(box.size()));
}

/// A model's bounds over a whole sequence and all its blends, with its controllers at 0. `bones` is
/// scratch memory.
Box bounds_of(const Model& model, uint32_t sequence, std::span<Transform> bones);

/// Calls `visit(event)` for each event whose frame comes after time `from` and by time `to`, at
/// most once each.
template <class Visit>
void for_each_event(const Model& model, const Playback& playback, float from, float to,
                    Visit visit) {
    const Sequence sequence = sequence_of(model, playback);
    const float speed = playback.rate * sequence.frames_per_second;
    const float length = length_in_frames(model, sequence);
    const float first = playback.start_frame + from * speed;
    for (const Event& event : model.events.subspan(sequence.events.first, sequence.events.count)) {
        auto next = static_cast<float>(event.frame);
        if (plays_again(sequence, playback) && length > 0)
            next += length * (std::floor((first - next) / length) + 1);
        if (next > first && next <= playback.start_frame + to * speed) visit(event);
    }
}

}  // namespace leafcast
