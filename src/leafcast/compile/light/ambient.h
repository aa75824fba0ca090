// Light that comes from all round: the sky's, and what other faces give back.
#pragma once

#include "leafcast/compile/light/outlook.h"

namespace leafcast::compiler {

class AmbientLight {
public:
    /// `albedos` are by texture, and `outlooks` by face: those that are empty are filled in. All
    /// must outlive it.
    AmbientLight(std::span<const LuxelGrid> luxel_grids, const Rays& rays,
                 const LightSettings& settings, std::span<const vec3> albedos, const Effort& effort,
                 std::vector<Outlook>& outlooks);

    /// Casts a face's rays, unless its outlook is known. Call it for each face that takes light, on
    /// any thread, before dirt_at().
    void look_round(uint32_t face);
    [[nodiscard]] float dirt_at(uint32_t face, ivec2 luxel) const;

    /// Adds sky light and bounced light to the direct light of every face.
    void add_to(std::span<FaceLight> lights);

private:
    /// The light of one style, on a face's lattice.
    struct Sheet {
        Grid<vec4> direct;    ///< with the sky's; empty if it has none
        Grid<vec4> gathered;  ///< w is 0 where a place is buried
    };

    [[nodiscard]] vec2 place_of(uint32_t face, ivec2 luxel) const;
    [[nodiscard]] vec3 sky_at(const Outlook::Place& place) const;
    void take_direct(uint32_t face, uint32_t style, const FaceLight& light,
                     std::span<const vec3> steady);
    Box give_back(uint32_t face);
    void gather(uint32_t face);
    void bounce(uint32_t rounds);
    void add_sheet(uint32_t face, uint32_t style, FaceLight& light,
                   std::span<const vec3> steady) const;
    /// The light of a style that comes by its links, or for style 0 from the sky, at each place.
    [[nodiscard]] Grid<vec4> unbounced(uint32_t face, uint32_t style,
                                       std::span<const vec3> steady) const;

    std::span<const LuxelGrid> luxel_grids_;
    const LightSettings& settings_;
    std::span<const vec3> albedos_;
    Lookout lookout_;
    std::vector<Outlook>& outlooks_;
    std::vector<Grid<vec4>> dirts_;
    std::vector<Sheet> sheets_;
    std::vector<vec3> patches_;  ///< the light that each patch gives back
};

}  // namespace leafcast::compiler
