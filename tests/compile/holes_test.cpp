#include <glm/gtc/quaternion.hpp>
#include <numeric>

#include "compile/soundness.h"

namespace leafcast::test {
namespace {

/// Props of boxes that meet and are turned as one, with corners rounded as an editor saves them.
std::vector<Block> turned_props(unsigned seed) {
    std::mt19937 random(seed);
    std::vector<Block> blocks;
    for (int prop = 0; prop < 8; ++prop) {
        const dvec3 middle = 260.0 * dvec3(glm::ivec3(prop, prop / 2, prop / 4) % 2) - 130.0;
        const dvec3 axis = prop % 2 == 0 ? dvec3(0, 0, 1) : random_direction(random);
        const glm::dmat3 turn =
            mat3_cast(angleAxis(0.1 + static_cast<double>(random() % 100) / 80, axis));
        for (int box = 0; box < 4; ++box) {
            const auto step = [&] { return 16.0 * static_cast<double>(random() % 3); };
            const dvec3 low = dvec3{step(), step(), step()} - 32.0;
            const dvec3 size =
                dvec3{step(), step(), step()} + (box == 3 ? dvec3(0.5, 16, 16) : dvec3(16));
            const dvec3 place = middle + turn * (low + size / 2.0);
            blocks.push_back({.min = place - size / 2.0,
                              .max = place + size / 2.0,
                              .turn = turn,
                              .decimals = 1 + static_cast<int>(seed % 6)});
        }
    }
    return blocks;
}

TEST(CompiledShape, TurnedPropsWithRoundedCornersHaveNoHoles) {
    const char* wanted = std::getenv("LEAFCAST_HOLE_SEEDS");  // for a longer sweep
    std::vector<unsigned> seeds(wanted ? std::stoul(wanted) : 72);
    std::iota(seeds.begin(), seeds.end(), 0);
    // In these, thin cells run from the brushes into the open, or lie on a face.
    if (!wanted) seeds.insert(seeds.end(), {595, 1651, 1819, 2022, 2204, 2774, 2834});
    for (const unsigned seed : seeds) {
        SCOPED_TRACE(seed);
        TestSource source = TestSource::room();
        for (const Block& block : turned_props(seed)) source.add(block);
        const PlainBsp map = source.compiled({.quality = Quality::Draft});
        expect_faces_fit_the_games(map);
        expect_every_face_listed(map);
        expect_no_holes(map, 1500);
    }
}

}  // namespace
}  // namespace leafcast::test
