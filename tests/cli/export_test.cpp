#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "cli/program.h"
#include "support/process.h"
#include "support/test_models.h"

namespace leafcast::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

uint8_t half_clear(int x, int /*y*/) {
    return x < 8 ? 0 : 255;
}

TEST_F(Cli, ExportGivesAWadsPicturesTheirOwnColoursAndTransparency) {
    const TestTexture stain{
        .name = "{stain", .index = [](int, int) { return uint8_t{100}; }, .last = kClay};
    folder.write("art.wad", wad_of({{"clay", kClay, kBlack, half_clear},
                                    {"{fence", kClay, kBlack, half_clear}}));
    folder.write("decals.wad", wad_of({stain}));
    ASSERT_EQ(run("export art.wad -o one").status, 0);
    EXPECT_EQ(picture("one/clay.png").at(0, 0), kClay);
    EXPECT_EQ(picture("one/clay.png").at(12, 0).a, 255);
    EXPECT_EQ(picture("one/{fence.png").at(12, 0).a, 0);
    ASSERT_EQ(run("export art.wad decals.wad -o two").status, 0);
    EXPECT_EQ(picture("two/decals/{stain.png").at(0, 0), (Rgba{160, 110, 70, 100}));
    EXPECT_THAT(run("export art.wad -o x.glb").errors, HasSubstr("must name a folder"));
}

TEST_F(Cli, ExportTakesOutSpritesSkinsAndAMapsOwnTextures) {
    folder.write("puff.spr", TestSprite{.format = 2, .frames = {{50}, {60, 70}}}.bytes());
    folder.write("flag.mdl", pennant());
    folder.write(
        "b.bsp",
        TestMap{.textures = {{"own", kClay}, {.name = "borrowed", .embedded = false}}}.bytes());
    ASSERT_EQ(run("export puff.spr flag.mdl b.bsp --textures -o out").status, 0);
    EXPECT_THAT(folder.names_in("out/puff"), ElementsAre("puff_0.png", "puff_1.png", "puff_2.png"));
    EXPECT_EQ(picture("out/puff/puff_2.png").at(0, 0), (Rgba{20, 220, 120, 70}));
    EXPECT_EQ(folder.names_in("out/flag").size(), 2U);
    EXPECT_THAT(folder.names_in("out/b"), ElementsAre("own.png"));
}

TEST_F(Cli, NamesInsideAFileNeverChooseWhereExportWrites) {
    std::vector<TestTexture> textures;
    for (const char* name : {"../up", "/tmp/root", "a\\b", "a/b", "*lava", "#lava", "CON", "nul.x",
                             "Wall", "wall", "wall-2", "..", "", "caf\xe9", "bell\a", "c:x "})
        textures.push_back({name});
    folder.write("in/evil.wad", wad_of(textures));
    fs::create_directory(folder.path / "in/out");
    fs::create_symlink("../led.png", folder.path / "in/out/Wall.png");
    ASSERT_EQ(run("export in/evil.wad -o in/out").status, 0);
    EXPECT_THAT(folder.names_in("in"), ElementsAre("evil.wad", "out"));
    EXPECT_THAT(folder.names_in("in/out"),
                testing::UnorderedElementsAre("_._up.png", "_tmp_root.png", "a_b.png", "a_b-2.png",
                                              "#lava.png", "#lava-2.png", "_CON.png", "_nul.x.png",
                                              "Wall.png", "wall-3.png", "wall-2.png", "__.png",
                                              "_.png", "caf_.png", "bell_.png", "c_x_.png"));
}

TEST_F(Cli, ExportMirrorsAFolderAndOutlivesABadFile) {
    folder.write("game/maps/A.BSP", TestMap().bytes());
    folder.write("game/maps/bad.bsp", bytes_of("VBSP...."));
    folder.write("game/maps/notes.txt", {});
    folder.write("game/models/flag.mdl", pennant());
    folder.write("game/models/flag01.mdl", bytes_of("IDSQ...."));
    const Outcome outcome = run("export game -o out");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors,
                testing::AllOf(HasSubstr("bad.bsp: error"), HasSubstr("1 of 4 inputs failed"),
                               HasSubstr("wrote 2 files")));
    EXPECT_THAT(folder.names_in("out/maps"), ElementsAre("A.glb"));
    EXPECT_THAT(folder.names_in("out/models"), ElementsAre("flag.glb"));
    EXPECT_THAT(run("export game/models/flag01.mdl -o x.glb").errors, HasSubstr("open flag.mdl"));
}

TEST_F(Cli, ExportAndCheckRefuseWrongCalls) {
    folder.write("map.glb", TestMap().bytes());
    for (const char* call :
         {"export a.bsp", "export a.bsp -o x.obj", "export a.bsp a.bsp -o x.glb",
          "export a.bsp -o x.glb --textures", "export map.glb -o map.glb", "check a.bsp -o x.res",
          "check a.bsp --res --json", "check a.bsp map.glb --res", "check a.bsp --res -o a.bsp",
          "check a.bsp --res -o art.wad"})
        EXPECT_EQ(run(call).status, 2) << call;
    EXPECT_THAT(folder.names_in(), ElementsAre("a.bsp", "map.glb"));
}

TEST_F(Cli, AnExportThatIsKilledLeavesOnlyWholeFiles) {
    std::string maps;
    for (int i = 0; i < 200; ++i) maps += formatted(" '{}'", sample_map().string());
    for (size_t round = 1; round <= 3; ++round) {
        const Path out = folder.path / std::to_string(round);
        Process running(
            formatted("exec '{}' export {} -o '{}'", leafcast_program(), maps, out.string()));
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
        while (folder.names_in(out).size() < round) {
            ASSERT_LT(std::chrono::steady_clock::now(), deadline) << "nothing is exported";
            std::this_thread::yield();
        }
        running.kill(SIGKILL);
        ASSERT_EQ(running.finish(), -1);

        for (const std::string& name : folder.names_in(out))
            EXPECT_EQ(ByteReader(read_file(out / name), name).read<glm::uvec3>().z,
                      fs::file_size(out / name));
    }
}

TEST_F(Cli, CheckSpeaksToPeopleScriptsAndServers) {
    EXPECT_THAT(run(formatted("check '{}'", sample_map().string())).out,
                testing::EndsWith("cloister.bsp: nothing missing\n"));
    EXPECT_EQ(run("check a.bsp").status, 0);
    folder.write("game/maps/b.bsp", TestMap().add_point("cycler", "model caf\xe9\x1b.mdl").bytes());
    const Outcome text = run("check game/maps/b.bsp");
    EXPECT_EQ(text.status, 1);
    EXPECT_THAT(text.out, testing::AllOf(HasSubstr("MISSING"), testing::Not(HasSubstr("\x1b"))));
    const auto one = nlohmann::json::parse(run("check game/maps/b.bsp --json").out);
    EXPECT_EQ(one["ok"], false);
    EXPECT_EQ(one["needs"][1]["state"], "missing");
    EXPECT_EQ(nlohmann::json::parse(run("check game a.bsp gone.bsp --json").out).at(2)["error"],
              "no such file");
    EXPECT_EQ(run("check game/maps --res -o game/maps").status, 1);
    EXPECT_EQ(as_text(read_file(folder.path / "game/maps/b.res")),
              run("check game/maps/b.bsp --res").out);
}

TEST_F(Corpus, ExportTakesEveryPictureOutOfFontAndMenuWads) {
    const TemporaryFolder folder;
    for (const auto& [wad, count] : {std::pair("librequake/gfx.wad", 149U),
                                     {"xashxt/gfx.wad", 7U},
                                     {"xashxt/fonts.wad", 3U},
                                     {"gchimp/tempdecal.wad", 1U}}) {
        EXPECT_THAT(
            run_in(folder, formatted("export '{}' -o {}", (corpus / wad).string(), count)).errors,
            testing::StartsWith("wrote"));
        EXPECT_EQ(folder.names_in(std::to_string(count)).size(), count);
    }
}

}  // namespace
}  // namespace leafcast::test
