#include "support/pictures.h"

namespace leafcast::test {
namespace {

class Overlays : public EachBackend {};
ON_EACH_BACKEND(Overlays);

TEST_P(Overlays, LieWhereTheyArePutWhateverTheViewAndTheFog) {
    const RunningLevel running(
        scene_of(TestMap{.format = BspFormat::Bsp29, .worldspawn = "fog 9,1,0,0"}));
    running.world().overlay().picture({100, 50}, {40, 20}, kNone, {0, 200, 0, 255});
    running.world().overlay().picture({120, 50}, {40, 20}, kNone, {0, 0, 200, 128});
    // Nearer to a wall than the overlay's own pane, and in a picture of twice the height.
    const Image image =
        draw(GetParam(), running, {{120, 3, 5}, {10, 20, 30}, 70}, {.width = 1600, .height = 960});
    EXPECT_THAT(image.at(200, 100), IsColor(vec3(0, 200, 0)));
    EXPECT_THAT(image.at(279, 139), IsColor(vec3(0, 100, 100)));
    EXPECT_GT(image.at(199, 100).r, 0);
    EXPECT_GT(image.at(200, 99).r, 0);
}

TEST_P(Overlays, ShowLettersInTheirColourUntilCleared) {
    const RunningLevel running(scene_of(TestMap{.textures = {{"wall", kClay}}}));
    const auto yellow_box = [&] {
        const Image image = draw(GetParam(), running, {});
        Box box;
        for (size_t i = 0; i < image.pixels.size(); ++i) {
            if (distance(plain(image.pixels[i]), vec3(255, 255, 0)) < 20)
                box.add({i % 640, i / 640, 0});
        }
        return box;
    };
    const vec2 size = running.world().overlay().text({30, 40}, "HIGH\nH", {255, 255, 0, 255}, 1);
    const Box letters = yellow_box();
    EXPECT_EQ(size.y, 24);
    EXPECT_NEAR(letters.min.x, 30, 1);
    EXPECT_NEAR(letters.min.y, 40, 1);
    EXPECT_NEAR(letters.max.x, 30 + size.x, 3);
    EXPECT_NEAR(letters.max.y, 40 + 12 + 7, 2);
    running.world().overlay().clear();
    EXPECT_TRUE(yellow_box().empty());
}

}  // namespace
}  // namespace leafcast::test
