#pragma once

#include <cstdio>
#include <ctime>

#include "leafcast/scene/load.h"

namespace leafcast::bench {

inline Scene scene_at(const Path& map, const SceneOptions& options = {}) {
    const DiskSource disk;
    Warnings warnings;
    GameFiles files(disk, DiskSource::full_path(map), {}, warnings);
    return require(load_scene(files, options, warnings));
}

template <class Work>
double cpu_seconds_of(Work work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// For main(): calls `measure(corpus)` with the one argument.
template <class Measure>
int run(int count, char** arguments, Measure measure) {
    if (count != 2) {
        std::fprintf(stderr, "usage: %s CORPUS\n", arguments[0]);
        return 2;
    }
    const Result<void> outcome = attempt([&] { measure(Path(arguments[1])); });
    if (!outcome) std::fprintf(stderr, "%s: %s\n", arguments[1], outcome.error().message.c_str());
    return outcome ? 0 : 1;
}

/// Large maps, and ones with many entities.
inline constexpr const char* kWalkedMaps[] = {
    "wizardwars/maps/ww_keep.bsp",      "hhdeath/maps/hd_house.bsp",
    "vampireslayer/maps/vs_castle.bsp", "residualpoint/maps/rp_c13_m1a.bsp",
    "librequake/maps/e1m1.bsp",         "../mods/thrilltest/Maps/tr1a1.bsp",
    "../mods/thrilltest/Maps/tr1a2.bsp"};

}  // namespace leafcast::bench
