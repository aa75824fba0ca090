// The program, run as a user runs it.
#include <sys/wait.h>

#include <nlohmann/json.hpp>

#include "leafcast/formats/picture.h"
#include "support/pictures.h"

namespace leafcast::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

struct Outcome {
    int status;
    std::string out, errors;
};

Outcome run_in(const TemporaryFolder& folder, const std::string& arguments) {
    const TemporaryFolder logs;
    const int status =
        std::system(formatted("cd '{0}' && '{1}' {2} >'{3}/out' 2>'{3}/errors'",
                              folder.path.string(), LEAFCAST_PROGRAM, arguments, logs.path.string())
                        .c_str());
    const auto text = [&](const char* name) {
        return std::string(as_text(read_file(logs.path / name)));
    };
    return {WEXITSTATUS(status), text("out"), text("errors")};
}

class Cli : public testing::Test {
protected:
    Cli() { folder.write("a.bsp", TestMap().bytes()); }

    Outcome run(const std::string& arguments) { return run_in(folder, arguments); }
    Image picture(const Path& name) { return read_picture(read_file(folder.path / name)).value(); }

    TemporaryFolder folder;
};

TEST_F(Cli, RenderWritesWhatTheLibraryDraws) {
    const Outcome outcome =
        run(formatted("render '{}' -o out/x.png --at=-100,-300,90.5 --angles -5,70,3 --fov 75 "
                      "--time 2.5 --size 9x9 --size 200x100 "
                      "--filter nearest --gamma 2 --brightness 1 --no-overbright --hide "
                      "models,decals --threads 2",
                      sample_map().string()));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out + outcome.errors, "");
    const Image expected =
        draw(Backend::Soft, scene_on_disk(sample_map()), {{-100, -300, 90.5}, {-5, 70, 3}, 75},
             2.5F, {200, 100, Filter::Nearest, {2, 1, false}});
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

TEST_F(Cli, BenchReportsItsTurn) {
    const json figures = json::parse(run("bench a.bsp --steps 3 --size 64x32 --json").out);
    EXPECT_EQ(figures["steps"], 3);
    EXPECT_TRUE(figures["cpu_ms_per_frame"].is_number() &&
                figures["wall_ms_per_frame"].is_number());
}

TEST_F(Corpus, InfoAgreesWithAnIndependentParser) {
    const TemporaryFolder folder;
    const json facts = json::parse(as_text(read_file(corpus / "FACTS.json")));
    int files = 0;
    for (const auto& [name, theirs] : facts.items()) {
        if ((!name.ends_with(".bsp") && !name.ends_with(".wad")) ||
            theirs.value("format", "") == "BSP31")
            continue;
        const json ours = json::parse(
            run_in(folder, formatted("info '{}' --json", (corpus / name).string())).out);
        for (const auto& [key, value] : theirs.items()) {
            if (value.is_number() || key == "format") {
                EXPECT_EQ(ours.value(key, json()), value) << name << ": " << key;
            }
        }
        ++files;
    }
    EXPECT_GE(files, 85);
}

}  // namespace
}  // namespace leafcast::test
