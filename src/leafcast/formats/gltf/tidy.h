#pragma once

#include "leafcast/base/bytes.h"

namespace leafcast::gltf_in {

/// Whether leafcast does all that an extension asks for.
bool is_understood(std::string_view extension);

struct Tidied {
    Buffer file;
    /// The stated lengths of the buffers that are files of their own, in order. Such a file may be
    /// longer.
    std::vector<size_t> buffer_lengths;
};

/// Rewrites a file in the forms that tinygltf reads correctly: that library silently ignores an
/// index that is written as `2.0`, and takes a `+` in a URI for a space. This also refuse()s what
/// cannot be drawn, before tinygltf trips over it.
Tidied tidied(Bytes file);

}  // namespace leafcast::gltf_in
