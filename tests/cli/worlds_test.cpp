// The example's island through the command, and the example itself by script.
#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace leafcast::test {
namespace {

using testing::HasSubstr;

class Example : public Cli {
protected:
    [[nodiscard]] Outcome fly(const std::string& arguments) const {
        return run_in(folder, arguments, LEAFCAST_EXAMPLE);
    }

    const std::string island =
        "'" + Path(LEAFCAST_EXAMPLE).replace_filename("assets/island.glb").string() + "'";
};

TEST_F(Example, ItsIslandIsDrawnAtAnyHourFromItsSourceOrCooked) {
    ASSERT_EQ(run("render " + island + " --hour 12 -o noon.png").status, 0);
    ASSERT_EQ(run("render " + island + " --hour 0 -o night.png").status, 0);
    EXPECT_LT(picture("night.png").at(320, 20).b, picture("noon.png").at(320, 20).b / 3);
    ASSERT_EQ(run("cook " + island + " --hour 12 -o island.leaf").status, 0);
    ASSERT_EQ(run("render island.leaf -o cooked.png").status, 0);
    EXPECT_TRUE(picture("cooked.png").pixels == picture("noon.png").pixels);
    EXPECT_EQ(nlohmann::json::parse(run("info island.leaf --json").out)["prototypes"], 2);
    EXPECT_EQ(nlohmann::json::parse(run("info " + island + " --json").out)["actors"], 15);
    EXPECT_EQ(run("bench island.leaf --steps 2").status, 0);
    EXPECT_THAT(run("render a.bsp --hour 3 -o a.png").errors,
                HasSubstr("--hour is for open worlds"));
}

TEST_F(Example, ScoresAndLooksAsItsIslandDoes) {
    const Outcome flight = fly("--script '" LEAFCAST_CHECKOUT
                               "/examples/rings/flight.txt' --size 640x480 --picture last.png");
    EXPECT_EQ(flight.out, "score 1\nscore 2\nscore 3\n");
    EXPECT_EQ(flight.status, 0);

    // After one frame the camera is ten metres behind the start, at dawn.
    folder.write("one.txt", bytes_of("\xef\xbb\xbf# one frame\r\n\r\n1 0 0 a\r\n"));
    ASSERT_EQ(fly("--script one.txt --size 640x480 --picture first.png").status, 0);
    ASSERT_EQ(run("render " + island +
                  " --hour 6.5 --at=-18877,-7480,1772 --angles=4.76,0,0 --fov 76.6 -o plain.png")
                  .status,
              0);
    const auto clear_of_ship_and_text = [&](const char* name) {
        Image whole = picture(name);
        Image part(160, 320);
        for (size_t y = 0; y < part.height; ++y)
            std::copy_n(&whole.at(0, 96 + y), part.width, &part.at(0, y));
        return shrunk(part, 8);
    };
    EXPECT_GT(psnr(clear_of_ship_and_text("first.png"), clear_of_ship_and_text("plain.png")), 38);
    const Image last = picture("last.png");
    EXPECT_GT(std::ranges::count_if(
                  last.pixels, [](Rgba pixel) { return pixel.r > 100 && pixel.r > 3 * pixel.g; }),
              500)
        << "the ship is red";
}

TEST_F(Example, MissesRingsEndsAtNightAndSaysWhatIsWrong) {
    folder.write("dive.txt", bytes_of("400 0 -1\n4200 1 0\n1 0 0 Start\n200 0 0\n"));
    EXPECT_EQ(fly("--script dive.txt").out, "again\nscore 1\n");
    folder.write("bad.txt", bytes_of("10 2 0\n"));
    EXPECT_THAT(fly("--script bad.txt").errors, HasSubstr("not '10 2 0'"));
    const Outcome lost = fly("--script dive.txt --levels nowhere");
    EXPECT_THAT(lost.errors, HasSubstr("island.leaf"));
    EXPECT_EQ(lost.status, 1);
}

}  // namespace
}  // namespace leafcast::test
