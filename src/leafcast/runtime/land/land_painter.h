// Turns the fragments and instances that are in view into a frame's meshes.
#pragma once

#include "leafcast/core/memory.h"
#include "leafcast/runtime/frame.h"

namespace leafcast {

/// The memory of a LandFrame. When a pool is full, what comes later in the order of TreeKind is
/// left out, and counted.
struct LandPools {
    LandPools(const Level& level, Arena& arena);

    Pool<LandPoint> points;
    Pool<LandMesh> meshes;
    uint32_t shortfall = 0;
};

/// Between two distances from the eye, one detail's points slide into their parents.
struct MorphBand {
    float start, end;

    /// The band of each level of detail but the coarsest. At a band's end, its error is `tolerance`
    /// times the distance.
    static std::array<MorphBand, kDetails - 1> all_for(const LandSettings& land, float tolerance);
};

class LandPainter {
public:
    /// `colors` is the land's palette, blended for this hour.
    LandPainter(const Frame& frame, const Level& level, std::span<const Argb> colors,
                LandPools& pools);

    void add_fragment(uint32_t index, const Sphere& sphere, TreeKind kind);
    void add_instance(uint32_t index, const Sphere& sphere);

private:
    /// Returns where its points go, or none if there is no room.
    LandPoint* add_mesh(const Fragment& fragment, uint32_t detail, const Sphere& sphere);
    void morph(const FragmentPoint* stored, Range run, MorphBand band, LandPoint* points) const;
    [[nodiscard]] float nearest_of(const Sphere& sphere) const;

    const Frame& frame_;
    const Level& level_;
    const Land& land_;
    const Argb* colors_;
    LandPools& pools_;
    std::array<MorphBand, kDetails - 1> bands_;
    uint32_t coat_ = kNone;  ///< the coat that `draw_state_` was made for
    DrawState draw_state_;
};

}  // namespace leafcast
