#include "leafcast/cook/clip.h"

#include <algorithm>

namespace leafcast {

Clip clip_of(const Model& model, const Playback& playback, float time) {
    const Sequence sequence = sequence_of(model, playback);
    const float speed = playback.rate * sequence.frames_per_second;
    const float length = length_in_frames(model, sequence);
    const float first = std::floor(frame_at(model, playback, time));
    Clip clip;
    // Some models state a rate of 0, and leave it to the game's code.
    clip.keys_a_second =
        speed == 0 ? Sequence().frames_per_second : std::clamp(std::abs(speed), 0.01F, 1000.0F);
    for (uint32_t key = 0; key <= static_cast<uint32_t>(length); ++key) {
        float frame = first + static_cast<float>(key) * (speed < 0 ? -1.0F : 1.0F);
        if (sequence.loops && (frame < 0 || frame > length)) frame += frame < 0 ? length : -length;
        clip.frames.push_back(std::clamp(frame, 0.0F, length));
    }
    return clip;
}

bool is_moving(const Model& model, const Playback& playback) {
    const Sequence sequence = sequence_of(model, playback);
    return sequence.frames > 1 && playback.rate * sequence.frames_per_second != 0;
}

Range all_poses(const Model& model) {
    if (model.settings.kind != ModelKind::Morphed) return {};
    return {0, model.sequences.back().first + model.sequences.back().frames};
}

Range poses_of(const Model& model, const Playback& playback) {
    const Sequence sequence = sequence_of(model, playback);
    return model.settings.kind == ModelKind::Morphed ? Range{sequence.first, sequence.frames}
                                                     : Range();
}

}  // namespace leafcast
