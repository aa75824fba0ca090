// A model's sequences as keys, for engines and formats that animate by themselves.
#pragma once

#include <vector>

#include "leafcast/runtime/pose.h"

namespace leafcast {

/// Every copy of a model is bound in this pose, whatever it then plays.
inline constexpr Playback kBindPose{.blend = {0.5F, 0.5F}};

/// One pass through a sequence, with a key a frame.
struct Clip {
    std::vector<float> frames;  ///< of each key
    float keys_a_second = 1;

    [[nodiscard]] float time_of(size_t key) const {
        return static_cast<float>(key) / keys_a_second;
    }
};

/// Returns a clip that starts at the frame that shows at `time`.
Clip clip_of(const Model& model, const Playback& playback, float time);

bool is_moving(const Model& model, const Playback& playback);

// A Quake model has a pose for each frame of each sequence, and a skinned one has none.

Range all_poses(const Model& model);
Range poses_of(const Model& model, const Playback& playback);

inline uint32_t pose_at(const Sequence& sequence, float frame) {
    return sequence.first + static_cast<uint32_t>(frame) % sequence.frames;
}

/// Calls `visit(sequence, frame)` for each of those poses.
template <class Visit>
void for_each_pose(const Model& model, Range poses, Visit visit) {
    for (uint32_t index = 0; index < model.sequences.size(); ++index) {
        const Sequence& sequence = model.sequences[index];
        if (sequence.first < poses.first || sequence.first >= poses.end()) continue;
        for (uint32_t frame = 0; frame < sequence.frames; ++frame) visit(index, frame);
    }
}

}  // namespace leafcast
