#include "leafcast/render/pvr/stage.h"

namespace leafcast::pvr {
namespace {

// All that the vertex buffer could hold, at the sizes of Cost::of_strip(), so that the budget is
// the only limit.
constexpr uint32_t kMostVertices = kVertexBufferBytes / Cost::kVertexBytes;
constexpr uint32_t kMostStrips = kVertexBufferBytes / (Cost::kPieceBytes + 3 * Cost::kVertexBytes);
static_assert(kMostVertices < LitStrip::kEnd);

}  // namespace

Stage::Stage(Arena& arena)
    : vertices_(arena.take_aligned<Vertex>(kMostVertices + kMostCorners)),
      lit_strips_(arena, kMostStrips),
      draws_(arena, kMostStrips + 1) {}

void Stage::begin(Mode mode) {
    mode_ = mode;
    dropped_ = 0;
    room_ = vertices_.data();
    lit_strips_.clear();
    left_ = budget_;
    draws_.clear();
    if (mode == Mode::Survey) bands_.fill({});
}

/// Returns the mode of the next pass over the frame; or Mode::All if no more is needed.
Stage::Mode Stage::next_mode() {
    close_draw();
    if (mode_ != Mode::Survey) return mode_ == Mode::All && dropped_ > 0 ? Mode::Survey : Mode::All;
    wanted_ = {};
    for (const Cost band : bands_) wanted_ = wanted_ + band;
    last_bands_room_ = budget_;
    for (last_band_ = kBands - 1; last_band_ > 0 && bands_[last_band_].fits(last_bands_room_);
         --last_band_)
        last_bands_room_ = last_bands_room_ - bands_[last_band_];
    return Mode::Nearest;
}

void Stage::close_draw() {
    if (draws_.size() == 0) return;
    left_ = left_ - (first_free_ - free_) * passes_;
    first_free_ = free_ = {};
    Draw& last = draws_.used().back();
    last.vertices.count = vertex_count() - last.vertices.first;
    last.lit_strips.count = lit_strips_.size() - last.lit_strips.first;
    if (last.vertices.count == 0) draws_.resize(draws_.size() - 1);
}

void Stage::use(const Draw& draw, bool vital) {
    close_draw();
    Draw& added = draws_[draws_.add(draw)];
    added.vertices.first = vertex_count();
    added.lit_strips.first = lit_strips_.size();
    passes_ = 1U + draw.lit + draw.glows + draw.fogged_late;
    vital_ = vital;
    if (mode_ != Mode::All) return;
    // The SH-4 has no instruction to divide by a variable.
    first_free_ = free_ = passes_ == 1   ? left_
                          : passes_ == 2 ? left_ / 2
                          : passes_ == 3 ? left_ / 3
                                         : left_ / 4;
}

bool Stage::add_with_care(uint32_t count, Cost cost) {
    cost = cost * passes_;
    float nearest = 0;
    for (const Vertex& vertex : std::span(room(), count)) nearest = std::max(nearest, vertex.z);
    // A float's top bits are its logarithm, near enough.
    constexpr uint32_t kFarthest = std::bit_cast<uint32_t>(0x1p-24F) >> 21;
    const uint32_t band = vital_ ? kBands - 1
                                 : std::clamp(std::bit_cast<uint32_t>(nearest) >> 21, kFarthest,
                                              kFarthest + kBands - 2) -
                                       kFarthest;
    if (mode_ == Mode::Survey) {
        bands_[band] = bands_[band] + cost;
        return false;
    }
    const bool has_room =
        mode_ == Mode::Nearest &&
        (band > last_band_ || (band == last_band_ && cost.fits(last_bands_room_)));
    if (!has_room || !cost.fits(left_)) {
        ++dropped_;
        return false;
    }
    if (band == last_band_) last_bands_room_ = last_bands_room_ - cost;
    left_ = left_ - cost;
    room_ += count;
    return true;
}

}  // namespace leafcast::pvr
