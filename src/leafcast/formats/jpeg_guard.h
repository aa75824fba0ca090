#pragma once

#include "leafcast/base/bytes.h"

namespace leafcast {

/// Whether a file is a JPEG that stb_image must not be given: one with a Huffman table that would
/// overrun its own, as in Debian 12's version, or with so many scans that it would take minutes.
bool is_harmful_jpeg(Bytes file);

}  // namespace leafcast
