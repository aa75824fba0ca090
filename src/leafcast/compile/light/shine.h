#pragma once

#include "leafcast/compile/light/rays.h"
#include "leafcast/compile/light/sources.h"

namespace leafcast::compiler {

inline float largest_part(vec3 color) {
    return std::max({std::abs(color.r), std::abs(color.g), std::abs(color.b)});
}

/// Measures the light of one source on one face, as a part of the source's colour.
struct Shine {
    const Rays& rays;
    const Source& source;
    const LuxelGrid* panel;  ///< the source's, if it has one
    const LuxelGrid& face;
    float faintest;  ///< less light than this is not worth a ray

    /// An upper bound on the light anywhere in a box round the face.
    [[nodiscard]] float most_in(const Box& box) const;
    /// A spot is sample `turn` of its luxel's `turns`, and each aims its rays differently.
    [[nodiscard]] float at(const Spot& spot, int turn, int turns) const;
    /// The vector from a spot to the source.
    [[nodiscard]] vec3 line_from(const Spot& spot) const;

private:
    [[nodiscard]] float by_slant(float cosine) const;
    [[nodiscard]] float from_lamp(const Spot& spot) const;
    [[nodiscard]] float from_panel(const Spot& spot, int turn) const;
    [[nodiscard]] float from_sun(const Spot& spot, int turn, int turns) const;
};

}  // namespace leafcast::compiler
