#pragma once

#include "leafcast/level/dreamcast/samples.h"
#include "leafcast/runtime/entities/voices.h"

namespace leafcast::dreamcast {

/// The sound chip, worked from the CPU with its own processor stopped.
class SoundChip {
public:
    /// Copies the sounds that are not streamed to its memory.
    SoundChip(const Level& level, Arena& arena);

    static size_t bytes_needed(const Level& level) {
        return level.sounds.size() * sizeof(uint32_t);
    }

    /// Stops every voice, whoever started it.
    static void silence();

    /// Starts, changes and stops voices, and feeds the streams. Call it ten times a second or more.
    void update(std::span<const Heard> voices);

private:
    struct Channel {
        VoiceId voice = kNone;
        Heard set{};  ///< what its registers were last made from
        bool streams = false;
        uint32_t written = 0;  ///< in its ring
        uint32_t lead = 0;     ///< how far that was ahead of the chip
        SampleReader reader;
    };

    void start(uint32_t index, const Heard& voice);
    void adjust(uint32_t index, const Heard& voice);
    void feed(uint32_t index, uint32_t played);

    const Level& level_;
    std::span<uint32_t> addresses_;  ///< by sound
    std::array<Channel, Voices::kMostHeard> channels_;
};

}  // namespace leafcast::dreamcast
