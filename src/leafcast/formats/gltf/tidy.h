#pragma once

#include "leafcast/base/bytes.h"

namespace leafcast::gltf_in {

/// Whether leafcast does all that an extension asks for.
bool is_understood(std::string_view extension);

/// The same file, in the forms that tinygltf reads rightly. It takes `2.0` for no index and `+` for
/// a space, in silence. This refuse()s what cannot be drawn, before tinygltf trips over it.
Buffer tidied(Bytes file);

}  // namespace leafcast::gltf_in
