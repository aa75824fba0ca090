#pragma once

#include "leafcast/base/bytes.h"

namespace leafcast::gltf_in {

/// Whether leafcast does all that an extension asks for.
bool is_understood(std::string_view extension);

struct Tidied {
    Buffer file;
    /// Of the buffers that are files of their own, in order. Such a file may be longer.
    std::vector<size_t> buffer_lengths;
};

/// The same file, in the forms that tinygltf reads rightly. It takes `2.0` for no index and `+` for
/// a space, in silence. This refuse()s what cannot be drawn, before tinygltf trips over it.
Tidied tidied(Bytes file);

}  // namespace leafcast::gltf_in
