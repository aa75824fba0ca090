// From glTF's materials to a model's skins.
#pragma once

#include <glm/mat3x2.hpp>

#include "leafcast/formats/gltf/file.h"

namespace leafcast::gltf_in {

/// A skin, and what of its material goes into the points that wear it.
struct Coat {
    uint32_t skin_slot = 0;
    vec4 color{1};  ///< linear
    int uv_set = 0;
    glm::mat3x2 uv_transform{1};
    bool two_sided = false;
    bool is_lit = true;
    bool is_solid = true;
    /// Of a masked material: a point with less alpha than this shows nothing, whatever its texel.
    float least_alpha = 0;
    float outline = 0;  ///< its width, in a mesh's own space
};

class Coats {
public:
    /// All must outlive it.
    Coats(GltfFile& file, ModelFile& model, Warnings& warnings);

    /// Below 0 for glTF's default. `alpha` is the most that the points which wear it have.
    const Coat& of(int material, float alpha);
    /// Plain, and unlit.
    uint32_t outline_slot();

private:
    uint32_t image_of(int texture, const tinygltf::Material& material, float alpha);
    ModelImage decoded(int texture);

    GltfFile& file_;
    ModelFile& model_;
    Warnings& warnings_;
    std::map<std::pair<int, float>, Coat> coats_;
    /// By texture, alpha mode and cut.
    std::map<std::tuple<int, std::string, double>, uint32_t> images_;
    std::optional<uint32_t> outline_slot_;
    uint64_t texels_ = 0;
    uint64_t pixels_decoded_ = 0;
    uint32_t longest_side_;  ///< at which all the base colours fit the limit together
};

}  // namespace leafcast::gltf_in
