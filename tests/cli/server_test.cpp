// What the command makes for servers: pictures, radars, packs and videos.
#include <regex>

#include "cli/program.h"
#include "support/playground.h"

namespace leafcast::test {
namespace {

using testing::HasSubstr;

class Serving : public Cli {
protected:
    /// What another program prints.
    [[nodiscard]] std::string ask(const char* program, const std::string& arguments) const {
        const Outcome outcome = run_in(folder, arguments, program);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return outcome.out;
    }

    const std::string sample = "'" + sample_map().string() + "'";
};

TEST_F(Serving, TheBestViewsTurnFromAWallAndCanBeAskedForAgain) {
    TestMap map{.textures = {{"wall", kWall}, {"crate", kClay}},
                .room = {{{-512, -512, 0}, {512, 512, 256}}},
                .hulls = true};
    map.add_point("info_player_start", "origin 490,0,36");
    for (const float y : {-200.0F, 0.0F, 200.0F})
        map.add({{{-40, y, 0}, {40, y + 80, 120}}, 1}, "func_wall");
    folder.write("crates.bsp", map.bytes());
    const auto colors = [&](const char* name) {
        std::set<int> seen;
        for (const Rgba pixel : picture(name).pixels) seen.insert(pixel.r / 32);
        return seen.size();
    };
    ASSERT_EQ(run("render crates.bsp -o start.png").status, 0);
    EXPECT_EQ(colors("start.png"), 1U);

    const Outcome outcome = run("render crates.bsp --best 2 -o best.png");
    EXPECT_GT(colors("best-1.png"), 1U);
    EXPECT_LT(psnr(picture("best-1.png"), picture("best-2.png")), 30);
    const std::string first(split(outcome.out, "\r\n").at(0));
    ASSERT_EQ(run("render crates.bsp -o again.png " + first.substr(first.find("--at"))).status, 0);
    EXPECT_GT(psnr(picture("best-1.png"), picture("again.png")), 40);
}

TEST_F(Serving, APanoramaHasEachDirectionInItsPlace) {
    ASSERT_EQ(
        run("render " + sample + " --angles=0,30,0 --panorama --size 1440x720 -o all.png").status,
        0);
    const Image all = shrunk(picture("all.png"), 16);  // a pixel is 4 degrees
    for (const auto& [x, y] : {std::pair(45, 22), {10, 22}, {70, 26}, {30, 15}, {88, 30}}) {
        ASSERT_EQ(run(formatted("render {} --angles={},{},0 --fov 4 --size 16x16 -o one.png",
                                sample, 4 * y + 2 - 90, 30 + 180 - (4 * x + 2)))
                      .status,
                  0);
        EXPECT_LT(distance(plain(shrunk(picture("one.png"), 16).at(0, 0)),
                           plain(all.at(static_cast<size_t>(x), static_cast<size_t>(y)))),
                  8)
            << x << " " << y;
    }
}

/// Where the game's spectator view puts a point of the world in an overview's picture.
vec2 pixel_in_radar(const std::string& script, vec2 point) {
    std::smatch found;
    EXPECT_TRUE(std::regex_search(
        script, found, std::regex(R"(ZOOM\s+(\S+)\s+ORIGIN\s+(\S+) (\S+) \S+\s+ROTATED\s+(\d))")));
    const vec2 offset =
        (point - vec2(std::stof(found[2]), std::stof(found[3]))) * std::stof(found[1]) / 8.0F;
    return vec2(512, 384) +
           (found[4] == "1" ? vec2(offset.x, -offset.y) : -vec2(offset.y, offset.x));
}

TEST_F(Serving, ARadarIsTrueToTheGamesScaleAndOriginEitherWayRound) {
    for (const vec2 far : {vec2(3000, 900), vec2(900, 3000)}) {
        TestMap map{.textures = {{"wall", kWall}, {"crate", kClay}},
                    .room = {{{-200, -400, 0}, {far, 256}}}};
        folder.write("r.bsp", map.add_point("info_player_start", "origin 0,0,36")
                                  .add({{{600, 100, 0}, {640, 140, 20}}, 1}, "func_wall")
                                  .bytes());
        ASSERT_EQ(run("render r.bsp --radar -o overviews").status, 0);
        const std::string script = text_of_file(folder.path / "overviews/r.txt");
        EXPECT_THAT(script, HasSubstr("\"overviews/r.bmp\""));
        EXPECT_EQ(
            ask("ffprobe",
                "-v error -show_entries stream=width,height,pix_fmt -of csv=p=0 overviews/r.bmp"),
            "1024,768,pal8\n");
        std::ignore = ask("ffmpeg", "-v error -y -i overviews/r.bmp -pix_fmt rgb24 r.png");
        const Image radar = picture("r.png");
        const auto at = [&](vec2 point) {
            const vec2 pixel = pixel_in_radar(script, point);
            return radar.at(static_cast<size_t>(pixel.x), static_cast<size_t>(pixel.y));
        };
        for (const vec2 way : {vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1)}) {
            EXPECT_GT(at(vec2(620, 120) + 15.0F * way).r, at(vec2(620, 120) + 25.0F * way).r + 20);
        }
        EXPECT_EQ(at({-220, 0}), (Rgba{0, 255, 0, 255})) << "the game shows that as clear";
    }
}

TEST_F(Serving, ARadarThatSomebodyDrewStays) {
    folder.write("overviews/a.txt", bytes_of("// by hand"));
    EXPECT_THAT(run("render a.bsp --radar -o overviews").errors, HasSubstr("somebody drew"));
    EXPECT_THAT(folder.names_in("overviews"), testing::ElementsAre("a.txt"));
    for (const char* edited : {"ours/a.bmp", "ours/a.txt"}) {
        std::filesystem::remove_all(folder.path / "ours");
        for (int again = 0; again < 2; ++again)
            ASSERT_EQ(run("render a.bsp --radar -o ours").errors, "");
        Buffer bytes = read_file(folder.path / edited);
        bytes[bytes.size() - 9] ^= 1;
        folder.write(edited, bytes);
        EXPECT_THAT(run("render a.bsp --radar -o ours").errors, HasSubstr("has edited"));
        EXPECT_EQ(read_file(folder.path / edited), bytes);
    }
}

TEST_F(Serving, TheBestViewLooksDownWhereAllRoundIsSky) {
    TestMap map{.textures = {{"sky"}, {"crate", kClay}}, .room = {{vec3(-512), vec3(512)}}};
    map.add_point("info_player_start", "origin 0,0,200");
    map.add({{{100, -150, -100}, {400, 150, 0}}, 1}, "func_wall");
    folder.write("raft.bsp", map.bytes());
    ASSERT_EQ(run("render raft.bsp --best -o best.png").status, 0);
    const Image best = picture("best.png");
    EXPECT_NE(best.at(best.width / 2, best.height / 2), best.at(0, 0));
}

TEST_F(Serving, APackIsAllThatTheMapNeeds) {
    ASSERT_EQ(run("check " + sample + " --pack -o map.zip").status, 0);
    std::ignore = ask("unzip", "-q map.zip -d unzipped");
    ASSERT_EQ(run("check " + sample + " --pack -o download").status, 0);
    EXPECT_EQ(ask("diff", "-r unzipped download"), "");
    EXPECT_THAT(folder.names_in("download/maps"),
                testing::UnorderedElementsAre("cloister.bsp", "cloister.res"));
    // Every game has its own decals.wad, which a pack must not replace.
    ASSERT_EQ(run("cook " + sample + " --hide decals -o whole.leaf").status, 0);
    EXPECT_EQ(run("cook download/maps/cloister.bsp --hide decals -o packed.leaf").errors, "");
    EXPECT_TRUE(read_file(folder.path / "whole.leaf") == read_file(folder.path / "packed.leaf"));
}

TEST_F(Serving, APackKeepsWhatPeopleListed) {
    folder.write("mod/maps/b.bsp", TestMap().bytes());
    folder.write("mod/maps/b.res", bytes_of("sound/ours.wav\r\n"));
    folder.write("download/maps/b.res", bytes_of("sound/theirs.wav"));
    folder.write("download/sound/theirs.wav", wav_of({1}, 8000));
    EXPECT_EQ(run("check mod/maps --pack -o download").status, 1) << "ours.wav is missing";
    folder.write("mod/sound/ours.wav", wav_of({1}, 8000));
    EXPECT_EQ(run("check mod/maps --pack -o download").status, 0);
    EXPECT_THAT(text_of_file(folder.path / "download/maps/b.res"),
                testing::EndsWith("\nsound/ours.wav\nsound/theirs.wav\n"));
    EXPECT_TRUE(exists(folder.path / "download/sound/ours.wav"));
}

TEST_F(Serving, APackHasTheSideFilesThatTheMapUses) {
    const Path map = folder.write("mod/maps/b.bsp", TestMap().bytes());
    ASSERT_EQ(run("cook mod/maps/b.bsp --target dreamcast -o mod/maps/b.lt2").errors, "");
    const Path entities = folder.write(
        "mod/maps/B.ENT", bytes_of("{\n\"classname\" \"worldspawn\"\n\"message\" \"new\"\n}"));
    ASSERT_EQ(run("check mod/maps/b.bsp --pack -o whole").status, 0);
    EXPECT_THAT(folder.names_in("whole/maps"),
                testing::UnorderedElementsAre("b.bsp", "b.ent", "b.lt2", "b.res"));
    EXPECT_EQ(read_file(folder.path / "whole/maps/b.ent"), read_file(entities));

    // When only the map differs from what was packed, its side files must not be left the older.
    folder.write("whole/maps/b.bsp", bytes_of("an earlier map"));
    const Path packed = folder.path / "whole/maps/b.ent";
    last_write_time(packed, last_write_time(map) - std::chrono::hours(1));
    ASSERT_EQ(run("check mod/maps/b.bsp --pack -o whole").status, 0);
    EXPECT_GE(last_write_time(packed), last_write_time(folder.path / "whole/maps/b.bsp"));

    last_write_time(entities, last_write_time(map) - std::chrono::hours(1));
    EXPECT_THAT(run("check mod/maps/b.bsp --pack -o stale").errors, HasSubstr("is not used"));
    EXPECT_THAT(folder.names_in("stale/maps"),
                testing::UnorderedElementsAre("b.bsp", "b.lt2", "b.res"));
}

TEST_F(Serving, AVideoHasEveryFrameAndItsSound) {
    folder.write("walk.txt", bytes_of("hold forward 0.5\nwait 0.5"));
    const std::string play = "play " + sample + " --script walk.txt --size 161x121 -o ";
    const std::string count =
        "-v error -count_frames -show_entries stream=codec_type,nb_read_frames -of csv=p=0 ";
    ASSERT_EQ(run(play + "walk.mp4").errors, "");
    EXPECT_THAT(ask("ffprobe", count + "walk.mp4"), testing::StartsWith("video,30\naudio,"));
    ASSERT_EQ(run(play + "walk.gif").errors, "");
    EXPECT_EQ(ask("ffprobe", count + "walk.gif"), "video,20\n");
    ASSERT_EQ(run(play + "end.png").status, 0);
    std::ignore = ask("ffmpeg", "-v error -i walk.gif -update 1 -pix_fmt rgb24 last.png");
    EXPECT_GT(psnr(picture("end.png"), picture("last.png")), 28);

    const Outcome without =
        run_in(folder, formatted("PATH= '{}' {}other.gif", leafcast_program(), play), "env");
    EXPECT_THAT(without.errors, HasSubstr("ffmpeg"));
    EXPECT_FALSE(exists(folder.path / "other.gif"));
}

}  // namespace
}  // namespace leafcast::test
