// Whether a level fits the console.
#pragma once

#include <string_view>
#include <vector>

#include "leafcast/level/level.h"

namespace leafcast::dreamcast {

struct Budget {
    struct Part {
        std::string_view name;
        uint64_t bytes;
    };

    std::string_view name;
    uint64_t limit;
    std::vector<Part> parts;

    [[nodiscard]] uint64_t used() const;
    [[nodiscard]] bool fits() const { return used() <= limit; }
};

// These are for a level that was cooked for the console.

/// RAM that a level must leave, besides the player's.
struct KeptRam {
    uint32_t saves = 0;  ///< for saves and a disc's buffers
    uint32_t game = 0;   ///< what a game's code and variables take over kMostPlayerBytes
};

Budget ram_budget(const Level& level, KeptRam kept = {});

/// RAM, video memory and sound memory.
std::vector<Budget> budgets_of(const Level& level, KeptRam kept = {});

}  // namespace leafcast::dreamcast
