// The header of a `.leaf` file, and the versions of the format. docs/leaf.md has the layout.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "leafcast/level/directory.h"

namespace leafcast {

/// The version that is written. A released record never changes, and new data goes in a new table,
/// which needs no new version.
inline constexpr uint32_t kLevelVersion = 3;
/// The oldest version that is read. It has a fixed list of tables in place of a directory.
inline constexpr uint32_t kUntaggedLevelVersion = 2;

inline uint32_t version_of(std::span<const std::byte> block) {
    return Directory(block).is_tagged() ? kLevelVersion : kUntaggedLevelVersion;
}

/// What comes before the block in a `.leaf` file.
struct LeafHeader {
    static constexpr std::array kMagic{'L', 'E', 'A', 'F'};

    std::array<char, 4> magic;
    uint32_t version;
    uint32_t block_bytes;
    uint32_t checksum;  ///< of the block, by FNV-1a
};

}  // namespace leafcast
