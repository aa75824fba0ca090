// Whether a level fits the console.
#pragma once

#include <string_view>
#include <vector>

#include "leafcast/geometry/camera.h"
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

/// `saves` is the RAM that is kept for those.
Budget ram_budget(const Level& level, uint32_t saves = 0);

/// RAM, video memory and sound memory.
std::vector<Budget> budgets_of(const Level& level, uint32_t saves = 0);

/// The view that asks the most of one of the tile accelerator's buffers.
struct WorstView {
    std::string_view name;
    std::string_view unit;
    uint32_t limit;
    uint32_t wanted = 0;
    Camera camera{};

    [[nodiscard]] bool fits() const { return wanted <= limit; }
};

/// For the vertex buffer and the tile lists; and for the runtime's own pools, if a view overfills
/// them. It looks from the start, and round from the middles of the open leaves, with every entity
/// as it starts.
std::vector<WorstView> worst_views_of(const Level& level);

}  // namespace leafcast::dreamcast
