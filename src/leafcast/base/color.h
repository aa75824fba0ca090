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

/// A ground that neither dark nor bright things are lost against.
inline constexpr Rgba kSlate{58, 68, 84, 255};

}  // namespace leafcast
