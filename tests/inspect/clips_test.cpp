#include "leafcast/inspect/clips.h"

#include <glm/gtc/matrix_transform.hpp>
#include <random>

#include "leafcast/inspect/occluders.h"
#include "support/test_source.h"

namespace leafcast::test {
namespace {

std::vector<Patch> clips_in(const TestSource& source) {
    MemoryGame game;
    game.files[MemoryGame::kMap] = require(source.try_compile()).bsp;
    return clip_faces_of(RunningLevel(game.scene()).level(), kWorld);
}

bool stops(const std::vector<Patch>& faces, vec3 from, vec3 to) {
    return std::ranges::any_of(faces, [&](const Patch& face) { return crosses(face, from, to); });
}

TEST(Clips, AreNotFoundInGapsThatAPlayerIsTooLargeFor) {
    TestSource source = TestSource::room();
    for (const double x : {0, 24, 48}) source.add({{x, -100, -256}, {x + 8, 100, 0}});
    source.add({{-200, -50, -240}, {-100, 50, -232}});
    EXPECT_THAT(clips_in(source), testing::IsEmpty());
}

TEST(Clips, LeaveANarrowDoorwayBesideThemOpen) {
    const std::vector<Patch> faces = clips_in(TestSource::room()
                                                  .add({{100, -256, -256}, {108, 0, 256}, "clip"})
                                                  .add({{100, 40, -256}, {108, 256, 256}}));
    for (const float y : {-255.0F, -1.0F})
        EXPECT_TRUE(stops(faces, {99, y, -255}, {101, y, -255})) << y;
    for (const float y : {1.0F, 20.0F, 39.0F})
        EXPECT_FALSE(stops(faces, {90, y, -200}, {120, y, -200})) << y;
}

TEST(Clips, HaveTheShapeOfTheirBrushesHoweverThoseAreTurned) {
    std::mt19937 random(21);
    const auto within = [&](double reach) {
        std::uniform_real_distribution<double> one(-reach, reach);
        return dvec3{one(random), one(random), one(random)};
    };
    int wrong = 0;
    for (int map = 0; map < 8; ++map) {
        const dvec3 half = abs(within(48)) + 24.0;
        const glm::dmat3 turn = rotate(glm::dmat4(1), map * 0.3, normalize(within(1)));
        const dvec3 middle(120, 120, 120);
        const std::vector<Patch> faces =
            clips_in(TestSource::room().add({middle - half, middle + half, "clip", turn}));
        for (int ray = 0; ray < 300; ++ray) {
            dvec3 place = within(1) * (half - 1.0);
            dvec3 out(0);
            out[ray % 3] = ray % 2 == 0 ? 1 : -1;
            place[ray % 3] = out[ray % 3] * half[ray % 3];
            const auto at = [&](double height) {
                return vec3(middle + turn * (place + out * height));
            };
            wrong += stops(faces, at(1), at(-1)) && !stops(faces, at(40), at(1)) ? 0 : 1;
        }
    }
    EXPECT_EQ(wrong, 0);
}

}  // namespace
}  // namespace leafcast::test
