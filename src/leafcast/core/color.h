#pragma once

#include <cstdint>

namespace leafcast {

/// A gamma-encoded colour. The games filter and blend these bytes as they are, and so do we.
struct Rgba {
    uint8_t r, g, b, a;

    friend constexpr bool operator==(Rgba, Rgba) = default;
};

inline constexpr Rgba kBlack{0, 0, 0, 255};
inline constexpr Rgba kWhite{255, 255, 255, 255};

/// A background colour against which both dark and bright things stand out.
inline constexpr Rgba kSlate{58, 68, 84, 255};

/// A colour packed as 0xAARRGGBB, as the Dreamcast's graphics chip takes it.
using Argb = uint32_t;

/// Turns a fraction, which must not be negative, into 256ths for mixed(). Above 1 it gives 256.
constexpr uint32_t part_of(float value) {
    return value < 1 ? static_cast<uint32_t>(static_cast<int>(value * 256)) : 256;
}

/// Interpolates each channel linearly. `part` runs from 0, for `from`, to 256, for `to`.
constexpr Argb mixed(Argb from, Argb to, uint32_t part) {
    constexpr uint32_t kPair = 0xff00ff;
    const uint32_t rest = 256 - part;
    return (((from & kPair) * rest + (to & kPair) * part) >> 8 & kPair) |
           (((from >> 8 & kPair) * rest + (to >> 8 & kPair) * part) & ~kPair);
}

constexpr Rgba rgba_of(Argb color) {
    const auto byte = [color](unsigned shift) { return static_cast<uint8_t>(color >> shift); };
    return {byte(16), byte(8), byte(0), byte(24)};
}

constexpr Argb argb(Rgba color) {
    return uint32_t{color.a} << 24 | uint32_t{color.r} << 16 | uint32_t{color.g} << 8 | color.b;
}

}  // namespace leafcast
