// Lightmaps as vertex colours, which every glTF viewer multiplies a texture by.
#pragma once

#include "leafcast/export/gltf/materials.h"

namespace leafcast::gltf {

/// The luxels of a lit surface at the frame's moment, in rows.
std::vector<Rgba> luxels_of(const Frame& frame, uint32_t brush, uint32_t surface);

/// A lit surface's light at the frame's moment: what its texels are multiplied by.
class Lightmap {
public:
    Lightmap(const Frame& frame, uint32_t brush, uint32_t surface);

    [[nodiscard]] const Projection& projection() const { return projection_; }
    /// A bilinear sample, at a point in the model's space.
    [[nodiscard]] vec3 at(vec3 point) const;

    /// The fewest rows or columns of luxels between which it may be blended, along axis 0 or 1.
    [[nodiscard]] std::vector<int> turning_lines(int axis) const;

private:
    [[nodiscard]] vec3 luxel(glm::ivec2 at) const {
        return luxels_[static_cast<size_t>(int64_t{at.y} * size_.x + at.x)];
    }

    glm::ivec2 size_;
    Projection projection_;
    std::vector<vec3> luxels_;
};

/// Whether light that is blended between vertices, as glTF does it, passes for the true light.
bool passes_for(vec3 truth, vec3 one, vec3 other, float part);

/// A vertex colour cannot pass 1, and the games' light does. So a texture is brightened and its
/// light dimmed, by the gain that loses least of its highlights and of its brightest light.
struct Exposure {
    float gain = 1;
    vec3 mean{1};  ///< of the texture, before the gain

    /// glTF multiplies linear values. This gives the game's product exactly, for the mean texel.
    [[nodiscard]] vec3 color_for(vec3 light) const;
};

/// For each of the level's textures.
std::vector<Exposure> exposures_of(const Frame& frame, const Materials& materials);

}  // namespace leafcast::gltf
