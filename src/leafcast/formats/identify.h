#pragma once

#include <string_view>

#include "leafcast/base/bytes.h"

namespace leafcast {

enum class FileKind { Other, Bsp, Wad, Pak, Zip, StudioModel, QuakeModel, Sprite, Pvr, Leaf };

inline constexpr size_t kSignatureBytes = 8;

/// Goes by content, never by name. The first kSignatureBytes are enough.
FileKind identify(Bytes start);

/// How many of its first bytes it takes to tell a text format, such as glTF or a map's source.
inline constexpr size_t kTextStartBytes = 4096;

/// Whether the bytes start a `.glb`, or a JSON object.
bool is_gltf(Bytes start);

/// Why these bytes are not the `wanted` thing ("a BSP map"), naming what they are if we know.
Diagnostic wrong_kind(Bytes start, std::string_view wanted);

}  // namespace leafcast
