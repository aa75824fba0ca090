// What each face sees round it. That depends on no lamp, so a bake can take it from the last.
#pragma once

#include "leafcast/compile/light/rays.h"

namespace leafcast::compiler {

/// The places of a face where light from all round is measured. They span it evenly, from edge to
/// edge.
struct Lattice {
    Lattice() = default;
    /// `spacing` is as in Effort.
    Lattice(const LuxelGrid& luxel_grid, int spacing);

    /// Where a luxel lies among the lattice's places.
    [[nodiscard]] vec2 place_of(vec2 luxel) const {
        return clamp((luxel - low) * per_luxel, vec2(0), vec2(size - 1));
    }

    ivec2 size{0};
    vec2 low{0};  ///< in luxels
    vec2 per_luxel{0};
    float step = 0;  ///< the distance between places, in units, along the axis where it is longer
    /// Its patches give light back: one for each place, and then ever coarser copies, down to one.
    /// A far ray reads a coarse one, or a small bright patch would show as blotches on the faces
    /// that it lights.
    uint32_t first_patch = 0;
};

inline ivec2 halved(ivec2 size) {
    return (size + 1) / 2;
}

/// What the rays from a face's lattice have met. Every bounce then only sums these.
struct Outlook {
    static constexpr uint32_t kSkyPatch = 0;

    struct Place {
        float sky_above = 0, sky_below = 0;  ///< parts of all that it could see
        vec3 skyward{0};  ///< the sum of the rays that met sky, over the count of all rays
        float dirt = 0;
        uint32_t links_end = 0;
        uint32_t is_open = 0;
    };
    /// A ray whose light is switched.
    struct StyledLink {
        uint32_t place, patch, style;
    };

    std::vector<Place> places;
    /// A run for each place. A link has a patch's number in its high 24 bits, and the count of the
    /// rays that met that patch in its low 8.
    std::vector<uint32_t> links;
    std::vector<StyledLink> styled_links;
    Box reach;  ///< the box round all that the rays met
};

class Lookout {
public:
    /// All must outlive it.
    Lookout(std::span<const LuxelGrid> luxel_grids, const Rays& rays, const LightSettings& settings,
            const Effort& effort);

    [[nodiscard]] Outlook from(uint32_t face) const;

    [[nodiscard]] const Lattice& lattice_of(uint32_t face) const { return targets_[face].lattice; }
    [[nodiscard]] uint32_t patches() const { return patches_; }
    [[nodiscard]] float rays_a_place() const { return static_cast<float>(directions_.size()); }

private:
    /// All that a ray needs of the face that it meets, close together.
    struct Target {
        Lattice lattice;
        Projection texels;
        vec3 normal;
        uint32_t bounce_style;
    };

    [[nodiscard]] uint32_t patch_at(const Target& target, vec3 point, float distance) const;
    [[nodiscard]] std::optional<Rays::Hit> hit_past_veils(vec3 from, vec3 direction,
                                                          uint32_t& style) const;
    [[nodiscard]] std::optional<Spot> open_spot_near(vec3 point, const LuxelGrid& face) const;
    Outlook::Place look_from(const Spot& spot, Outlook& outlook) const;

    std::span<const LuxelGrid> luxel_grids_;
    const Rays& rays_;
    const LightSettings& settings_;
    std::vector<vec3> directions_;  ///< a cosine-weighted hemisphere about +Z
    std::vector<Target> targets_;
    uint32_t patches_ = Outlook::kSkyPatch + 1;
};

}  // namespace leafcast::compiler
