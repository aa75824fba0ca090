// A level joined to the player, as a program for the console.
#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/level/dreamcast/player_image.h"

namespace leafcast::dreamcast {

struct NamedLevel {
    std::string name;
    std::vector<std::byte> block;
};

/// One after another, as ShelfLabel says. They must be the console's, and fit in its RAM together.
Result<std::vector<std::byte>> shelve(std::span<const NamedLevel> levels);

/// An ELF of one segment and one section, which is all that emulators, dcload and mkdcdisc ask for.
/// `player` is the flat image that scripts/build-player makes, and `block` is from shelve().
Result<Buffer> link_program(Bytes player, std::span<const std::byte> block);

}  // namespace leafcast::dreamcast
