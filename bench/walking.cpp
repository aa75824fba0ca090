// Times traces, and whole steps of movement, logic and sound, and counts what those allocate.
#include "corpus.h"
#include "leafcast/scene/map/cameras.h"
#include "support/allocations.h"
#include "support/walks.h"

namespace leafcast::bench {
namespace {

constexpr uint32_t kWalks = 20;
constexpr uint32_t kSteps = 3600;

/// Each sweep starts at one of the places, and goes 256 units in a random direction.
double sweeps_a_second(const Collision& collision, Hull hull, std::span<const vec3> places) {
    std::mt19937 random(1);
    std::normal_distribution<float> normal;
    std::vector<vec3> ends;
    for (const vec3 place : places)
        ends.push_back(place +
                       256.0F * normalize(vec3{normal(random), normal(random), normal(random)}));
    const double seconds = cpu_seconds_of([&] {
        for (size_t i = 0; i < places.size(); ++i)
            ends[i] = collision.sweep(hull, places[i], ends[i]).end;
    });
    return static_cast<double>(places.size()) / seconds;
}

void measure(const Path& map) {
    const Scene scene = scene_at(map, {.sounds = true});
    const std::vector<Camera> starts = player_starts(scene);
    std::vector<vec3> places;
    places.reserve(size_t{kWalks} * kSteps);
    double seconds = 0;
    size_t allocated = 0;
    for (uint32_t walk = 0; walk < kWalks; ++walk) {
        const RunningLevel running(scene);
        const RunningPlay play(running.world());
        test::Wanderer wanderer(walk);
        play->fly_to(starts[walk % starts.size()]);
        play->land();
        const size_t before = allocations;
        seconds += cpu_seconds_of([&] {
            for (uint32_t step = 0; step < kSteps; ++step) {
                play->advance(kStep, wanderer.steer(play->player()));
                test::keep_on_foot(*play, starts[walk % starts.size()]);
                play->heard();
                places.push_back(play->player().origin);
            }
        });
        allocated += allocations - before;
    }
    const RunningLevel running(scene);
    const Collision all(running.level(), running.world().brushes());
    const Collision world(running.level(), running.world().brushes().first(1));
    std::printf("%-12s %8zu %10.2f %10.2f %10.2f %10.2f %10.2f %12zu\n", map.stem().c_str(),
                scene.brushes.size(), sweeps_a_second(world, Hull::Point, places) / 1e6,
                sweeps_a_second(world, Hull::Standing, places) / 1e6,
                sweeps_a_second(all, Hull::Point, places) / 1e6,
                sweeps_a_second(all, Hull::Standing, places) / 1e6,
                1e6 * seconds / (kWalks * kSteps), allocated);
}

}  // namespace
}  // namespace leafcast::bench

int main(int count, char** arguments) {
    using namespace leafcast::bench;
    return run(count, arguments, [](const leafcast::Path& corpus) {
        std::puts("Traces in millions a second of CPU time.");
        std::printf("%-12s %8s %10s %10s %10s %10s %10s %12s\n", "map", "entities", "world ray",
                    "world box", "all ray", "all box", "us a step", "allocations");
        for (const char* map : kWalkedMaps) measure(corpus / map);
    });
}
