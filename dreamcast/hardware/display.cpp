#include "hardware/display.h"

#include <array>

#include "hardware/pvr_registers.h"
#include "leafcast/render/pvr/video_memory.h"

namespace leafcast::dreamcast {
namespace {

constexpr uint32_t kRowBytes = 2 * pvr::kWidth;

/// In pixel clocks and lines.
struct Timing {
    uint32_t sync_mode;
    uint32_t last_clock, last_line;
    uint32_t left, right, top, bottom;  ///< of the border
    uint32_t x, y, second_y;            ///< of the picture, in each field
};

/// In the order of VideoSignal.
constexpr std::array<Timing, 3> kTimings{{{0x100, 857, 524, 126, 837, 40, 520, 172, 40, 40},
                                          {0x150, 857, 524, 126, 837, 36, 516, 164, 18, 18},
                                          {0x190, 863, 624, 141, 843, 44, 620, 174, 45, 46}}};

/// 0 for VGA, 2 for RGB and 3 for composite: two pins that the cable grounds.
uint32_t read_cable() {
    constexpr uintptr_t kPortControl = 0xff80002c;
    constexpr uintptr_t kPortData = 0xff800030;
    at_address(kPortControl) = (at_address(kPortControl) & 0xfff0ffff) | 0xa0000;
    return at_address<uint16_t>(kPortData) >> 8 & 3U;
}

bool was_sold_for_50_hertz() {
    constexpr uintptr_t kBroadcastInFlash = 0xa021a004;
    const uint8_t standard = at_address<uint8_t>(kBroadcastInFlash);
    return standard == '1' || standard == '3';  // PAL and PAL-N
}

}  // namespace

float aspect_of(VideoSignal signal) {
    return signal == VideoSignal::Pal ? pvr::kAspect * 576 / pvr::kHeight : pvr::kAspect;
}

VideoSignal start_display(bool at_60_hertz) {
    constexpr uintptr_t kEncoderMode = 0xa0702c00;  // among the sound chip's registers
    constexpr uint32_t kBlank = 1U << 3;
    constexpr uint32_t kRgb565 = 1;
    const uint32_t cable = read_cable();
    const bool vga = cable == 0;
    const VideoSignal signal = vga                                       ? VideoSignal::Vga
                               : was_sold_for_50_hertz() && !at_60_hertz ? VideoSignal::Pal
                                                                         : VideoSignal::Ntsc;
    const Timing& timing = kTimings[static_cast<size_t>(signal)];

    pvr_register(Pvr::OutputControl) = 0x160000 | kBlank;
    pvr_register(Pvr::BorderColor) = 0;
    pvr_register(Pvr::ReadControl) = (vga ? 1U << 23 : 0) | kRgb565 << 2 | 1;
    // In words. A field takes every other row.
    pvr_register(Pvr::ReadSize) = (vga ? 1 : kRowBytes / 4 + 1) << 20 |
                                  (pvr::kHeight / (vga ? 1U : 2U) - 1) << 10 | (kRowBytes / 4 - 1);
    pvr_register(Pvr::SyncControl) = timing.sync_mode;
    pvr_register(Pvr::SyncSize) = timing.last_line << 16 | timing.last_clock;
    pvr_register(Pvr::BorderX) = timing.left << 16 | timing.right;
    pvr_register(Pvr::BorderY) = timing.top << 16 | timing.bottom;
    pvr_register(Pvr::BlankLines) = 21U << 16 | timing.bottom / (vga ? 1 : 2);
    pvr_register(Pvr::StartX) = timing.x;
    pvr_register(Pvr::StartY) = timing.second_y << 16 | timing.y;
    // A scale just off 1 turns on the filter that stops interlaced rows from flickering.
    pvr_register(Pvr::Scaler) = vga ? 0x400 : 0x401;
    pvr_register(Pvr::FlickerWeights) = 0x8040;
    at_address(kEncoderMode) = (at_address(kEncoderMode) & ~0x300U) | cable << 8;
    return signal;
}

void show_picture(uint32_t offset) {
    pvr_register(Pvr::ReadField1) = offset;
    pvr_register(Pvr::ReadField2) = offset + kRowBytes;
    pvr_register(Pvr::OutputControl) = 0x160000;
}

}  // namespace leafcast::dreamcast
