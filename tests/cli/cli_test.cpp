#include <nlohmann/json.hpp>

#include "cli/program.h"
#include "support/test_models.h"

namespace leafcast::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST_F(Cli, RenderWritesWhatTheLibraryDraws) {
    const Outcome outcome =
        run(formatted("render '{}' -o out/x.png --at=-100,-300,90.5 --angles -5,70,3 --fov 75 "
                      "--time 2.5 --size 9x9 --size 200x100 "
                      "--filter nearest --gamma 2 --brightness 1 --no-overbright --hide "
                      "models --hide decals,models --threads 2",
                      sample_map().string()));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out + outcome.errors, "");
    const Image expected = draw(
        Backend::Soft, scene_on_disk(sample_map(), {.models = false, .decals = false}),
        {{-100, -300, 90.5}, {-5, 70, 3}, 75}, 2.5F, {200, 100, Filter::Nearest}, {2, 1, false});
    EXPECT_TRUE(picture("out/x.png").pixels == expected.pixels);
}

TEST_F(Cli, OneBadInputDoesNotStopTheRestAndLikeNamesStayApart) {
    folder.write("bad.bsp", bytes_of("VBSP...."));
    folder.write("other/A.bsp", TestMap().bytes());
    folder.write("a-2.bsp", TestMap().bytes());
    for (const std::string backend : {"soft", "gl"}) {
        const Outcome outcome = run(formatted(
            "render a.bsp bad.bsp other/A.bsp gone.bsp a-2.bsp --overview --backend {0} -o {0}",
            backend));
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, AllOf(HasSubstr("bad.bsp: error: it is a Source map"),
                                          HasSubstr("gone.bsp: error: no such file")));
        EXPECT_THAT(folder.names_in(backend), ElementsAre("A-3.png", "a-2.png", "a.png"));
    }
}

TEST_F(Cli, AWrongCallExitsWith2AndWritesNothing) {
    for (const char* arguments :
         {"", "draw a.bsp", "render a.bsp", "render -o x.png", "render a.bsp -o x.jpg",
          "render a.bsp a.bsp -o x.png", "render a.bsp -o x.png --size 99999x99999",
          "render a.bsp -o x.png --size 0x5", "render a.bsp -o x.png --at=1,2",
          "render a.bsp -o x.png --at=nan,0,0", "render a.bsp -o x.png --fov 180",
          "render a.bsp -o x.png --time=-1", "render a.bsp -o x.png --backend vulkan",
          "render a.bsp -o x.png --hide walls", "render a.bsp -o x.png --game nowhere",
          "render a.bsp -o x.png --cut 5", "bench a.bsp a.bsp", "bench a.bsp --steps 0"}) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_NE(outcome.errors, "") << arguments;
    }
    EXPECT_THAT(folder.names_in(), ElementsAre("a.bsp"));
}

TEST_F(Cli, AnOutputNeverReplacesAnInputNorSpoilsAnEarlierOne) {
    folder.write("map.png", TestMap().bytes());
    EXPECT_EQ(run("render map.png -o ./map.png").status, 2);
    EXPECT_EQ(run("render gone.bsp -o map.png").status, 1);
    EXPECT_EQ(read_file(folder.path / "map.png"), TestMap().bytes());

    const Outcome outcome = run("render a.bsp -o a.bsp/x.png");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("cannot write a.bsp/x.png"));
    EXPECT_THAT(folder.names_in(), ElementsAre("a.bsp", "map.png"));
}

TEST_F(Cli, GameAddsAFolderToTheSearch) {
    folder.write("b.bsp", TestMap{.textures = {{.name = "wall", .embedded = false}}}.bytes());
    folder.write("more/any.wad", wad_of({{"wall"}}));
    EXPECT_THAT(run("render b.bsp -o b.png").errors, HasSubstr("b.bsp: warning: missing textures"));
    EXPECT_EQ(run("render --game more b.bsp --game . -o b.png").errors, "");
}

TEST_F(Cli, ADownloadedMapGetsItsStockTexturesFromSteam) {
    const TestMap map{.textures = {{.name = "wall", .embedded = false}},
                      .worldspawn = "wad c:\\hl\\halflife.wad"};
    for (const char* name : {"Desktop/b.bsp", "Desktop/c.bsp"}) folder.write(name, map.bytes());
    folder.write(".local/share/Steam/steamapps/common/Half-Life/valve/halflife.wad",
                 wad_of({{"wall"}}));
    const auto at_home = [&](const std::string& arguments) {
        return run_in(
            folder,
            formatted("-u LEAFCAST_STEAM HOME=\"$PWD\" '{}' {}", leafcast_program(), arguments),
            "env");
    };
    const Outcome outcome = at_home("render Desktop -o out");
    EXPECT_THAT(outcome.errors,
                testing::MatchesRegex("[^\n]*: note: [^\n]*Steam's [^\n]*Half-Life\n"));
    EXPECT_THAT(at_home("check Desktop/b.bsp --res").out, Not(HasSubstr("halflife.wad")));
    EXPECT_THAT(at_home("check Desktop/b.bsp").out, HasSubstr("nothing missing"));
    EXPECT_THAT(run("render Desktop/b.bsp -o b.png").errors, HasSubstr("missing textures"));
}

TEST_F(Cli, TextFromAFileStaysText) {
    folder.write("b.bsp", TestMap{.textures = {{.name = "\x1b[2J\xff", .embedded = false}},
                                  .worldspawn = "message \x1b]0;x\x9b"}
                              .bytes());
    for (const char* arguments : {"info b.bsp", "info b.bsp --json"}) {
        const Outcome outcome = run(arguments);
        EXPECT_THAT(outcome.out + outcome.errors,
                    AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\x9b")), HasSubstr("\\x1b[2J")));
    }
    EXPECT_EQ(json::parse(run("info b.bsp --json").out)["missing_textures"][0],
              "\x1b[2J\xef\xbf\xbd");
}

TEST_F(Cli, InfoGivesAnObjectForOneInputAndAnArrayForSeveral) {
    folder.write("t.wad", wad_of({{"one"}, {"two"}}, '2'));
    folder.write("p.pak", pak_of({{"maps/a.bsp", TestMap().bytes()}}));
    EXPECT_EQ(json::parse(run("info a.bsp --json").out)["faces"], 6);
    const json all = json::parse(run("info t.wad p.pak p.pak/maps/a.bsp --json").out);
    EXPECT_EQ(all[0]["format"], "WAD2");
    EXPECT_EQ(all[0]["lumps"], 2);
    EXPECT_EQ(all[1]["entries"][0]["name"], "maps/a.bsp");
    EXPECT_EQ(all[2]["faces"], 6);
}

/// The bounding box of the pixels that differ from the first, which is the background.
Box extent_of(const Image& image) {
    Box box;
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        if (image.pixels[i] != image.pixels[0]) box.add(vec3(i % image.width, i / image.width, 0));
    }
    return box;
}

TEST_F(Cli, AModelOrSpriteIsFramedToFit) {
    folder.write("p.mdl", pennant());
    folder.write("s.spr", TestSprite().bytes());
    EXPECT_EQ(run("render p.mdl s.spr --size 300x200 -o out").status, 0);
    for (const char* name : {"out/p.png", "out/s.png"}) {
        const Box extent = extent_of(picture(name));
        EXPECT_GT(extent.size().y, 160) << name;
        EXPECT_TRUE(extent.min.y > 0 && extent.max.y < 199 && extent.min.x > 0 &&
                    extent.max.x < 299)
            << name;
    }
}

TEST_F(Cli, ASheetShowsTheMomentsOfASequence) {
    folder.write("q.mdl", quake_square());
    const std::string call = "render q.mdl --angles=0,20,0 --sequence BURN --skin 1 ";
    EXPECT_EQ(run(call + "--sheet 4 --size 128x128 -o sheet.png").status, 0);
    EXPECT_EQ(run(call + "--time 0.5 --size 64x64 -o third.png").status, 0);
    const Image sheet = picture("sheet.png");
    const Image third = picture("third.png");
    size_t unlike_first = 0;
    for (size_t i = 0; i < third.pixels.size(); ++i) {
        ASSERT_EQ(sheet.at(i % 64, 64 + i / 64), third.pixels[i]);
        unlike_first += sheet.at(i % 64, i / 64) != third.pixels[i] ? 1U : 0U;
    }
    EXPECT_GT(unlike_first, 100U);

    EXPECT_THAT(run("render q.mdl --sequence run -o x.png").errors,
                HasSubstr("no sequence run, only stand, burn"));
    EXPECT_EQ(run("render q.mdl --skin 2 -o x.png").status, 1);
    EXPECT_EQ(run("render q.mdl --body 1 -o x.png").status, 1);
}

TEST_F(Cli, InfoListsWhatAModelHolds) {
    folder.write("p.mdl", pennant());
    EXPECT_THAT(run("info p.mdl").out,
                AllOf(HasSubstr("wave"), HasSubstr("link6"), HasSubstr("choices pennant"),
                      HasSubstr("cloth.bmp, brass.bmp")));
    EXPECT_EQ(json::parse(run("info p.mdl --json").out)["sequence_list"][0]["frames"], 21);
}

TEST_F(Cli, BenchReportsItsTurn) {
    const json turn = json::parse(run("bench a.bsp --steps 3 --size 64x32 --json").out);
    EXPECT_EQ(turn["steps"], 3);
    EXPECT_TRUE(turn["cpu_ms_per_frame"].is_number() && turn["wall_ms_per_frame"].is_number());
}

TEST_F(Corpus, InfoAgreesWithAnIndependentParser) {
    const TemporaryFolder folder;
    const json facts = json::parse(as_text(read_file(corpus / "FACTS.json")));
    int files = 0;
    for (const auto& [name, theirs] : facts.items()) {
        const bool is_companion =
            theirs.value("magic", "").starts_with("IDS") && theirs["bones"] == 0;
        if (name.ends_with(".pak") || is_companion || theirs.value("format", json()) == "BSP31")
            continue;
        const json ours = json::parse(
            run_in(folder, formatted("info '{}' --json", (corpus / name).string())).out);
        for (const auto& [key, value] : theirs.items()) {
            // Their zeros stand for what a format lacks, or for textures kept in a companion.
            const bool is_model = name.ends_with(".mdl") || name.ends_with(".spr");
            const bool is_count =
                value.is_number() && key != "version" && key != "type" && key != "format";
            if (is_model ? is_count && value != 0 : is_count || key == "format") {
                EXPECT_EQ(ours.value(key, json()), value) << name << ": " << key;
            }
        }
        ++files;
    }
    EXPECT_GE(files, 240);
}

}  // namespace
}  // namespace leafcast::test
