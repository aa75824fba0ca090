// The views of a console's level that ask the most of it.
#pragma once

#include <string_view>
#include <vector>

#include "leafcast/geometry/camera.h"
#include "leafcast/level/level.h"

namespace leafcast::dreamcast {

/// The eyes of a player who stands on the floors of up to 2,048 leaves, in the parts of the level
/// that can be seen, step by step, from its starts and destinations. The first is at its start.
std::vector<vec3> places_to_stand(const Level& level);

/// The view that asks the most of one of the tile accelerator's buffers.
struct WorstView {
    std::string_view name;
    std::string_view unit;
    uint32_t limit;
    uint32_t wanted = 0;
    Camera camera{};

    [[nodiscard]] bool fits() const { return wanted <= limit; }
};

/// Its cycles are a Workload's, with a guess for the level's entities and sounds.
struct SlowestView {
    uint32_t cycles = 0;
    uint32_t unthrifty_cycles = 0;  ///< what it would take at full detail
    float least_pixels = 0;         ///< the width of the smallest models that it still shows
    Camera camera{};

    /// By the model in bench/console, which no console has checked.
    [[nodiscard]] float least_milliseconds() const { return static_cast<float>(cycles) / 145e3F; }
    [[nodiscard]] float most_milliseconds() const { return static_cast<float>(cycles) / 95e3F; }
    /// 60, 30, 20 and so on.
    [[nodiscard]] uint32_t frames_a_second() const;
};

struct WorstViews {
    SlowestView slowest;
    /// The vertex buffer and the tile lists; and the runtime's own pools, if a view overfills them.
    std::vector<WorstView> buffers;
};

/// It looks round from the places to stand, with every entity as it starts.
WorstViews worst_views_of(const Level& level);

}  // namespace leafcast::dreamcast
