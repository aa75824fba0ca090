// A level joined to the player, as a program for the console.
#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/level/dreamcast/player_image.h"
#include "leafcast/level/level.h"

namespace leafcast::dreamcast {

struct NamedLevel {
    std::string name;
    std::vector<std::byte> block;
};

/// The level in a block. It refuse()s, by that name, one that was not cooked for the console.
Level console_level_in(std::span<const std::byte> block, std::string_view name);

/// Puts the levels one after another, as ShelfLabel says. They must have been cooked for the
/// console, and fit in its RAM together. `game_bytes` is KeptRam::game.
Result<std::vector<std::byte>> shelve(std::span<const NamedLevel> levels, uint32_t game_bytes = 0);

/// All that is loaded at kLoadAddress. `player` is the flat image that scripts/build-player makes,
/// and `shelf` is from shelve(), or empty for a disc.
Result<Buffer> link_program(Bytes player, std::span<const std::byte> shelf);

/// Returns KeptRam::game for a program from link_program().
uint32_t game_bytes_of(Bytes program);

/// Wraps a program in an ELF with one segment and one section, which is all that emulators, dcload
/// and mkdcdisc ask for.
Buffer as_elf(const Buffer& image);

}  // namespace leafcast::dreamcast
