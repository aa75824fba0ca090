#pragma once

#include <epoxy/gl.h>

#include <vector>

#include "leafcast/runtime/light.h"

namespace leafcast::gl {

/// Every lightmap in one texture, so that no texture chain is split between atlases.
/// It stays bound to kLightUnit.
class LightAtlas {
public:
    /// Refuses if the driver has no texture large enough.
    LightAtlas(const Level& level, const LookTables& tables);

    /// From a place in a lit surface's own luxels to one in the atlas.
    [[nodiscard]] vec2 place(uint32_t surface, vec2 luxel) const;

    /// Uploads the surface's rectangle if its styles have changed. Returns the luxels sent.
    size_t refresh(uint32_t surface, const StyleValues& styles);

private:
    const Level& level_;
    const LookTables& tables_;
    glm::ivec2 size_{1};
    std::vector<glm::ivec2> corners_;
    std::vector<uint64_t> keys_;
    std::vector<Rgba> luxels_;
};

}  // namespace leafcast::gl
