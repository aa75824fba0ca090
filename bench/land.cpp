// An open world of a million triangles and 10,000 instances: what details save, what the trees of
// spheres save, and what a larger world costs. See docs/worlds.md.
#include "corpus.h"
#include "leafcast/cook/running_level.h"
#include "leafcast/render/soft/soft_renderer.h"
#include "support/test_land.h"

namespace leafcast::bench {
namespace {

constexpr uint32_t kCells = 708;
constexpr uint32_t kTrees = 10'000;
constexpr RenderSettings kPicture{.threads = 1};

/// A turn at each of three heights, near the middle.
std::vector<Camera> cameras() {
    std::vector<Camera> all;
    for (const float metres : {3.0F, 15.0F, 60.0F}) {
        const vec2 place(metres * 5, -metres * 3);
        for (int yaw = 0; yaw < 360; yaw += 45)
            all.push_back(
                {{place, test::hill_height(place) + metres / kMetresAUnit}, {metres / 3, yaw, 0}});
    }
    return all;
}

Scene baked(uint32_t cells, uint32_t trees, float view_metres) {
    test::TestLand land = test::TestLand::hills(cells, trees);
    land.file.scenery.view_distance = view_metres / kMetresAUnit;
    Scene scene;
    const double seconds = cpu_seconds_of([&] { scene = land.scene(); });
    fmt::print(
        "{} triangles and {} instances, seen for {} m: baked in {:.1f} s of CPU, to {:.1f} MB\n",
        2 * cells * cells, trees, view_metres > 0 ? formatted("{}", view_metres) : "all", seconds,
        static_cast<double>(scene.land.size()) / 1e6);
    return scene;
}

double decibels_at_80x60(const Image& one, const Image& other) {
    double squares = 0;
    for (size_t cell = 0; cell < size_t{80} * 60; ++cell) {
        glm::dvec3 gap(0);
        for (size_t i = 0; i < 64; ++i) {
            const Rgba a = one.at(cell % 80 * 8 + i % 8, cell / 80 * 8 + i / 8);
            const Rgba b = other.at(cell % 80 * 8 + i % 8, cell / 80 * 8 + i / 8);
            gap += glm::dvec3(a.r - b.r, a.g - b.g, a.b - b.b) / 64.0;
        }
        squares += dot(gap, gap);
    }
    return 10 * std::log10(255.0 * 255 * 3 * 80 * 60 / std::max(squares, 1e-9));
}

void measure_details(World& world) {
    SoftRenderer renderer(kPicture);
    std::array<double, 2> triangles{};
    std::vector<double> scores;
    for (const Camera& camera : cameras()) {
        std::array<Image, 2> pictures;
        for (size_t i = 0; i < 2; ++i) {
            world.set_detail(i == 0 ? std::numeric_limits<float>::infinity() : 1);
            const Frame& frame = world.build_frame(camera, kPicture.aspect());
            triangles[i] += static_cast<double>(test::land_triangles(frame));
            renderer.draw(frame);
            pictures[i] = renderer.picture();
        }
        scores.push_back(decibels_at_80x60(pictures[0], pictures[1]));
    }
    std::ranges::sort(scores);
    const auto views = static_cast<double>(scores.size());
    fmt::print(
        "  details: {:.0f} of {:.0f} triangles a view, {:.3f}; worst {:.1f} dB, median {:.1f}\n",
        triangles[1] / views, triangles[0] / views, triangles[1] / triangles[0], scores.front(),
        scores[scores.size() / 2]);
}

/// Both leave a bit for each item, by the same test.
void measure_culling(const Land& land) {
    constexpr int kRounds = 400;
    std::vector<std::byte> memory(DrawableTree::kMostItems);
    Arena arena(memory);
    TreeCuller culler(arena, DrawableTree::kMostItems);
    std::vector<uint8_t> bits(DrawableTree::kMostItems / 8);
    std::array<size_t, 2> sums{};
    const auto time = [&](size_t& sum, auto cull) {
        const std::vector<Camera> all = cameras();
        return 1e6 / kRounds / static_cast<double>(all.size()) * cpu_seconds_of([&] {
                   for (int round = 0; round < kRounds; ++round) {
                       for (const Camera& camera : all) {
                           const SphereTest test(View::from(camera, kPicture.aspect()),
                                                 land.settings.view_distance);
                           for (const DrawableTree& tree : land.trees) {
                               const std::span<const uint8_t> seen =
                                   cull(tree, land.spheres.subspan(tree.first_sphere), test);
                               sum += seen[static_cast<size_t>(round) * 7 % seen.size()];
                           }
                       }
                   }
               });
    };
    const double by_tree =
        time(sums[0], [&](const auto& tree, auto spheres, const SphereTest& test) {
            return culler.cull(tree, spheres, test);
        });
    const double one_by_one =
        time(sums[1], [&](const DrawableTree& tree, auto spheres, const SphereTest test) {
            for (uint32_t first = 0; first < tree.items.count; first += 8) {
                uint32_t verdicts = 0;
                for (uint32_t i = 0; i < std::min(8U, tree.items.count - first); ++i)
                    verdicts |= (test.of(spheres[first + i]) & 1U) << i;
                bits[first / 8] = static_cast<uint8_t>(verdicts);
            }
            return std::span<const uint8_t>(bits).first(DrawableTree::parents_of(tree.items.count));
        });
    if (sums[0] != sums[1]) refuse(Code::BadValue, "the two ways of culling disagree");
    fmt::print("  culling: {:.1f} microseconds by the trees, {:.1f} sphere by sphere, {:.3f}\n",
               by_tree, one_by_one, by_tree / one_by_one);
}

/// The least of three turns.
double frame_ms(World& world) {
    SoftRenderer renderer(kPicture);
    double least = 1e9;
    for (int round = 0; round < 3; ++round) {
        least = std::min(least, cpu_seconds_of([&] {
                             for (const Camera& camera : cameras())
                                 renderer.draw(world.build_frame(camera, kPicture.aspect()));
                         }));
    }
    return 1000 * least / static_cast<double>(cameras().size());
}

double measure(uint32_t cells, uint32_t trees, float view_metres) {
    const RunningLevel running(baked(cells, trees, view_metres));
    measure_details(running.world());
    measure_culling(running.level().land);
    const double ms = frame_ms(running.world());
    fmt::print("  a frame: {:.2f} ms\n", ms);
    return ms;
}

}  // namespace
}  // namespace leafcast::bench

int main() {  // NOLINT(bugprone-exception-escape)
    using namespace leafcast::bench;
    // As far as the small world reaches.
    constexpr float kViewMetres = 200;
    measure(kCells, kTrees, 0);
    const double large = measure(kCells, kTrees, kViewMetres);
    const double small = measure(224, kTrees / 10, kViewMetres);
    fmt::print("ten times the area: {:.2f} times the frame\n", large / small);
}
