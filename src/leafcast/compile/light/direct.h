// Light that comes straight from lamps, suns and glowing faces.
#pragma once

#include "leafcast/compile/light/shine.h"

namespace leafcast::compiler {

/// A face's direct light in fixed point, so that a source's can be taken out again exactly.
struct DirectSums {
    struct Style {
        uint32_t style = 0;
        std::vector<glm::uvec3> values{};
    };

    std::vector<glm::uvec3>& of_style(uint32_t style);

    std::vector<uint8_t> is_known;  ///< for each luxel, whether it has a place in the open
    std::vector<Style> styles;
};

/// What a bake keeps of direct light, so that the next need work out only what has changed.
struct DirectNotes {
    std::vector<Source> sources;
    std::vector<DirectSums> faces;
};

class DirectLight {
public:
    /// All must outlive it. `samples` are along each side of a luxel that the edge of a shadow
    /// crosses.
    DirectLight(const Bsp& bsp, std::span<const LuxelGrid> luxel_grids, const Rays& rays,
                std::vector<Source> sources, LightRules rules, int samples, DirectNotes& notes);

    /// Returns a face's direct light. Call it once for each face, on any thread. `dirt` gives the
    /// fraction that a luxel loses, of the light of those lamps that take dirt.
    [[nodiscard]] FaceLight on(uint32_t face, const std::function<float(ivec2)>& dirt) const;

private:
    std::span<const LuxelGrid> luxel_grids_;
    const Rays& rays_;
    LightRules rules_;
    int samples_;
    DirectNotes& notes_;
    /// How many of `changes_`, from the first, are sources that have been removed.
    size_t gone_ = 0;
    /// The sources removed and added since the notes, and then all that only raise what is darker.
    std::vector<Source> changes_;
    SourceIndex index_;
};

}  // namespace leafcast::compiler
