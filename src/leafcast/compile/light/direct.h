// Light that comes straight from lamps, suns and glowing faces.
#pragma once

#include "leafcast/compile/light/rays.h"
#include "leafcast/geometry/hemisphere.h"

namespace leafcast::compiler {

class DirectLight {
public:
    /// `albedos` are by texture. All must outlive it.
    DirectLight(const Bsp& bsp, std::span<const LuxelGrid> luxel_grids, const Rays& rays,
                Lights lights, std::span<const vec3> albedos);

    /// `samples` are along each side of a luxel. `dirt` is how much of the light that minds it each
    /// luxel loses.
    [[nodiscard]] FaceLight on(const LuxelGrid& luxel_grid, int samples,
                               const Grid<float>& dirt) const;

    [[nodiscard]] bool glows(const LuxelGrid& luxel_grid) const;
    /// Adds what a face gives off itself, which lights nothing a second time.
    void add_own_glow(const LuxelGrid& luxel_grid, FaceLight& light) const;

private:
    /// A lamp; or, with a `panel`, a face whose every part gives the lamp's colour.
    struct Source {
        Lamp lamp;
        const LuxelGrid* panel = nullptr;
        float area = 0;
        float radius = 0;
        float gap = 0;  ///< as its Glow's
        std::vector<bool> leaves_seen{};
    };

    /// The one that makes its whole face a lamp, if any.
    [[nodiscard]] const Glow* glow_on(const LuxelGrid& luxel_grid) const;
    void add_glow(const Glow& glow, const LuxelGrid& luxel_grid, vec3 albedo);
    void add_source(Source source, const Box& box);
    [[nodiscard]] std::vector<const Source*> sources_for(const LuxelGrid& luxel_grid,
                                                         float margin) const;
    [[nodiscard]] float from_lamp(const Lamp& lamp, const Spot& spot) const;
    /// A spot is sample `turn` of its luxel's `turns`, and each aims its rays differently.
    [[nodiscard]] float from_panel(const Source& source, const LuxelGrid& lit, const Spot& spot,
                                   int turn) const;
    [[nodiscard]] float from_sun(const Lamp& sun, const Spot& spot, int turn, int turns) const;

    const Bsp& bsp_;
    const Rays& rays_;
    Lights lights_;
    std::vector<std::vector<const Glow*>> glows_;  ///< by texture
    std::vector<Source> sources_;
    float faintest_;  ///< less light than this is not worth a ray
};

}  // namespace leafcast::compiler
