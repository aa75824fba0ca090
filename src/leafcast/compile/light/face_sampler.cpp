#include "leafcast/compile/light/face_sampler.h"

namespace leafcast::compiler {

FaceSampler::FaceSampler(const Rays& rays, const LuxelGrid& face, int samples)
    : rays_(rays),
      face_(face),
      samples_(samples),
      middles_(face.size),
      parts_(face.size),
      amounts_(face.size) {
    for_each_place(face.size, [&](ivec2 luxel) {
        middles_[luxel] = rays.spot_at(face, face.first + luxel, margin_of(face));
        if (!middles_[luxel] && !face.is_bare && !parts_of(luxel).empty())
            middles_[luxel] = parts_of(luxel)[0];
    });
}

void FaceSampler::measure(const Shine& shine, float most, float faint) {
    const float faintness = faint / most;
    if (faintness > 4) return measure_coarsely(shine, 8);
    if (faintness > 1) return measure_coarsely(shine, 3);
    if (faintness > 0.5F) return measure_coarsely(shine, 2);
    measure_finely(shine, faint / 2 / largest_part(shine.source.lamp.color));
}

void FaceSampler::measure_coarsely(const Shine& shine, int stride) {
    const auto snapped = [&](ivec2 luxel, int more) {
        return min((luxel / stride + more) * stride, face_.size - 1);
    };
    const auto is_measured = [&](ivec2 luxel) {
        return all(equal(luxel, snapped(luxel, 0)) || equal(luxel, face_.size - 1));
    };
    for_each_place(face_.size, [&](ivec2 luxel) {
        if (is_measured(luxel)) measure_middle(shine, luxel);
    });
    for_each_place(face_.size, [&](ivec2 luxel) {
        if (is_measured(luxel) || !middles_[luxel]) return;
        const ivec2 low = snapped(luxel, 0);
        const ivec2 high = snapped(luxel, 1);
        const vec2 part = vec2(luxel - low) / vec2(max(high - low, 1));
        vec2 sum(0);
        for_each_place(ivec2(2), [&](ivec2 corner) {
            const vec2 nearness = abs(vec2(1 - corner) - part);
            if (const ivec2 other = low + corner * (high - low); middles_[other])
                sum += nearness.x * nearness.y * vec2(amounts_[other], 1);
        });
        amounts_[luxel] = sum.y > 0 ? sum.x / sum.y : shine.at(*middles_[luxel], 0, 1);
    });
}

void FaceSampler::measure_finely(const Shine& shine, float unseen) {
    // The further difference that is let pass, as a fraction of the brighter of two neighbours.
    const float steep = samples_ > 2 ? 0 : 0.4F;
    for_each_place(face_.size, [&](ivec2 luxel) { measure_middle(shine, luxel); });
    if (samples_ == 1) return;
    steep_.clear();
    for_each_place(face_.size, [&](ivec2 luxel) {
        const auto differs = [&](ivec2 step) {
            if (!middles_.has(luxel + step) || !middles_[luxel + step]) return false;
            const float a = std::abs(amounts_[luxel]);
            const float b = std::abs(amounts_[luxel + step]);
            return std::abs(a - b) > unseen + steep * std::max(a, b);
        };
        if (middles_[luxel] &&
            (differs({1, 0}) || differs({-1, 0}) || differs({0, 1}) || differs({0, -1})))
            steep_.push_back(luxel);
    });
    for (const ivec2 luxel : steep_) {
        const std::vector<Spot>& parts = parts_of(luxel);
        const auto count = static_cast<int>(parts.size());
        for (int turn = 0; turn < count; ++turn)
            amounts_[luxel] += shine.at(parts[static_cast<size_t>(turn)], turn + 1, count + 1);
        amounts_[luxel] /= static_cast<float>(count + 1);
    }
}

void FaceSampler::measure_middle(const Shine& shine, ivec2 luxel) {
    amounts_[luxel] = middles_[luxel] ? shine.at(*middles_[luxel], 0, 1) : 0;
}

const std::vector<Spot>& FaceSampler::parts_of(ivec2 luxel) {
    if (parts_[luxel]) return *parts_[luxel];
    std::vector<Spot>& parts = parts_[luxel].emplace();
    parts.reserve(area_in(ivec2(samples_)));
    for_each_place(ivec2(samples_), [&](ivec2 part) {
        const vec2 aside = (vec2(part) + 0.5F) / static_cast<float>(samples_) - 0.5F;
        if (const auto spot =
                rays_.spot_at(face_, vec2(face_.first + luxel) + aside, margin_of(face_)))
            parts.push_back(*spot);
    });
    return parts;
}

}  // namespace leafcast::compiler
