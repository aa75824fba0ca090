#include <elf.h>

#include <nlohmann/json.hpp>

#include "cli/program.h"
#include "leafcast/export/png.h"
#include "leafcast/level/dreamcast/player_image.h"
#include "support/playground.h"

namespace leafcast::test {
namespace {

using testing::HasSubstr;

Buffer stand_in_player(uint32_t version) {
    return Writer()
        .put(dreamcast::PlayerLabel{0, dreamcast::PlayerLabel::kMagic, version,
                                    dreamcast::kLoadAddress + 64, 0, 0,
                                    dreamcast::kLoadAddress + sizeof(dreamcast::PlayerLabel)})
        .bytes;
}

TEST_F(Cli, CookSavesALevelThatDrawsWithNoOtherFileFromItsOwnCamera) {
    const std::string view = " --at=10,20,30 --angles=5,50,0 --fov 70 --time 0.3 --gamma 2";
    ASSERT_EQ(run("render " + sample_map().string() + view + " -o map.png").status, 0);
    ASSERT_EQ(run("cook " + sample_map().string() + view + " -o a.leaf").status, 0);
    ASSERT_EQ(run("render a.leaf -o leaf.png").status, 0);
    EXPECT_EQ(picture("leaf.png").pixels, picture("map.png").pixels);

    ASSERT_EQ(run("cook a.leaf --target dreamcast -o b.leaf").status, 0);
    ASSERT_EQ(run("render b.leaf --backend gl -o console.png").status, 0);
    EXPECT_THAT(psnr(picture("console.png"), picture("map.png")),
                testing::AllOf(testing::Gt(28), testing::Lt(50)));
    EXPECT_EQ(nlohmann::json::parse(run("info b.leaf --json").out)["target"], "dreamcast");
    EXPECT_THAT(run("cook b.leaf --target desktop -o c.leaf").errors,
                HasSubstr("cook the map itself"));
}

TEST_F(Cli, CookJoinsALevelToThePlayerInOneSegment) {
    folder.write("player.bin", stand_in_player(kLevelVersion));
    ASSERT_EQ(run("cook a.bsp -o a.elf --player player.bin").status, 0);
    ASSERT_EQ(run("cook a.bsp -o a.leaf --target dreamcast").status, 0);
    const Buffer program = read_file(folder.path / "a.elf");
    const Buffer leaf = read_file(folder.path / "a.leaf");
    ByteReader in(program, "");
    EXPECT_EQ(in.read<Elf32_Ehdr>().e_entry, 0x8c010000U);
    const auto segment = in.read<Elf32_Phdr>();
    const Bytes block = Bytes(leaf).subspan(sizeof(LeafHeader));
    const Buffer shelved = Writer().append(block).name("a", 60).put(size_of(block)).bytes;
    // The blank level, which a game starts in, comes after it.
    const Bytes shelf = Bytes(program).subspan(segment.p_offset + 64, segment.p_filesz - 64);
    EXPECT_TRUE(std::ranges::equal(shelf.first(shelved.size()), shelved));
    EXPECT_THAT(std::string(as_text(shelf.last(64))), testing::StartsWith("_blank"));

    EXPECT_THAT(run("cook a.bsp -o b.elf --player player.bin --also a.leaf").errors,
                HasSubstr("two levels are named a"));
    ASSERT_EQ(run("cook a.bsp -o desk.leaf").status, 0);
    EXPECT_THAT(run("cook a.bsp -o b.elf --player player.bin --also desk.leaf").errors,
                HasSubstr("--target dreamcast"));
}

TEST_F(Cli, CookPutsEveryMapThatExitsLeadToOnADisc) {
    folder.write("player.bin", stand_in_player(kLevelVersion));
    const auto cooked =
        run("cook " + sample_map().string() + " a.bsp -o game.gdi --player player.bin --json");
    ASSERT_EQ(cooked.status, 0) << cooked.errors;
    const auto facts = nlohmann::json::parse(cooked.out);
    std::vector<std::string> names;
    for (const auto& level : facts["levels"]) names.push_back(level["name"]);
    EXPECT_THAT(names, testing::ElementsAre("cloister", "a", "undercroft"));
    EXPECT_LT(facts["pack_bytes"], facts["unshared_bytes"]);
    EXPECT_EQ(facts["emulators_only"], true);
    EXPECT_THAT(text_of_file(folder.path / "game.gdi"), HasSubstr("3 45000 4 2048 game.3.iso 0"));
    EXPECT_TRUE(exists(folder.path / "game.3.iso"));
    EXPECT_EQ(run("cook a.bsp a.bsp -o a.elf --player player.bin").status, 2);
    EXPECT_THAT(run("cook a.bsp a.bsp -o a.iso --player player.bin").errors,
                HasSubstr("two levels are named a"));
}

TEST_F(Cli, CookKeepsAUsersIpBinAndNamesItsProgramThere) {
    folder.write("player.bin", stand_in_player(kLevelVersion));
    Buffer own = Writer().name("SEGA SEGAKATANA ", 17).bytes;
    own.resize(32768, 'x');
    folder.write("IP.BIN", own);
    ASSERT_EQ(run("cook a.bsp -o a.iso --player player.bin --ip-bin IP.BIN").status, 0);
    const Buffer image = read_file(folder.path / "a.iso");
    EXPECT_EQ(as_text(image).substr(0x60, 16), "1ST_READ.BIN    ");
    EXPECT_EQ(as_text(image).substr(0x70, 32768 - 0x70), as_text(own).substr(0x70));
    EXPECT_THAT(run("cook a.bsp -o b.iso --player player.bin --ip-bin a.bsp").errors,
                HasSubstr("no IP.BIN"));
    EXPECT_FALSE(exists(folder.path / "b.iso"));
}

TEST_F(Cli, CookSaysHowToGetThePlayer) {
    folder.write("old.bin", stand_in_player(kLevelVersion + 1));
    folder.write("long.bin", Writer().append(stand_in_player(kLevelVersion)).put(0).bytes);
    for (const std::string player : {"none.bin", "long.bin", "old.bin", "a.bsp"}) {
        const Outcome outcome = run("cook a.bsp -o a.elf --player " + player);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, HasSubstr("scripts/build-player"));
    }
    EXPECT_THAT(folder.names_in(), testing::Not(testing::Contains("a.elf")));
}

TEST_F(Cli, CookRefusesWrongCalls) {
    folder.write("p.elf", {});
    for (const std::string call :
         {"-o a.bsp", "-o a.elf --target desktop", "-o a.lt2 --light delta",
          "-o a.leaf --light-error 300", "-o a.leaf --no-vq", "-o p.elf --player p.elf"})
        EXPECT_EQ(run("cook a.bsp " + call).status, 2) << call;
}

TEST_F(Cli, APictureGoesToAPvrAndBack) {
    folder.write("a.tga", tga_of(16, [](int x, int /*y*/) { return x < 8 ? kBlack : kWhite; }));
    ASSERT_EQ(run("cook a.tga -o a.pvr").status, 0);
    ASSERT_EQ(run("export a.pvr -o a.png").status, 0);
    EXPECT_EQ(picture("a.png").pixels, picture("a.tga").pixels);
}

TEST_F(Cli, APvrWithNeitherMipsNorVqKeepsItsShape) {
    folder.write("a.png", encode_png(Image(64, 8, kWhite)).value());
    ASSERT_EQ(run("cook a.png -o a.pvr --no-mips --no-vq").status, 0);
    EXPECT_EQ(read_file(folder.path / "a.pvr").size(), 32U + 2 * 64 * 8);
    EXPECT_EQ(picture("a.pvr").pixels, picture("a.png").pixels);
}

TEST_F(Cli, AnLt2IsMadeFromTheMapsOwnLightAndNotFromTheLast) {
    const auto ramp = [](int s, int t) { return Rgba{static_cast<uint8_t>(s * t / 2), 0, 0, 255}; };
    folder.write("b.bsp", TestMap{.room = {{vec3(-128), vec3(128)}, 0, {{0, ramp}}}}.bytes());
    ASSERT_EQ(run("cook b.bsp -o first.lt2 --light-error 1").status, 0);
    ASSERT_EQ(run("cook b.bsp -o b.lt2 --light-error 90").status, 0);
    ASSERT_EQ(run("cook b.bsp -o b.lt2 --light-error 1").status, 0);
    EXPECT_EQ(read_file(folder.path / "b.lt2"), read_file(folder.path / "first.lt2"));
}

TEST_F(Cli, CookChangesWhatItCanOfALeafAndRefusesTheRest) {
    ASSERT_EQ(run("cook a.bsp -o a.leaf").status, 0);
    ASSERT_EQ(run("cook a.bsp -o direct.leaf --gamma 2 --target dreamcast").status, 0);
    ASSERT_EQ(run("cook a.leaf -o b.leaf --gamma 2 --target dreamcast").status, 0);
    EXPECT_EQ(read_file(folder.path / "b.leaf"), read_file(folder.path / "direct.leaf"));
    for (const std::string option : {"--gamma 3", "--light grid"})
        EXPECT_THAT(run("cook b.leaf -o c.leaf " + option).errors,
                    HasSubstr("cook the map itself"));
}

TEST_F(Cli, ALeafKeepsEachPartOfItsLookThatIsNotAskedFor) {
    ASSERT_EQ(run("cook a.bsp -o a.leaf --gamma 2 --brightness 1").status, 0);
    for (const auto& [asked, whole] :
         {std::pair<std::string, std::string>("--brightness 2", "--gamma 2 --brightness 2"),
          {"--gamma 2.5 --brightness 0", ""}}) {
        ASSERT_EQ(run("render a.leaf -o leaf.png " + asked).status, 0);
        ASSERT_EQ(run("render a.bsp -o map.png " + whole).status, 0);
        EXPECT_TRUE(picture("leaf.png").pixels == picture("map.png").pixels) << asked;
    }
    ASSERT_EQ(run("cook a.leaf -o b.leaf --target dreamcast").status, 0);
    EXPECT_EQ(run("cook b.leaf -o c.leaf --brightness 2").status, 0);
}

TEST_F(Cli, CheckGivesTheConsolesBudgetsAndItsWorstViews) {
    const Outcome outcome = run("check " + sample_map().string() + " --target dreamcast --json");
    const auto facts = nlohmann::json::parse(outcome.out)["dreamcast"];
    EXPECT_EQ(facts["fits"], true);
    EXPECT_EQ(facts["budgets"][0]["limit"], 16 << 20);
    EXPECT_EQ(facts["budgets"][1]["limit"], 8 << 20);
    EXPECT_EQ(facts["budgets"][2]["limit"], 2 << 20);
    EXPECT_GT(facts["worst_views"][0]["used"], 100'000);
    EXPECT_EQ(facts["slowest_view"]["frames_a_second"], 60);
    EXPECT_GT(facts["slowest_view"]["cycles"], 500'000);
    EXPECT_EQ(
        run("render a.bsp -o a.png " + facts["worst_views"][1]["camera"].get<std::string>()).status,
        0);
    EXPECT_THAT(run("check a.bsp --target dreamcast").out, HasSubstr("fits the Dreamcast"));
}

TEST_F(Cli, ALevelRunsUpToItsTimeUnlessItIsFrozenAlsoWhenItIsCooked) {
    const TestMap map =
        hall()
            .add({{{100, -50, 0}, {110, 50, 100}}}, "func_door", "targetname door angle -1 wait -1")
            .add_point("trigger_auto", "target door triggerstate 1");
    folder.write("a.bsp", map.bytes());
    const auto shot = [&](const std::string& what) {
        EXPECT_EQ(run("render " + what + " -o a.png").status, 0);
        return picture("a.png").pixels;
    };
    EXPECT_NE(shot("a.bsp --time 3"), shot("a.bsp"));
    EXPECT_EQ(shot("a.bsp --time 3 --frozen"), shot("a.bsp"));
    ASSERT_EQ(run("cook a.bsp --time 3 -o a.leaf").status, 0);
    EXPECT_EQ(shot("a.leaf"), shot("a.bsp --time 3"));
    EXPECT_THAT(run("render a.bsp --time 4000 -o a.png").errors, HasSubstr("--frozen"));
}

}  // namespace
}  // namespace leafcast::test
