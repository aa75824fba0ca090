#pragma once

#include "leafcast/export/gltf/document.h"
#include "leafcast/runtime/frame.h"

namespace leafcast::gltf {

/// How a DrawState becomes a material.
struct Finish {
    bool unlit = true;
    bool two_sided = false;
    bool only_glow = false;  ///< the texels that ignore light, to lie over the rest
    float gain = 1;          ///< that the texture is brightened by
    int lightmap = -1;       ///< a texture, on the second UV set

    // NOLINTNEXTLINE(modernize-use-nullptr): it takes the comparison with 0 for one with a pointer
    friend auto operator<=>(const Finish&, const Finish&) = default;
};

/// Makes each material and texture when it is first asked for.
class Materials {
public:
    Materials(Document& document, const Scene& scene, const Frame& frame)
        : document_(document), scene_(scene), frame_(frame) {}

    int of(const DrawState& draw_state, const Finish& finish);

    /// One of the level's textures, with gamma, as it shows in full light.
    [[nodiscard]] Image image_of(uint32_t texture) const;

    /// A picture that is not one of the level's, with no light and no mips.
    int of_backdrop(std::string_view name, const Image& image);

private:
    enum class Treatment { Opaque, WithAlpha, Added, AddedByAlpha, GlowMask, Emission };

    int texture_of(uint32_t texture, Treatment treatment, float gain);
    tinygltf::Material blank(std::string_view name, bool unlit);

    Document& document_;
    const Scene& scene_;
    const Frame& frame_;
    std::map<std::tuple<uint32_t, Treatment, float>, int> textures_;
    std::map<std::tuple<uint32_t, uint32_t, Blend, uint8_t, uint8_t, Finish>, int> materials_;
};

}  // namespace leafcast::gltf
