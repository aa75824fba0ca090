// Where direct light comes from.
#pragma once

#include "leafcast/compile/light/luxel_grid.h"

namespace leafcast::compiler {

/// A lamp, a sun, or a face whose every part gives the lamp's colour. It has no padding.
struct Source {
    Lamp lamp;
    uint32_t is_sun = 0;
    uint32_t panel = kNone;  ///< the number of that face, if it is one
    float area = 0;
    float radius = 0;
    float gap = 0;  ///< as its Glow's
};

/// Which faces give light.
class Glows {
public:
    /// Both must outlive it. `albedos` are by texture.
    Glows(const Lights& lights, std::span<const vec3> albedos);

    /// The glow that makes this whole face give light, if any.
    [[nodiscard]] const Glow* on(const LuxelGrid& luxel_grid) const;
    /// Adds what a face gives off itself, which lights nothing a second time.
    void add_own_light(const LuxelGrid& luxel_grid, FaceLight& light) const;
    void add_sources(const Bsp& bsp, std::span<const LuxelGrid> luxel_grids,
                     std::vector<Source>& sources) const;

private:
    [[nodiscard]] vec3 color_of(const Glow& glow, const LuxelGrid& luxel_grid) const;

    const Lights& lights_;
    std::span<const vec3> albedos_;
    std::vector<std::vector<const Glow*>> by_texture_;
};

std::vector<Source> sources_of(const Bsp& bsp, std::span<const LuxelGrid> luxel_grids,
                               const Lights& lights, const Glows& glows);

/// Finds the sources that vis allows to light a place.
class SourceIndex {
public:
    /// `bsp` must outlive it.
    SourceIndex(const Bsp& bsp, std::span<const LuxelGrid> luxel_grids,
                std::span<const Source> sources);

    /// The indices of the sources that may light a box, in rising order.
    [[nodiscard]] std::vector<uint32_t> seeing(const Box& box) const;

private:
    const Bsp& bsp_;
    size_t words_;
    std::vector<uint64_t> rows_;  ///< for each leaf, a bit for each source
};

}  // namespace leafcast::compiler
