#pragma once

#include "leafcast/base/bytes.h"

namespace leafcast {

/// A map of the same format with only the planes, visibility, nodes, clip nodes, leaves and models.
Result<Buffer> skeleton_of(Bytes map);

}  // namespace leafcast
