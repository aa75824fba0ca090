#pragma once

#include "leafcast/render/soft/shading_setup.h"
#include "leafcast/render/soft/triangles.h"

namespace leafcast::soft {

/// The pixels of one band that a MeshList's triangles have won.
class MeshLayer {
public:
    /// Scans the band's triangles against the depth buffer. `inside` has the pixels of each block
    /// that are in the picture.
    void claim(const MeshList& meshes, uint32_t band, TriangleTarget target,
               std::span<const PixelMask> inside);

    /// Leaves each of the `open` pixels to the last triangle that won it, and clears it there.
    void settle(std::span<PixelMask> open);

    /// Shades the pixels, which must have been settled.
    void shade_all(const Stage& stage, uint32_t top, uint32_t* colors);

    [[nodiscard]] std::span<const Block> blocks() const { return std::span(blocks_).first(count_); }

private:
    std::vector<Block> blocks_, sorted_blocks_;
    std::vector<const MeshTriangle*> owners_, sorted_owners_;
    size_t count_ = 0;
    std::vector<uint32_t> ends_;  ///< of each paint's blocks, once sorted
};

}  // namespace leafcast::soft
