#include "leafcast/render/soft/band.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "leafcast/render/soft/copy_out.h"
#include "leafcast/render/soft/depth.h"

namespace leafcast::soft {
namespace {

uint64_t pixels_in(std::span<const Block> blocks) {
    uint64_t count = 0;
    for (const Block block : blocks) count += static_cast<uint64_t>(std::popcount(mask_of(block)));
    return count;
}

}  // namespace

Band::Band(uint32_t width)
    : width_(width),
      block_count_(size_t{(width + 2 * kBlockSide - 1) / (2 * kBlockSide)} * 2 * kBlocksAColumn),
      colors_((kSpareBlocks + block_count_) * kBlockPixels),
      depths_(block_count_ * kBlockPixels),
      inside_(block_count_),
      open_(block_count_) {}

void Band::draw(const Stage& stage, uint32_t band, PixelCounts* counts) {
    stage_ = &stage;
    band_ = band;
    top_ = band * kBandRows;
    counts_ = counts;
    runs_.clear();
    blocks_used_ = 0;
    fit_rows(std::min(kBandRows, stage.picture.height - top_));

    claim_world();
    leave_depth();
    claim_solids();
    shade_runs();
    draw_see_through(Pass::Masked);
    draw_see_through(Pass::Translucent);
    copy_out(colors(), top_, rows_, stage.picture);
}

void Band::fit_rows(uint32_t rows) {
    if (std::exchange(rows_, rows) == rows) return;
    const auto reach = [](uint32_t size, uint32_t start) {
        return std::min(size - std::min(size, start), kBlockSide);
    };
    std::array<PixelMask, kBlocksAColumn> down{};
    for (uint32_t row = 0; row < down.size(); ++row)
        down[row] = (1U << kBlockSide * reach(rows, kBlockSide * row)) - 1;
    for (uint32_t column = 0; column < block_count_ / kBlocksAColumn; ++column) {
        const PixelMask across = ((1U << reach(width_, kBlockSide * column)) - 1) * 0x1111;
        for (size_t row = 0; row < down.size(); ++row)
            inside_[column * down.size() + row] = across & down[row];
    }
}

Block* Band::room() {
    const size_t needed = blocks_used_ + block_count_ + kListSlack;
    if (blocks_.size() < needed) blocks_.resize(2 * needed);
    return blocks_.data() + blocks_used_;
}

/// Makes a run of what was last written to room().
void Band::keep(const Shape* shape, size_t count) {
    if (count == 0) return;
    runs_.push_back({shape, blocks_used_, count});
    blocks_used_ += count;
}

std::span<Block> Band::scan(const Shape& shape, PixelMask* open, Claim claim) {
    Block* out = room();
    return {out, scan_spans(shape.outline, top_, open, claim, out)};
}

Gradient Band::depth_of(const Shape& shape) const {
    const Facet facet = facet_of(stage_->frame, shape);
    return stage_->projector.sheet(facet.plane, facet.draw_state.depth_slot, top_).depth;
}

/// The one rasteriser for all that is not the opaque world.
Band::Passed Band::scan_by_depth(const Shape& shape, Claim claim) {
    const std::span<Block> blocks = scan(shape, inside_.data(), Claim::Leave);
    if (blocks.empty() || shape.over_all) return {blocks, {}};
    const Gradient depth = depth_of(shape);
    return {blocks.first(test_depth(blocks, depth, claim, depths_.data())), depth};
}

void Band::claim_world() {
    open_ = inside_;
    for (const Shape* shape : stage_->shapes.in(band_, Pass::World)) {
        keep(shape, scan(*shape, open_.data(), Claim::Take).size());
    }
    if (std::reduce(open_.begin(), open_.end(), PixelMask{0}, std::bit_or()) == 0) return;
    Block* background = room();
    size_t count = 0;
    for (uint32_t index = 0; index < block_count_; ++index) {
        if (open_[index] != 0) background[count++] = make_block(index, open_[index]);
    }
    keep(nullptr, count);
}

std::span<Block> Band::blocks_within(const Run& run, Columns columns) {
    const std::span<Block> blocks = blocks_of(run);
    return {std::ranges::lower_bound(blocks, columns.first, {}, column_of),
            std::ranges::lower_bound(blocks, std::max(columns.first, columns.end), {}, column_of)};
}

Columns Band::columns_of_meshes() const {
    Columns columns;
    for (const MeshList::Part& part : stage_->meshes.parts()) columns.add(part.bins[band_].columns);
    return columns;
}

/// Writes the world's depth, but only in the columns where something will be tested against it.
void Band::leave_depth() {
    Columns tested = columns_of_meshes();
    for (const Pass pass : {Pass::Solid, Pass::Masked, Pass::Translucent}) {
        for (const Shape* shape : stage_->shapes.in(band_, pass))
            tested.add(shape->outline.columns);
    }
    if (tested.end == 0) return;
    for (const Run& run : runs_) {
        const std::span<const Block> blocks = blocks_within(run, tested);
        if (!blocks.empty())
            write_depth(blocks, run.shape ? depth_of(*run.shape) : Gradient{}, depths_.data());
    }
}

/// Opaque entities win their pixels before anything is shaded, so that they too cost no overdraw.
void Band::claim_solids() {
    Columns won;
    for (const Shape* shape : stage_->shapes.in(band_, Pass::Solid)) {
        const Passed passed = scan_by_depth(*shape, Claim::Take);
        if (passed.blocks.empty()) continue;
        keep(shape, passed.blocks.size());
        won.add(shape->outline.columns);
        if (blocks_used_ <= kMostLayers * block_count_) continue;
        open_ = inside_;
        settle(won);
    }
    mesh_layer_.claim(stage_->meshes, band_,
                      {top_, rows_, width_, depths_.data(), nullptr, nullptr}, inside_);
    if (!mesh_layer_.blocks().empty()) won.add(columns_of_meshes());
    if (won.end == 0) return;
    open_ = inside_;
    mesh_layer_.settle(open_);
    settle(won);
}

/// Leaves each open pixel of the columns to the last run that won it, and closes up the list.
void Band::settle(Columns contested) {
    for (size_t i = runs_.size(); i-- > 0;) {
        for (Block& block : blocks_within(runs_[i], contested))
            take_what_is_open(block, open_.data());
    }
    size_t kept = 0;
    Block* blocks = blocks_.data();
    for (Run& run : runs_) {
        const size_t first = kept;
        for (const Block block : blocks_of(run)) {
            blocks[kept] = block;
            kept += mask_of(block) != 0 ? 1U : 0U;
        }
        run = {run.shape, first, kept - first};
    }
    blocks_used_ = kept;
    std::erase_if(runs_, [](const Run& run) { return run.count == 0; });
}

void Band::shade_opaque(const Shape& shape, std::span<Block> blocks) {
    if (blocks.empty()) return;
    shade(shading_of(*stage_, shape, top_), blocks, colors());
    if (counts_) counts_->opaque += pixels_in(blocks);
}

void Band::shade_runs() {
    mesh_layer_.shade_all(*stage_, top_, colors());
    if (counts_) counts_->opaque += pixels_in(mesh_layer_.blocks());

    bool has_sky = false;
    for (const Run& run : runs_) {
        if (counts_ && !run.shape) counts_->background += pixels_in(blocks_of(run));
        if (!run.shape && !stage_->frame.sky_fills_gaps) {
            shade(background_shading(stage_->frame), blocks_of(run), colors());
        } else if (run.shape && !run.shape->is_sky) {
            shade_opaque(*run.shape, blocks_of(run));
        } else {
            if (!std::exchange(has_sky, true)) std::ranges::fill(open_, 0);
            for (const Block block : blocks_of(run)) open_[index_of(block)] |= mask_of(block);
        }
    }
    if (!has_sky) return;
    for (const Shape* side : stage_->shapes.in(band_, Pass::SkyBox)) {
        shade_opaque(*side, scan(*side, open_.data(), Claim::Take));
    }
}

void Band::draw_see_through(Pass pass) {
    for (const Shape* shape : stage_->shapes.in(band_, pass)) {
        const Passed passed = scan_by_depth(*shape, Claim::Leave);
        if (passed.blocks.empty()) continue;
        shade(shading_of(*stage_, *shape, top_), passed.blocks, colors());
        if (pass == Pass::Masked) write_depth(passed.blocks, passed.depth, depths_.data());
    }
}

}  // namespace leafcast::soft
