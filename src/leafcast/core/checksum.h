#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace leafcast {

/// FNV-1a.
inline uint32_t checksum_of(std::span<const std::byte> block) {
    uint32_t hash = 0x811c9dc5;
    for (const std::byte byte : block) hash = (hash ^ std::to_integer<uint32_t>(byte)) * 0x01000193;
    return hash;
}

}  // namespace leafcast
