// From glTF's materials to a figure's skins.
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
    float outline = 0;  ///< its width, in a mesh's own space
};

class Coats {
public:
    /// All must outlive it.
    Coats(GltfFile& file, FigureFile& figure, Warnings& warnings)
        : file_(file), figure_(figure), warnings_(warnings) {}

    /// Below 0 for glTF's default.
    const Coat& of(int material);
    /// Plain, and unlit.
    uint32_t outline_slot();

private:
    uint32_t image_of(int texture, const tinygltf::Material& material);
    FigureImage decoded(int texture);

    GltfFile& file_;
    FigureFile& figure_;
    Warnings& warnings_;
    std::map<int, Coat> coats_;
    /// By texture, alpha mode and cut.
    std::map<std::tuple<int, std::string, double>, uint32_t> images_;
    std::optional<uint32_t> outline_slot_;
    uint64_t texels_ = 0;
};

}  // namespace leafcast::gltf_in
