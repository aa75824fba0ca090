#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace leafcast {

inline constexpr uint32_t kChecksumOfNothing = 0x811c9dc5;

/// The 32-bit FNV-1a hash. To hash in parts, pass the result for the earlier bytes as `hash`.
inline uint32_t checksum_of(std::span<const std::byte> block, uint32_t hash = kChecksumOfNothing) {
    for (const std::byte byte : block) hash = (hash ^ std::to_integer<uint32_t>(byte)) * 0x01000193;
    return hash;
}

/// The same hash, of a text's bytes.
inline uint32_t checksum_of(std::string_view text, uint32_t hash = kChecksumOfNothing) {
    return checksum_of(std::as_bytes(std::span(text)), hash);
}

/// CRC-16/CCITT, with which the Dreamcast's BIOS checks a disc's header and a save. `before` is the
/// initial value, or the CRC of the earlier bytes.
inline uint16_t crc16_of(std::span<const std::byte> bytes, uint16_t before) {
    uint32_t code = before;
    for (const std::byte byte : bytes) {
        code ^= std::to_integer<uint32_t>(byte) << 8;
        for (int bit = 0; bit < 8; ++bit) code = code << 1 ^ (code >> 15) * 0x11021;
    }
    return static_cast<uint16_t>(code);
}

}  // namespace leafcast
