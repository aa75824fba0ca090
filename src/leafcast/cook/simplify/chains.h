// Chains of simpler meshes, for what is drawn whole at one detail.
#pragma once

#include "leafcast/cook/simplify/simplifier.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// A part with its points joined wherever they meet, since its seams would hold its edges in place.
class WeldedPart {
public:
    /// The part must outlive it.
    explicit WeldedPart(const MeshPart& part);

    /// What is left within that many units, over the part's own points. Its open edges stay.
    [[nodiscard]] std::vector<TriangleCorners> within(float error) const;

private:
    const MeshPart& part_;
    std::vector<vec3> places_;
    std::vector<std::vector<uint32_t>> points_;  ///< the part's, at each place
    std::vector<Triangles> pieces_;
};

/// An outline is left out from this error on, as a part of the radius: it would blacken so small a
/// thing.
inline constexpr float kOutlineError = 1.0F / 24;

/// The errors to try for a thing of that radius, rising.
std::vector<float> error_ladder(float radius);

/// Gives each shape of a rigged model its chain.
void add_simpler_shapes(SceneModel& model);

}  // namespace leafcast
