#pragma once

#include "leafcast/compile/light/shine.h"

namespace leafcast::compiler {

/// Measures sources on one face: once a luxel, more finely where neighbours differ, and less for
/// the faint.
class FaceSampler {
public:
    FaceSampler(const Rays& rays, const LuxelGrid& face, int samples);

    /// How far from a face a luxel can be and still be reached by bilinear filtering.
    static float margin_of(const LuxelGrid& face) { return 1.5F * face.luxel_size; }

    /// `most` is the source's greatest light on the face, and `faint` is the amount of light whose
    /// shadows cannot be made out.
    void measure(const Shine& shine, float most, float faint);

    [[nodiscard]] const std::optional<Spot>& spot_of(ivec2 luxel) const { return middles_[luxel]; }
    /// The amount of light from the source that was measured last.
    [[nodiscard]] float amount_at(ivec2 luxel) const { return amounts_[luxel]; }

private:
    /// Measures at luxels that are `stride` apart, and interpolates between them.
    void measure_coarsely(const Shine& shine, int stride);
    /// Measures at every luxel, and takes more samples where neighbours differ by more than
    /// `unseen`.
    void measure_finely(const Shine& shine, float unseen);
    void measure_middle(const Shine& shine, ivec2 luxel);
    const std::vector<Spot>& parts_of(ivec2 luxel);

    const Rays& rays_;
    const LuxelGrid& face_;
    int samples_;
    Grid<std::optional<Spot>> middles_;
    Grid<std::optional<std::vector<Spot>>> parts_;  ///< found when they are first needed
    std::vector<ivec2> steep_;
    Grid<float> amounts_;
};

}  // namespace leafcast::compiler
