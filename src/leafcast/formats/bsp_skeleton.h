#pragma once

#include "leafcast/base/bytes.h"

namespace leafcast {

/// Copies a map, in its own format, with only its planes, PVS, nodes, clip nodes, leaves and
/// models.
Result<Buffer> skeleton_of(Bytes map);

}  // namespace leafcast
