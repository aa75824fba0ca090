#pragma once

#include <array>
#include <vector>

#include "leafcast/geometry/vector.h"

namespace leafcast {

/// The reverberation of one of Half-Life's room types: four delay lines that feed one another.
class Echo {
public:
    explicit Echo(uint32_t rate);

    /// `room` is as Play::room() gives it. What still rings dies away as the new room would have
    /// it.
    void enter(uint32_t room);
    /// Takes a frame, left and right, and gives what the room adds to it.
    vec2 answer(vec2 sound);

private:
    struct Line {
        std::vector<float> samples;
        size_t at = 0;
        float kept = 0;    ///< the share of a sample that is left after each time round
        float dulled = 0;  ///< the low-pass filter's last output
    };

    float rate_;
    std::array<Line, 4> lines_;
    float gain_ = 0, brightness_ = 1;
};

}  // namespace leafcast
