#pragma once

#include "leafcast/base/bytes.h"

namespace leafcast::dreamcast {

/// Where a CD-R's second session starts, after a first of four seconds' silence.
inline constexpr uint32_t kCdDataSector = 11702;

/// A DiscJuggler image of those two sessions. `volume` is whole sectors, laid out for that start.
Buffer write_cdi(Bytes volume);

}  // namespace leafcast::dreamcast
