// A game's own bytes and its Campaign, as one small file: on a memory card, or on a desktop's disk.
#pragma once

#include "leafcast/runtime/campaign.h"

namespace leafcast {

enum class SaveOutcome : uint8_t {
    Done,
    /// No memory card is plugged in, or it was pulled out. On a desktop, the file cannot be
    /// written.
    NoCard,
    NoSave,
    Full,
    Damaged,
    OtherVersion,  ///< the save is from another version of the game or its levels
};

/// A message about an outcome, for a player to read.
std::string_view words_for(SaveOutcome outcome);

/// Where saves are kept. After a failure to write, the last save of that name is still there.
class Storage {
public:
    /// The longest name that a file on a memory card can have.
    static constexpr size_t kLongestName = 12;
    /// The largest file, which is nearly a whole memory card.
    static constexpr size_t kMostBytes = size_t{99} << 10;

    /// A buffer to build a file in or read one into, aligned to four bytes. It has kMostBytes, or
    /// fewer if RAM is short.
    virtual std::span<std::byte> file_room() = 0;
    virtual SaveOutcome write(std::string_view name, std::span<const std::byte> file) = 0;
    /// Reads into the buffer `file`, and shrinks that span to what was read.
    virtual SaveOutcome read(std::string_view name, std::span<std::byte>& file) = 0;

protected:
    ~Storage() = default;
};

/// Saves the game's `own` bytes and the campaign, which may be null and otherwise gets a
/// checkpoint. The levels that were left are included, latest first, for as long as the file stays
/// small.
SaveOutcome save_game(Storage& storage, std::string_view name, std::span<const std::byte> own,
                      Campaign* campaign);

/// Loads what save_game() wrote. `own` must have the size that was saved, and changes only if the
/// outcome is Done. With a null campaign, only `own` is read.
SaveOutcome resume_game(Storage& storage, std::string_view name, std::span<std::byte> own,
                        Campaign* campaign);

}  // namespace leafcast
