// The video signal.
#pragma once

#include <cstdint>

namespace leafcast::dreamcast {

enum class VideoSignal : uint8_t { Vga, Ntsc, Pal };

/// Starts 640x480 in RGB565, dark until show_picture(): for a monitor if that is the cable, and
/// else interlaced, for the televisions of the console's own region.
VideoSignal start_display();

/// From the next field on. `offset` is in video memory.
void show_picture(uint32_t offset);

}  // namespace leafcast::dreamcast
