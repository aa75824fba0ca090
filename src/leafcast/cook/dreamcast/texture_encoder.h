// A picture as the Dreamcast's chip reads it.
#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/base/image.h"
#include "leafcast/level/dreamcast/chip_texels.h"

namespace leafcast::dreamcast {

/// The least side that the chip takes and that has so many texels; or else its largest.
uint32_t chip_side_for(uint32_t texels);

/// Chooses an image's best layout: the least square that loses none of its texels, since only a
/// square can have mips; the pixel format that its alpha needs; and vector quantisation, unless
/// that would save nothing.
ChipLayout layout_for(const Image& image, bool mipped);

/// Returns a layout one step smaller: quantised, or else with half the side.
ChipLayout shrunk(ChipLayout layout);

/// Returns the texture as the chip reads it, in layout.bytes() bytes.
Buffer encode_texture(const Image& image, ChipLayout layout, bool repeats);

/// What two encodings of one size are compared by: the mean square error of their three largest
/// mips.
double mips_error(const Image& image, ChipLayout layout, Bytes texels, bool repeats);

/// The mean square of the channels' errors, in the texels of the first that show.
double error_between(const Image& image, const Image& other);

/// The mean square error of an encoded texture against its image, counting what resizing lost.
double texture_error(const Image& image, ChipLayout layout, Bytes texels, bool repeats);

/// The peak signal-to-noise ratio for that error.
double decibels(double mean_square_error);

}  // namespace leafcast::dreamcast
