// A small LZ77 compressor, to fit a save on a memory card. The console has no heap, and so no zlib.
//
// A squeezed run is pairs: a count of bytes, those bytes, and then unless it has ended a count to
// copy and how far back they are. Each number is seven bits a byte, the lowest first.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

namespace leafcast {

/// Compresses `bytes`. Returns how much of `out` it used, or none if that is too small. It needs 16
/// KB of stack.
std::optional<size_t> squeeze(std::span<const std::byte> bytes, std::span<std::byte> out);

/// Decompresses. Returns false unless the result fills `out` exactly.
bool unsqueeze(std::span<const std::byte> squeezed, std::span<std::byte> out);

}  // namespace leafcast
