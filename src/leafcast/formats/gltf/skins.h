// From glTF's materials to a model's skins.
#pragma once

#include <glm/mat3x2.hpp>

#include "leafcast/formats/gltf/file.h"

namespace leafcast::gltf_in {

/// What a glTF material becomes: a skin, and the settings that are baked into its meshes' points.
struct Coat {
    uint32_t skin_slot = 0;
    vec4 color{1};  ///< linear
    int uv_set = 0;
    glm::mat3x2 uv_transform{1};
    bool two_sided = false;
    bool is_lit = true;
    bool is_solid = true;
    /// In a masked material, a point with less alpha than this shows nothing, whatever its texel.
    float least_alpha = 0;
    float outline = 0;  ///< its width, in a mesh's own space
};

class Coats {
public:
    /// The arguments must outlive it.
    Coats(GltfFile& file, ModelFile& model, Warnings& warnings);

    /// Returns a material's coat, which it makes at first use. A `material` below 0 is glTF's
    /// default. `alpha` is the highest vertex alpha of the primitive that uses it.
    const Coat& of(int material, float alpha);
    /// The slot of the plain, unlit skin that outlines use.
    uint32_t outline_slot();

private:
    uint32_t image_of(int texture, const tinygltf::Material& material, float alpha);
    ModelImage decoded(int texture);

    GltfFile& file_;
    ModelFile& model_;
    Warnings& warnings_;
    std::map<std::pair<int, float>, Coat> coats_;
    /// Indices of the model's images, by texture, alpha mode and alpha cutoff.
    std::map<std::tuple<int, std::string, double>, uint32_t> images_;
    std::optional<uint32_t> outline_slot_;
    uint64_t texels_ = 0;
    uint64_t pixels_decoded_ = 0;
    uint32_t longest_side_;  ///< at which all the base colours fit the limit together
};

}  // namespace leafcast::gltf_in
