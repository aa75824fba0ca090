// Rays against all that casts a shadow, on Embree.
#pragma once

#include <memory>

#include "leafcast/compile/light/luxel_grid.h"
#include "leafcast/rays/embree.h"

namespace leafcast::compiler {

/// Where light is measured: a little over a surface.
struct Spot {
    vec3 point;
    vec3 normal;
};

class Rays {
public:
    /// All three must outlive it.
    Rays(const Bsp& bsp, const LightStage& stage, std::span<const LuxelGrid> luxel_grids);
    ~Rays();

    static constexpr float kFar = 1e7F;

    struct Hit {
        float distance;
        uint32_t face;  ///< kNone for a side that is not drawn
    };

    /// `direction` is of unit length.
    [[nodiscard]] std::optional<Hit> first_hit(vec3 from, vec3 direction, float reach = kFar) const;
    [[nodiscard]] bool is_clear(vec3 from, vec3 direction, float reach) const;
    [[nodiscard]] bool has_veils() const { return veils_ != nullptr; }

    struct Veil : Hit {
        const FaceLighting* lighting;
    };
    /// The first face met whose lighting is_a_veil(). Call it only if has_veils().
    [[nodiscard]] std::optional<Veil> first_veil(vec3 from, vec3 direction, float reach) const;

    [[nodiscard]] bool is_sky(uint32_t face) const { return face != kNone && is_sky_[face] != 0; }
    [[nodiscard]] bool has_sky() const { return std::ranges::count(is_sky_, 1) > 0; }

    /// Where to measure the light of a luxel. One beyond the face's edge stays where it is if the
    /// surface goes on, and so is the same for both faces; but it never passes through a wall.
    /// There is none if it is buried, or more than `margin` from the face.
    [[nodiscard]] std::optional<Spot> spot_at(const LuxelGrid& luxel_grid, vec2 luxel,
                                              float margin) const;

private:
    struct Embree;

    void add_if_a_veil(std::span<const vec3> corners, uint32_t face, const FaceLighting& lighting);

    /// Goes along a face, and up any slope that it is smoothed with, until a wall stops it.
    [[nodiscard]] vec3 slid(const LuxelGrid& luxel_grid, vec3 from, vec3 way) const;

    const Bsp& bsp_;
    const LightStage& stage_;
    std::span<const LuxelGrid> luxel_grids_;
    std::vector<uint8_t> is_sky_;
    embree::Device device_ = embree::new_device();
    std::unique_ptr<Embree> embree_;
    std::unique_ptr<Embree> veils_;
    std::vector<Veil> veil_faces_;  ///< indexed by the `faces` of the triangles in `veils_`
};

}  // namespace leafcast::compiler
