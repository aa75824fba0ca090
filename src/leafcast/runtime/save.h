// A level's state as bytes: a header, and a tagged block of its tables.
#pragma once

#include "leafcast/runtime/entities/travel.h"

namespace leafcast {

/// The version of the save format. A released table never changes, so this rises only if one has to
/// be removed.
inline constexpr uint32_t kSaveVersion = 1;

/// What comes before each level's block in a save.
struct SaveHeader {
    static constexpr TableTag kMagic = "LSAV";

    TableTag magic = kMagic;
    uint32_t version = kSaveVersion;
    uint32_t checksum = 0;  ///< of all that follows it, to the block's end
    uint32_t level = 0;     ///< the level's fingerprint_of()
    uint32_t block_bytes = 0;
    uint32_t visited_bytes = 0;  ///< of the saves of other levels that follow the block
    ShortName map{};             ///< the map's name, in a Campaign's save

    /// The size of this level's header and block.
    [[nodiscard]] size_t own_bytes() const { return sizeof(SaveHeader) + block_bytes; }

    /// The header of a save, which must be aligned to four bytes and at least as long as a header.
    static const SaveHeader& of(std::span<const std::byte> save) {
        return *reinterpret_cast<const SaveHeader*>(save.data());
    }
};

/// Why a save could not be loaded.
enum class SaveFault : uint8_t { None, NotASave, NewerVersion, OtherLevel, Damaged };

/// A checksum of a level's shape, its land, its models' skeletons and its entities' keys. Texels,
/// light and sounds do not count, so a save goes between a desktop and a console.
uint32_t fingerprint_of(const Level& level);

size_t save_bytes(const LevelState& state);
/// Writes one level's save. `out` must have save_bytes() bytes, aligned to four.
void write_save(const LevelState& state, std::span<std::byte> out, const ShortName& map = {},
                uint32_t visited_bytes = 0);
/// Writes `header`, with its checksum, at the start of `out`, in which the block already follows
/// it.
void seal_save(SaveHeader header, std::span<std::byte> out);

// In these functions `save` must be aligned to four bytes, and only its first level is read.

/// Checks a save's header and checksum.
SaveFault fault_of_save(std::span<const std::byte> save);
/// Checks every record too, against `level`. Pass the level's fingerprint if it is known, since it
/// is slow to compute.
SaveFault fault_of_save(std::span<const std::byte> save, const Level& level,
                        std::optional<uint32_t> fingerprint = {});
/// Checks a save and loads it into `state`. After a fault, nothing has changed.
SaveFault read_save(std::span<const std::byte> save, LevelState& state);
/// Loads a save without checking it. It must be known to be valid, and of that level.
void assign_save(std::span<const std::byte> save, LevelState& state);

}  // namespace leafcast
