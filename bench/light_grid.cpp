// Times the light grid at cell size 32, against goldsrc-godot's stored times on the same maps.
#include "leafcast/cook/light_grid.h"

#include "corpus.h"
#include "leafcast/cook/cook.h"

namespace leafcast::bench {
namespace {

struct Budget {
    const char* map;
    double peer_seconds;
};

constexpr Budget kBudgets[] = {
    {"goldsrc-godot/maps/ww_ravine.bsp", 3.18},
    {"sevenkewp/maps/sc_test.bsp", 7.80},
    {"nzp/maps/ndu.bsp", 0.24},
    {"esf/maps/esf_city.bsp", 15.00},
    {"teylo/maps/test_ro.bsp", 4.29},
    {"hhdeath/maps/hd_house.bsp", 0.55},
    {"hhdeath/maps/hd_shroom.bsp", 1.70},
    {"xashxt/maps/qstyle.bsp", 0.69},
    {"vampireslayer/maps/vs_revenant.bsp", 0.86},
    {"wizardwars/maps/ww_keep.bsp", 2.01},
    {"librequake/maps/e1m1.bsp", 0.99},
};

void measure(const Path& corpus, const Budget& budget) {
    constexpr int kRepeats = 3;
    const std::vector<std::byte> block = cook(scene_at(corpus / budget.map));
    double best = 1e9;
    size_t cells = 0;
    const auto bake = [&] {
        cells = require(bake_light_grid(Level::in(block), 32)).sides[0].size() / 3;
    };
    for (int i = 0; i < kRepeats; ++i) best = std::min(best, cpu_seconds_of(bake));
    std::printf("%-14s %10zu %10.3f %10.2f %7.1fx\n", Path(budget.map).stem().c_str(), cells, best,
                budget.peer_seconds, budget.peer_seconds / best);
}

}  // namespace
}  // namespace leafcast::bench

int main(int count, char** arguments) {
    using namespace leafcast::bench;
    return run(count, arguments, [](const leafcast::Path& corpus) {
        std::printf("%-14s %10s %10s %10s %8s\n", "map", "cells", "CPU s", "peer's s", "ratio");
        for (const Budget& budget : kBudgets) measure(corpus, budget);
    });
}
