#pragma once

#include "leafcast/cook/dreamcast/budgets.h"
#include "leafcast/cook/dreamcast/console_cook.h"
#include "leafcast/cook/dreamcast/worst_views.h"
#include "terminal/terminal.h"

namespace leafcast::cli {

/// How a level fits the Dreamcast, for `cook` and `check`.
class ConsoleReport {
public:
    /// `losses` are not known for a level that came cooked.
    ConsoleReport(const Level& level, std::optional<dreamcast::Losses> losses,
                  dreamcast::KeptRam kept = {});

    /// Whether it fits in memory. A view that is too full does not count: it only loses its
    /// farthest faces.
    [[nodiscard]] bool fits() const;
    /// Says in a few words whether it fits, and at what frame rate.
    [[nodiscard]] std::string verdict() const;
    /// Says which kinds of memory are overfull, and what fills them.
    [[nodiscard]] std::string fault() const;

    void print() const;
    [[nodiscard]] Json json() const;

private:
    std::vector<dreamcast::Budget> budgets_;
    std::vector<dreamcast::WorstView> views_;
    dreamcast::SlowestView slowest_;
    std::optional<dreamcast::Losses> losses_;
};

std::string light_as_text(const dreamcast::LightTally& light);
Json light_as_json(const dreamcast::LightTally& light);
std::string layout_as_text(ChipLayout layout);

}  // namespace leafcast::cli
