// Times gl's three kinds of culling on the same walks, on which the eye changes leaf.
#include <chrono>
#include <cmath>

#include "corpus.h"
#include "leafcast/render/gl/gl_renderer.h"
#include "leafcast/scene/map/cameras.h"
#include "support/walks.h"

namespace leafcast::bench {
namespace {

constexpr std::array kKinds{Culling::PvsAndFrustum, Culling::Pvs, Culling::None};

/// A second from each of four walks.
std::vector<Camera> cameras_of(const Scene& scene) {
    const std::vector<Camera> starts = player_starts(scene);
    const RunningLevel running(scene);
    const RunningPlay play(running.world());
    std::vector<Camera> cameras;
    for (uint32_t walk = 0; walk < 4; ++walk) {
        test::Wanderer wanderer(walk);
        play->fly_to(starts[walk % starts.size()]);
        play->land();
        for (int step = 0; step < 660; ++step) {
            play->step(wanderer.steer(play->player()));
            test::keep_on_foot(*play, starts[walk % starts.size()]);
            if (step >= 600) cameras.push_back(play->camera());
        }
    }
    return cameras;
}

/// Milliseconds a frame: of CPU time, by the clock, and of CPU time in the runtime alone.
glm::dvec3 time_of(const Scene& scene, std::span<const Camera> cameras, const RenderSettings& size,
                   Culling culling, std::string& device) {
    const RunningLevel running(scene);
    running.world().set_culling(culling);
    const auto renderer = require(GlRenderer::create(running.level(), size));
    device = renderer->device();
    const auto pass = [&](bool draws) {
        for (size_t i = 0; i < cameras.size(); ++i) {
            running.world().set_time(static_cast<float>(i) * kStep);
            const Frame& frame = running.world().build_frame(cameras[i], size.aspect());
            if (draws) renderer->draw(frame);
        }
    };
    pass(true);  // which makes the textures and shaders
    const auto start = std::chrono::steady_clock::now();
    const double cpu = cpu_seconds_of([&] { pass(true); });
    const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
    return glm::dvec3(cpu, wall.count(), cpu_seconds_of([&] { pass(false); })) *
           (1000.0 / static_cast<double>(cameras.size()));
}

void measure(const Path& corpus, const RenderSettings& size) {
    std::printf("\n%ux%u: ms a frame, as CPU / clock / CPU in the runtime\n%-12s %24s %24s %24s\n",
                size.width, size.height, "map", "PVS and frustum", "PVS", "none");
    std::array<glm::dvec3, kKinds.size()> means{glm::dvec3(1), glm::dvec3(1), glm::dvec3(1)};
    const auto print = [](const glm::dvec3& time) {
        std::printf(" %8.2f %7.2f %7.3f", time.x, time.y, time.z);
    };
    std::string device;
    for (const char* map : kWalkedMaps) {
        const Scene scene = scene_at(corpus / map, {.models = false, .sprites = false});
        const std::vector<Camera> cameras = cameras_of(scene);
        std::printf("%-12s", Path(map).stem().c_str());
        for (size_t kind = 0; kind < kKinds.size(); ++kind) {
            const glm::dvec3 time = time_of(scene, cameras, size, kKinds[kind], device);
            means[kind] *= pow(time, glm::dvec3(1.0 / std::size(kWalkedMaps)));
            print(time);
        }
        std::puts("");
    }
    std::printf("%-12s", "geom. mean");
    std::ranges::for_each(means, print);
    std::printf("\non %s\n", device.c_str());
}

}  // namespace
}  // namespace leafcast::bench

int main(int count, char** arguments) {
    using namespace leafcast::bench;
    return run(count, arguments, [](const leafcast::Path& corpus) {
        measure(corpus, {1280, 720});
        // With next to no pixels, what is left is the cost that a GPU's driver has too.
        measure(corpus, {64, 36});
    });
}
