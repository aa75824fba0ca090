#pragma once

#include <vector>

#include "leafcast/render/atlas_layout.h"
#include "leafcast/render/gl/api.h"
#include "leafcast/runtime/draw/lightmap.h"

namespace leafcast::gl {

/// Every lightmap in one texture, so that no texture chain is split between atlases.
/// It stays bound to kLightUnit.
class LightAtlas {
public:
    /// Refuses if the driver has no texture large enough.
    explicit LightAtlas(const Level& level);

    /// From a place in a lit surface's own luxels to one in the atlas.
    [[nodiscard]] vec2 place(uint32_t surface, vec2 luxel) const {
        return layout_.place(surface, luxel) / vec2(layout_.size());
    }

    /// Uploads the surface's rectangle if its light has changed. Returns the luxels sent.
    size_t refresh(const Frame& frame, uint32_t surface, uint32_t brush);
    /// Marks every lightmap as out of date, so that each is uploaded anew.
    void forget();

private:
    const Level& level_;
    AtlasLayout layout_;
    std::vector<uint64_t> keys_;
    std::vector<Rgba> luxels_;
};

}  // namespace leafcast::gl
