#pragma once

#include "leafcast/render/soft/mesh_layer.h"
#include "leafcast/render/soft/soft_renderer.h"

namespace leafcast::soft {

/// One thread's buffers, which draw a band at a time. A band's pixels depend on nothing but the
/// stage, so the picture is the same however the bands are shared out.
class Band {
public:
    explicit Band(uint32_t width);

    /// Draws that band of the stage's picture. It adds to `counts`, if they are given.
    void draw(const Stage& stage, uint32_t band, PixelCounts* counts);

private:
    /// Pixels that one shape has won. The background's has no shape.
    struct Run {
        const Shape* shape;
        size_t first, count;
    };

    /// The pixels of a shape that are in front of what is drawn.
    struct Passed {
        std::span<Block> blocks;
        Gradient depth;
    };

    void fit_rows(uint32_t rows);
    void claim_world();
    void leave_depth();
    [[nodiscard]] Columns columns_of_meshes() const;
    void claim_solids();
    void settle(Columns contested);
    void shade_runs();
    void draw_see_through(Pass pass);

    uint32_t* colors() { return colors_.data() + kSpareBlocks * kBlockPixels; }
    Block* room();
    void keep(const Shape* shape, size_t count);
    std::span<Block> blocks_of(const Run& run) { return {blocks_.data() + run.first, run.count}; }
    std::span<Block> blocks_within(const Run& run, Columns columns);
    std::span<Block> scan(const Shape& shape, PixelMask* open, Claim claim);
    Passed scan_by_depth(const Shape& shape, Claim claim);
    [[nodiscard]] Gradient depth_of(const Shape& shape) const;
    void shade_opaque(const Shape& shape, std::span<Block> blocks);

    uint32_t width_;
    size_t block_count_;
    AlignedVector<uint32_t> colors_;
    AlignedVector<float> depths_;
    AlignedVector<PixelMask> inside_;  ///< the pixels that are in the picture
    AlignedVector<PixelMask> open_;
    uint32_t rows_ = 0;
    std::vector<Block> blocks_;
    size_t blocks_used_ = 0;
    std::vector<Run> runs_;
    MeshLayer mesh_layer_;

    const Stage* stage_ = nullptr;
    uint32_t band_ = 0;
    uint32_t top_ = 0;
    PixelCounts* counts_ = nullptr;
};

}  // namespace leafcast::soft
