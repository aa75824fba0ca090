#include "leafcast/level/dreamcast/samples.h"

#include <cstring>

namespace leafcast {

SampleReader::SampleReader(const Level& level, uint32_t sound, uint32_t first_frame)
    : entry_(&level.sounds[sound]),
      bytes_(level.sound_files.data() + entry_->file.first),
      end_(entry_->sound.loop.count > 0 ? entry_->sound.loop.end() : entry_->sound.frames) {
    seek(std::min(first_frame, end_));
}

void SampleReader::seek(uint32_t frame) {
    state_ = {};
    frame_ = entry_->codec == SoundCodec::Stream  ? frame - frame % kStreamBlockFrames
             : entry_->codec == SoundCodec::Adpcm ? 0
                                                  : frame;
    while (frame_ < frame) next();
}

int16_t SampleReader::next() {
    if (frame_ == end_) {
        if (!entry_ || entry_->sound.loop.count == 0) return 0;
        seek(entry_->sound.loop.first);
    }
    size_t at = frame_++;
    const uint8_t* bytes = bytes_;
    if (entry_->codec == SoundCodec::Stream) {
        bytes += at / kStreamBlockFrames * kStreamBlockBytes + sizeof(state_);
        at %= kStreamBlockFrames;
        if (at == 0) std::memcpy(&state_, bytes - sizeof(state_), sizeof(state_));
    } else if (entry_->codec == SoundCodec::Pcm16) {
        return static_cast<int16_t>(bytes[2 * at] | bytes[2 * at + 1] << 8);
    } else if (entry_->codec == SoundCodec::Pcm8) {
        return static_cast<int16_t>(bytes[at] << 8);
    }
    state_.take(unsigned{bytes[at / 2]} >> at % 2 * 4);
    return state_.sample;
}

}  // namespace leafcast
