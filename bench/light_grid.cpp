// Times the light grid at cell size 32, against goldsrc-godot's stored times on the same maps.
#include "leafcast/cook/light_grid.h"

#include <cstdio>
#include <ctime>

#include "leafcast/cook/cook.h"
#include "leafcast/scene/load.h"

namespace leafcast {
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
    const DiskSource disk;
    Warnings warnings;
    GameFiles files(disk, DiskSource::full_path(corpus / budget.map), {}, warnings);
    const std::vector<std::byte> block = cook(require(load_scene(files, {}, warnings)));
    double best = 1e9;
    size_t cells = 0;
    for (int i = 0; i < kRepeats; ++i) {
        const std::clock_t start = std::clock();
        cells = require(bake_light_grid(Level::in(block), 32)).sides[0].size() / 3;
        best = std::min(best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    std::printf("%-14s %10zu %10.3f %10.2f %7.1fx\n", Path(budget.map).stem().c_str(), cells, best,
                budget.peer_seconds, budget.peer_seconds / best);
}

}  // namespace
}  // namespace leafcast

int main(int count, char** arguments) {
    if (count != 2) {
        std::fputs("usage: light_grid_bench CORPUS\n", stderr);
        return 2;
    }
    std::printf("%-14s %10s %10s %10s %8s\n", "map", "cells", "CPU s", "peer's s", "ratio");
    for (const leafcast::Budget& budget : leafcast::kBudgets) {
        const auto outcome = leafcast::attempt([&] { leafcast::measure(arguments[1], budget); });
        if (!outcome) {
            std::fprintf(stderr, "%s: %s\n", budget.map, outcome.error().message.c_str());
            return 1;
        }
    }
}
