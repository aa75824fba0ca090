#include "hardware/video.h"

#include <utility>

#include "hardware/clock.h"

namespace leafcast::dreamcast {
namespace {

// One memory, seen as two halves for buffers, and with those interleaved for textures.
constexpr uintptr_t kBufferWindow = 0xa5000000;
constexpr uintptr_t kTextureWindow = 0xa4000000;
constexpr uint32_t kOtherHalf = pvr::kVideoBytes / 2;

// Within a half. The vertex buffer comes first, and ends with the background.
constexpr uint32_t kBackgroundAt = pvr::kVertexBufferBytes - 64;
constexpr uint32_t kTileListsAt = pvr::kVertexBufferBytes;
constexpr uint32_t kTileTableAt = kTileListsAt + pvr::kTileListBytes;
constexpr uint32_t kPictureAt = kTileTableAt + pvr::kTileTableBytes;
constexpr uint32_t kTileBlockBytes = 4 * pvr::kTileBlockWords;

// Writing a bit clears it.
constexpr uintptr_t kEvents = 0xa05f6900;
constexpr uintptr_t kErrors = 0xa05f6908;
constexpr uint32_t kChipErrors = 0x3f;
constexpr uint32_t kFrameDrawn = 1U << 2;
constexpr uint32_t kBlankBegun = 1U << 3;
constexpr uint32_t kListsTaken = 1U << 7 | 1U << 9 | 1U << 21;

constexpr uintptr_t kStoreQueues = 0xe0000000;

void reset_chip() {
    constexpr uint32_t kAcceleratorAndRenderer = 3;
    pvr_register(Pvr::Reset) = kAcceleratorAndRenderer;
    pvr_register(Pvr::Reset) = 0;
}

/// Where each tile's three lists start.
void write_tile_table(uint32_t half) {
    constexpr uint32_t kNoList = 1U << 31;
    constexpr uint32_t kPresorted = 1U << 29;
    constexpr uint32_t kLastTile = 1U << 31;
    constexpr uint32_t kNotDrawn = 1U << 28;
    constexpr uint32_t kList = pvr::kTiles * kTileBlockBytes;
    volatile uint32_t* out = &at_address(kBufferWindow + half + kTileTableAt);
    const auto put = [&](std::array<uint32_t, 6> entry) {
        for (const uint32_t word : entry) *out++ = word;
    };
    // The chip needs an empty one first.
    put({kNotDrawn | kPresorted, kNoList, kNoList, kNoList, kNoList, kNoList});
    // Column by column, since a television's filter takes rows from the tile that was drawn last.
    for (uint32_t column = 0; column < pvr::kTileColumns; ++column) {
        for (uint32_t row = 0; row < pvr::kTileRows; ++row) {
            const uint32_t tile = row * pvr::kTileColumns + column;
            const uint32_t first = half + kTileListsAt + tile * kTileBlockBytes;
            put({(tile == pvr::kTiles - 1 ? kLastTile : 0) | kPresorted | row << 8 | column << 2,
                 first, kNoList, first + kList, kNoList, first + 2 * kList});
        }
    }
}

}  // namespace

Video::Video(bool at_60_hertz) {
    constexpr uint32_t kDitheredRgb565 = 1U << 3 | 1;
    // Those that are bare numbers are what every Dreamcast program sets.
    static constexpr std::array<std::pair<Pvr, uint32_t>, 16> kSettings{
        {{Pvr::MemorySetup, 0x15d1c951},
         {Pvr::MemoryRefresh, 0x20},
         {Pvr::WriteControl, kDitheredRgb565},
         {Pvr::WriteStride, 2 * pvr::kWidth / 8},
         {Pvr::ClipX, (pvr::kWidth - 1) << 16},
         {Pvr::ClipY, (pvr::kHeight - 1) << 16},
         {Pvr::BurstControl, 0x93f39},
         {Pvr::FeedSetup, 0x800408},
         {Pvr::PerpendicularLimit, 0},
         {Pvr::SpanSorting, 0x101},
         {Pvr::HalfOffset, 7},
         {Pvr::ShadowScale, 1},
         {Pvr::ParameterSetup, 0x27df77},
         {Pvr::TextureControl, 0},
         {Pvr::ClampMost, UINT32_MAX},
         {Pvr::ClampLeast, 0}}};
    reset_chip();
    for (const auto& [name, value] : kSettings) pvr_register(name) = value;
    signal_ = start_display(at_60_hertz);
    write_tile_table(0);
    write_tile_table(kOtherHalf);
    // Both store queues lead to the tile accelerator.
    for (const uintptr_t queue : {0xff000038U, 0xff00003cU}) at_address(queue) = 0x10;
    at_address(kEvents) = UINT32_MAX;
    at_address(kErrors) = kChipErrors;
}

pvr::TextureMemory Video::texture_memory() {
    constexpr uint32_t kFirst = 2 * pvr::kFrameBytes;
    return {&at_address<uint16_t>(kTextureWindow + kFirst), kFirst, &pvr_register(Pvr::Palettes)};
}

volatile uint16_t* Video::take_over_screen() {
    reset_chip();
    show_picture(kPictureAt);
    return &at_address<uint16_t>(kBufferWindow + kPictureAt);
}

[[gnu::noinline]] bool Video::wait_for(uint32_t events) {
    constexpr auto kPatience = static_cast<uint32_t>(Clock::kCyclesASecond / 4);
    const uint32_t start = Clock::now();
    const bool has_come =
        Clock::await(kPatience, [&] { return (at_address(kEvents) & events) == events; });
    if (!has_come) {
        ++report_.time_outs;
        reset_chip();
        has_lists_ = is_drawing_ = false;
    }
    at_address(kEvents) = has_come ? events : kListsTaken | kFrameDrawn;
    const uint32_t errors = at_address(kErrors) & kChipErrors;
    at_address(kErrors) = errors;
    report_.errors |= errors;
    waited_ += Clock::now() - start;
    return has_come;
}

void Video::finish() {
    if (std::exchange(is_drawing_, false)) is_drawn_ = wait_for(kFrameDrawn);
}

void Video::pause() {
    finish();
    is_drawn_ = false;
}

bool Video::send(pvr::Renderer& renderer) {
    constexpr uint32_t kThreeListsOf16Words = 2U << 16 | 2U << 8 | 2U;
    static_assert(pvr::kTileBlockWords == 16);
    pvr_register(Pvr::TileListBase) = half_ + kTileListsAt;
    pvr_register(Pvr::SpareTileBlocks) =
        half_ + kTileListsAt + pvr::kFirstTileBlocks * kTileBlockBytes;
    pvr_register(Pvr::TileListLimit) = half_ + kTileTableAt - kTileBlockBytes;
    pvr_register(Pvr::VertexStart) = half_;
    pvr_register(Pvr::VertexLimit) = half_ + kBackgroundAt;
    pvr_register(Pvr::TileCount) = (pvr::kTileRows - 1) << 16 | (pvr::kTileColumns - 1);
    pvr_register(Pvr::TileBlockSizes) = kThreeListsOf16Words;
    pvr_register(Pvr::StartLists) = 1U << 31;
    // Reading it back sees the write through before the first record.
    [[maybe_unused]] const uint32_t started = pvr_register(Pvr::StartLists);

    auto* out = reinterpret_cast<pvr::Record*>(kStoreQueues);  // NOLINT(performance-no-int-to-ptr)
    for (const pvr::List list : pvr::kLists) out = pvr::end_list(renderer.send(list, out));
    const bool is_taken = wait_for(kListsTaken);
    report_.vertex_bytes = pvr_register(Pvr::VertexEnd) % kOtherHalf;
    return is_taken;
}

void Video::start_drawing(Rgba background) const {
    // A state of plain colour, and three corners of the screen.
    const uint32_t color = argb(background);
    const auto depth = std::bit_cast<uint32_t>(pvr::kBackgroundDepth);
    const auto right = std::bit_cast<uint32_t>(float{pvr::kWidth});
    const auto bottom = std::bit_cast<uint32_t>(float{pvr::kHeight});
    volatile uint32_t* out = &at_address(kBufferWindow + half_ + kBackgroundAt);
    for (const uint32_t word : {0x90800000U, 0x20800440U, 0U, 0U, bottom, depth, color, 0U, 0U,
                                depth, color, right, bottom, depth, color})
        *out++ = word;
    pvr_register(Pvr::BackgroundTag) = 1U << 24 | kBackgroundAt / 4 << 3;
    pvr_register(Pvr::BackgroundDepth) = depth;
    pvr_register(Pvr::VertexBase) = half_;
    pvr_register(Pvr::TileTableBase) = half_ + kTileTableAt;
    pvr_register(Pvr::WriteBase) = half_ + kPictureAt;
    pvr_register(Pvr::StartRender) = UINT32_MAX;
}

void Video::submit(pvr::Renderer& renderer, const Frame& frame) {
    has_lists_ = send(renderer);
    finish();
    renderer.upload_light();
    shared_.set(frame.fog, frame.level->settings->rules.alpha_cut);
}

void Video::flip(Rgba background, bool is_timed) {
    if (std::exchange(is_drawn_, false)) {
        // This half's picture is on the screen until the blank.
        show_picture((half_ ^ kOtherHalf) + kPictureAt);
        at_address(kEvents) = kBlankBegun;
        wait_for(kBlankBegun);
    }
    if (!has_lists_) return;
    start_drawing(background);
    is_drawing_ = true;
    half_ ^= kOtherHalf;
    if (!is_timed) return;
    const uint32_t start = Clock::now();
    finish();
    report_.cycles = Clock::now() - start;
}

}  // namespace leafcast::dreamcast
