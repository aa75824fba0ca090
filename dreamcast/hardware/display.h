// The video signal.
#pragma once

#include <cstdint>

namespace leafcast::dreamcast {

enum class VideoSignal : uint8_t { Vga, Ntsc, Pal };

/// Starts 640x480 in RGB565, dark until show_picture(): for a monitor if that is the cable, and
/// else interlaced, for the televisions of the console's own region. `at_60_hertz` overrules a
/// region of 50.
VideoSignal start_display(bool at_60_hertz);

/// The aspect ratio of the picture as it is seen. At 50 Hz its 480 rows fill only that many of the
/// screen's 576.
float aspect_of(VideoSignal signal);

/// Shows a picture from the next field on. `offset` is its place in video memory.
void show_picture(uint32_t offset);

}  // namespace leafcast::dreamcast
