// What the cook and the Dreamcast's player agree on.
#pragma once

#include <array>

#include "leafcast/core/letters.h"
#include "leafcast/level/level.h"

namespace leafcast::dreamcast {

// From the start of RAM: the loader's own part, the player, the level, free memory and the stack.
inline constexpr uint32_t kRamAddress = 0x8c000000;
inline constexpr uint32_t kRamBytes = 16U << 20;
inline constexpr uint32_t kLoadAddress = 0x8c010000;
/// Every level leaves this much for the player. A game may have more, which its levels then leave
/// too.
inline constexpr uint32_t kMostPlayerBytes = 448U << 10;
inline constexpr uint32_t kMostProgramBytes = 4U << 20;
/// Enough to walk a tree of limits::kTreeDepth. Levels of version 2 were fitted round 512 KB, and
/// the rest of that is for the state that a Session keeps besides.
inline constexpr uint32_t kStackBytes = 480U << 10;
inline constexpr uint32_t kReservedBytes =
    kLoadAddress - kRamAddress + kMostPlayerBytes + kStackBytes;

/// The start of the player's image: see dreamcast/start.S.
struct PlayerLabel {
    static constexpr std::array kMagic{'l', 'e', 'a', 'f', 'c', 'a', 's', 't'};

    uint32_t jump;  ///< over the rest
    std::array<char, 8> magic;
    uint32_t level_version;
    uint32_t level_address;
    uint32_t level_bytes;          ///< the cook fills this in; 0 if the levels are on a disc
    uint32_t monitor_address = 0;  ///< of its counters, for a debugger
    uint32_t image_end = 0;        ///< its variables follow, and start as zeros
};

/// The player is followed by one level or more, each with this after it.
struct ShelfLabel {
    std::array<char, 60> name;  ///< of its file, with no extension; a NUL ends it
    uint32_t bytes;
};

/// Calls `visit(name, block)` for each level, from the last to the first.
template <class Visit>
void for_each_on_shelf(std::span<const std::byte> shelf, Visit visit) {
    while (!shelf.empty()) {
        const auto* label = reinterpret_cast<const ShelfLabel*>(shelf.data() + shelf.size()) - 1;
        const size_t start = shelf.size() - sizeof(ShelfLabel) - label->bytes;
        visit(std::string_view(label->name.data()), shelf.subspan(start, label->bytes));
        shelf = shelf.first(start);
    }
}

/// Compares two levels' names in any letter case, and only as far as a ShelfLabel holds them.
inline bool names_agree(std::string_view a, std::string_view b) {
    const auto kept = [](std::string_view name) {
        return std::string_view(name.data(), std::min(name.size(), sizeof(ShelfLabel::name) - 1));
    };
    return std::ranges::equal(kept(a), kept(b), {}, lower_letter, lower_letter);
}

/// The block of the level with that name; empty if there is none.
inline std::span<const std::byte> find_on_shelf(std::span<const std::byte> shelf,
                                                std::string_view name) {
    std::span<const std::byte> found;
    for_each_on_shelf(shelf, [&](std::string_view own, std::span<const std::byte> block) {
        if (names_agree(own, name)) found = block;
    });
    return found;
}

}  // namespace leafcast::dreamcast
