// Light that comes from all round: the sky's, and what other faces give back.
#pragma once

#include "leafcast/compile/light/direct.h"

namespace leafcast::compiler {

/// Such light changes slowly, so it is measured on a lattice that is coarser than the luxels. Each
/// point casts its rays once and keeps what they met; every bounce then only sums those.
class AmbientLight {
public:
    /// `albedos` are by texture. All must outlive it.
    AmbientLight(std::span<const LuxelGrid> luxel_grids, const Rays& rays,
                 const LightSettings& settings, std::span<const vec3> albedos,
                 const Effort& effort);

    /// For each face in turn, on any thread: look_round(), dirt_on(), and then take_direct().
    void look_round(uint32_t face);
    [[nodiscard]] Grid<float> dirt_on(uint32_t face) const;
    void take_direct(uint32_t face, const Grid<vec4>& light);

    /// Once that is done for all of them.
    void bounce();
    void add_to(uint32_t face, Grid<vec4>& light) const;

private:
    /// A face's lattice, and after it ever coarser copies, down to one value. A far ray reads a
    /// coarse one, or a small bright patch would show as blotches on the faces that it lights.
    struct Sheet {
        ivec2 first{0};  ///< in steps of the lattice
        Grid<vec4> sky;  ///< w is 0 where a point is buried
        Grid<vec4> dirt;
        Grid<vec4> direct;
        Grid<vec4> bounced;
        uint32_t first_patch = 0;
        /// For each point, a run of patches, each with its count of rays in the low byte.
        std::vector<uint32_t> seen;
        std::vector<uint32_t> seen_ends;
    };

    void look_from(const Spot& spot, ivec2 place, Sheet& sheet) const;
    [[nodiscard]] uint32_t patch_at(uint32_t face, vec3 point, float distance) const;
    void give_back(uint32_t face);
    void gather(Sheet& sheet) const;
    [[nodiscard]] vec4 at_luxel(uint32_t face, const Grid<vec4>& grid, ivec2 luxel) const;

    std::span<const LuxelGrid> luxel_grids_;
    const Rays& rays_;
    LightSettings settings_;
    std::span<const vec3> albedos_;
    int spacing_;
    std::vector<vec3> directions_;  ///< about +Z, as dense as their cosines
    std::vector<Sheet> sheets_;
    std::vector<vec3> patches_;  ///< the light that each gives back
};

}  // namespace leafcast::compiler
