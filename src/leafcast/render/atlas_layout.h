#pragma once

#include <vector>

#include "leafcast/level/level.h"

namespace leafcast {

/// A place for each of a level's lightmaps in one picture.
class AtlasLayout {
public:
    /// It refuse()s if they do not fit in `largest` luxels a side.
    AtlasLayout(const Level& level, int largest);

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] glm::ivec2 corner_of(uint32_t surface) const { return corners_[surface]; }

    /// From a place in a lit surface's own luxels to one in the picture, from 0 to size(). It is
    /// held between the centres of the outermost luxels, so that no neighbour bleeds in.
    [[nodiscard]] vec2 place(uint32_t surface, vec2 luxel) const;

private:
    const Level& level_;
    glm::ivec2 size_{1};
    std::vector<glm::ivec2> corners_;
};

}  // namespace leafcast
