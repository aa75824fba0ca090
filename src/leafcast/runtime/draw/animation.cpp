#include "leafcast/runtime/draw/animation.h"

#include <algorithm>
#include <cmath>

namespace leafcast {

uint32_t texture_at(const Level& level, const Material& material, bool toggled, float time) {
    const Range cycle = material.cycles[toggled ? 1 : 0];
    if (cycle.count == 0) return material.texture;
    return level.frames[cycle.first + step_at(time, material.frames_per_second, cycle.count)];
}

float scroll_at(const Material& material, float speed, float time) {
    if (material.kind != MaterialKind::Scroll) return 0;
    return glm::fract(-speed * time / material.stated_width);
}

uint8_t amount_at(const Appearance& appearance, uint32_t edict, float time) {
    if (appearance.blend == Blend::Opaque) return 255;

    const auto wave = [&](float rate) {
        return std::sin(rate * time + 363 * static_cast<float>(edict));
    };
    const auto pulse = [&](float rate, float size) {
        const float amount = static_cast<float>(appearance.amount) + size * wave(rate);
        // A brush of one colour keeps its amount, which an effect can only take away.
        if (appearance.blend == Blend::Tint && amount >= 1) return appearance.amount;
        return static_cast<uint8_t>(std::clamp(amount, 0.0F, 255.0F));
    };
    const auto strobe = [&](float sines) {
        return sines <= -0.05F ? uint8_t{0} : appearance.amount;
    };
    switch (appearance.effect) {
    case 1: return pulse(2, 16);
    case 2: return pulse(8, 16);
    case 3: return pulse(2, 64);
    case 4: return pulse(8, 64);
    case 9: return strobe(wave(4));
    case 10: return strobe(wave(16));
    case 11: return strobe(wave(36));
    case 12: return strobe(std::sin(2 * time) + wave(17));
    case 13: return strobe(std::sin(16 * time) + wave(23));
    case kDistort:
    case kHologram:
        return static_cast<uint8_t>(kHologramAmount - 32 +
                                    scrambled(frame_number(time) + scrambled(edict)) % 64);
    default: return appearance.amount;
    }
}

}  // namespace leafcast
