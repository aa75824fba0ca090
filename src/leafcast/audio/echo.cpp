#include "leafcast/audio/echo.h"

#include <cmath>

namespace leafcast {
namespace {

struct Acoustics {
    float gain;
    float seconds;     ///< in which it falls by 60 dB
    float brightness;  ///< 1 keeps the high notes as long as the low
};

/// For Half-Life's room types: none, generic; then small, medium and large of metal, tunnel,
/// chamber, bright, water, concrete, outside, cavern and weird.
Acoustics acoustics_of(uint32_t room) {
    constexpr std::array<Acoustics, 9> kKinds{{{0.35F, 0.9F, 1},
                                               {0.35F, 1.6F, 0.6F},
                                               {0.3F, 1.1F, 0.7F},
                                               {0.35F, 1, 1},
                                               {0.5F, 1.2F, 0.05F},
                                               {0.3F, 1.2F, 0.8F},
                                               {0.1F, 1.6F, 0.4F},
                                               {0.35F, 2.4F, 0.4F},
                                               {0.5F, 2.8F, 0.9F}}};
    if (room < 2) return {room == 0 ? 0 : 0.15F, 0.6F, 0.8F};
    Acoustics kind = kKinds.at((room - 2) / 3 % kKinds.size());
    kind.seconds *= 0.7F + 0.45F * static_cast<float>((room - 2) % 3);
    return kind;
}

}  // namespace

Echo::Echo(uint32_t rate) : rate_(static_cast<float>(rate)) {
    // The delays are chosen so that no two lines resonate at one frequency.
    constexpr std::array kSeconds{0.0297F, 0.0371F, 0.0437F, 0.0533F};
    for (size_t i = 0; i < lines_.size(); ++i)
        lines_[i].samples.resize(1 + static_cast<size_t>(kSeconds[i] * rate_));
}

void Echo::enter(uint32_t room) {
    const Acoustics acoustics = acoustics_of(room);
    gain_ = acoustics.gain;
    brightness_ = 1 - std::pow(0.9F * (1 - acoustics.brightness), 22050 / rate_);
    for (Line& line : lines_)
        line.kept =
            std::pow(0.001F, static_cast<float>(line.samples.size()) / (rate_ * acoustics.seconds));
}

vec2 Echo::answer(vec2 sound) {
    // Far below hearing. It keeps a dying ring out of the denormal numbers, which are slow.
    constexpr float kHum = 1e-6F;
    float sum = 0;
    for (Line& line : lines_)
        sum += line.dulled += brightness_ * (line.samples[line.at] - line.dulled);
    // Taking away half of the sum is a Householder reflection, which spreads each line over all of
    // them and adds no energy.
    const vec2 sent = 0.5F * gain_ * sound + kHum;
    for (size_t i = 0; i < lines_.size(); ++i) {
        Line& line = lines_[i];
        line.samples[line.at] =
            line.kept * (line.dulled - sum / 2) + (i % 2 == 0 ? sent.x : sent.y);
        if (++line.at == line.samples.size()) line.at = 0;
    }
    return {lines_[0].dulled - lines_[3].dulled, lines_[1].dulled - lines_[2].dulled};
}

}  // namespace leafcast
