// A level's state as bytes: a header, and a tagged block of its tables.
#pragma once

#include "leafcast/runtime/state.h"

namespace leafcast {

/// A released table never changes, so this moves only if one has to go.
inline constexpr uint32_t kSaveVersion = 1;

/// What comes before the block in a save.
struct SaveHeader {
    static constexpr TableTag kMagic = "LSAV";

    TableTag magic = kMagic;
    uint32_t version = kSaveVersion;
    uint32_t level = 0;  ///< its fingerprint_of()
    uint32_t block_bytes = 0;
    uint32_t checksum = 0;  ///< of the block
};

enum class SaveFault : uint8_t { None, NotASave, NewerVersion, OtherLevel, Damaged };

/// A checksum of a level's shape, its land, its models' skeletons and its entities' keys. Texels,
/// light and sounds do not count, so a save goes between a desktop and a console.
uint32_t fingerprint_of(const Level& level);

size_t save_bytes(const LevelState& state);
/// `out` has save_bytes(), and is aligned to four bytes.
void write_save(const LevelState& state, std::span<std::byte> out);
/// `save` is aligned likewise. All of it is checked first, and after a fault nothing has changed.
SaveFault read_save(std::span<const std::byte> save, LevelState& state);

}  // namespace leafcast
