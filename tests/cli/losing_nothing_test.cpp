// What each command may do to the files that are already there.
#include <nlohmann/json.hpp>

#include "cli/program.h"
#include "support/test_models.h"
#include "support/test_source.h"

namespace leafcast::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Keeping : public Cli {
protected:
    [[nodiscard]] Buffer bytes(const Path& name) const { return read_file(folder.path / name); }

    /// A room with one lamp, as `mod/maps/room.map`.
    void save_room(const std::string& lamp, const char* game = "Half-Life") const {
        TestSource source = TestSource::room();
        source.game = game;
        folder.write("mod/test.wad", test_wad(source.game == "Quake" ? '2' : '3'));
        folder.write("mod/gfx/palette.lmp", test_quake_palette());
        folder.write("mod/maps/room.map",
                     bytes_of(source.add("light", "origin 0,0,0 " + lamp).text()));
    }

    /// Makes a file five seconds older. File systems may give the same time to files that are
    /// written within a few milliseconds.
    void age(const Path& name) const {
        fs::last_write_time(folder.path / name,
                            fs::last_write_time(folder.path / name) - std::chrono::seconds(5));
    }

    static constexpr const char* kCompile = "compile mod/maps/room.map --fast";
};

TEST_F(Keeping, APictureNeverReplacesWhatAnyInputOfTheRunNeeds) {
    const Buffer sky = tga_of(2, [](int, int) { return kClay; });
    folder.write("mod/maps/z.bsp",
                 TestMap{.textures = {{"sky"}}, .worldspawn = "skyname a"}.bytes());
    folder.write("mod/gfx/env/aup.png", sky);
    folder.write("aup.bsp", TestMap().bytes());
    for (const char* call : {"render mod/maps/z.bsp -o mod/gfx/env/aup.png",
                             "render aup.bsp mod/maps/z.bsp --threads 1 -o mod/gfx/env"}) {
        const Outcome outcome = run(call);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, HasSubstr("this run reads it"));
        EXPECT_EQ(bytes("mod/gfx/env/aup.png"), sky);
    }
    EXPECT_THAT(folder.names_in("mod/gfx/env"), ElementsAre("aup.png", "z.png"));
    EXPECT_EQ(run("render a.bsp --wad mod/gfx/env/aup.png -o mod/gfx/env/aup.png").status, 2);
}

TEST_F(Keeping, NoCommandWritesThroughALinkWhoseNameItChose) {
    save_room("_color 1,0,0", "Quake");
    folder.write("victim.txt", bytes_of("keep"));
    fs::create_directory(folder.path / "out");
    for (const char* name : {"a.png", "a.glb", "a.res", "room.bsp", "room.lit"})
        fs::create_symlink("../victim.txt", folder.path / "out" / name);
    for (const char* call : {"render a.bsp", "export a.bsp", "check a.bsp --res", kCompile})
        EXPECT_EQ(run(formatted("{} -o out", call)).status, 0) << call;
    EXPECT_EQ(as_text(bytes("victim.txt")), "keep");
    EXPECT_THAT(std::string(as_text(bytes("out/a.res"))), testing::Not(HasSubstr("\nkeep")));
}

TEST_F(Keeping, CompileKeepsAMapWhoseTexturesItCannotFind) {
    save_room("");
    ASSERT_EQ(run(kCompile).status, 0);
    const Buffer good = bytes("mod/maps/room.bsp");
    fs::remove(folder.path / "mod/test.wad");
    const Outcome outcome = run(formatted("{} --full", kCompile));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("room.bsp is left as it is"));
    EXPECT_TRUE(bytes("mod/maps/room.bsp") == good);
}

TEST_F(Keeping, CompileKeepsOtherPeoplesLitAndPts) {
    save_room("_color 1,0,0", "Quake");
    folder.write("mod/maps/room.pts", bytes_of("my points of order"));
    ASSERT_EQ(run(kCompile).status, 0);
    Buffer by_hand = bytes("mod/maps/room.lit");
    by_hand.back() ^= 0x80;
    folder.write("mod/maps/room.lit", by_hand);
    EXPECT_THAT(run(kCompile).errors, HasSubstr("room.lit is not leafcast's, and is kept"));
    EXPECT_TRUE(bytes("mod/maps/room.lit") == by_hand);
    EXPECT_THAT(run("render mod/maps/room.bsp -o x.png").errors, HasSubstr("is shown in place"));

    save_room("_color 0,0,1", "Quake");
    EXPECT_THAT(run(kCompile).errors, HasSubstr("room.lit.bak"));
    EXPECT_TRUE(bytes("mod/maps/room.lit.bak") == by_hand);
    save_room("_color 0,1,0", "Quake");
    EXPECT_EQ(run(kCompile).errors, "");
    EXPECT_THAT(folder.names_in("mod/maps"),
                ElementsAre("room.bsp", "room.lit", "room.lit.bak", "room.map", "room.pts"));

    const Buffer map = bytes("mod/maps/room.bsp");
    fs::permissions(folder.path / "mod/maps/room.lit", fs::perms::owner_read);
    save_room("_color 1,1,0", "Quake");
    EXPECT_EQ(run(kCompile).status, 1);
    EXPECT_TRUE(bytes("mod/maps/room.bsp") == map);
}

TEST_F(Keeping, StaleLightNeverWinsInSilence) {
    for (const std::string side : {"mod/maps/room.lt2", "mod/maps/room.lit"}) {
        const char* game = side.ends_with(".lit") ? "Quake" : "Half-Life";
        save_room("_color 1,0,0 _light 255,0,0,300", game);
        ASSERT_EQ(run(kCompile).status, 0);
        if (side.ends_with(".lt2")) {
            ASSERT_EQ(run("cook mod/maps/room.bsp -o " + side).status, 0);
        }
        const Buffer red = bytes(side);
        fs::remove(folder.path / side);
        save_room("_color 0,0,1 _light 0,0,255,300", game);
        ASSERT_EQ(run(kCompile).status, 0);
        ASSERT_EQ(run("render mod/maps/room.bsp -o blue.png").errors, "");

        folder.write(side, red);
        EXPECT_THAT(run("render mod/maps/room.bsp -o x.png").errors,
                    HasSubstr("is shown in place"));
        age(side);
        EXPECT_THAT(run("render mod/maps/room.bsp -o x.png").errors,
                    HasSubstr("older than the map"));
        EXPECT_TRUE(bytes("x.png") == bytes("blue.png"));
        fs::remove_all(folder.path / "mod");
    }
}

TEST_F(Keeping, LightThatAnotherToolChangedIsNotTakenForTheCompilersOwn) {
    save_room("");
    ASSERT_EQ(run(kCompile).status, 0);
    const Buffer made = bytes("mod/maps/room.bsp");
    Buffer relit = made;
    relit[offset_of(relit, kLight)] ^= 0x40;
    folder.write("mod/maps/room.bsp", relit);
    ASSERT_EQ(run(kCompile).status, 0);
    EXPECT_TRUE(bytes("mod/maps/room.bsp") == made);
}

TEST_F(Keeping, AnEntFileGivesTheEntitiesUnlessItIsStale) {
    folder.write("a.ent", bytes_of("{ classname worldspawn message patched }"));
    EXPECT_THAT(run("info a.bsp").out, HasSubstr("patched"));
    age("a.ent");
    const Outcome outcome = run("info a.bsp");
    EXPECT_THAT(outcome.out, testing::Not(HasSubstr("patched")));
    EXPECT_THAT(outcome.errors, HasSubstr("a.ent is older than the map"));
}

TEST_F(Keeping, AFolderStandsForItsPacksAndItsLinkedFoldersToo) {
    folder.write("game/pak0.pak",
                 pak_of({{"maps/a.bsp", bytes_of("old")}, {"../../out.bsp", TestMap().bytes()}}));
    folder.write("game/pak1.pak", pak_of({{"maps/a.bsp", TestMap().bytes()}}));
    folder.write("more/Room.bsp", TestMap().bytes());
    folder.write("more/room.bsp", TestMap().bytes());
    fs::create_directory_symlink("../more", folder.path / "game/linked");
    fs::create_directory_symlink("..", folder.path / "game/loop");
    fs::remove(folder.path / "a.bsp");
    EXPECT_EQ(run("check game --res -o out").status, 0);
    EXPECT_THAT(folder.names_in("out/maps"), ElementsAre("a.res"));
    EXPECT_THAT(folder.names_in("out/linked"), ElementsAre("Room.res", "room.res"));
    EXPECT_EQ(run("export game/pak1.pak -o glb").status, 0);
    EXPECT_THAT(folder.names_in("glb/maps"), ElementsAre("a.glb"));
    EXPECT_THAT(run("render glb -o x").errors, HasSubstr("it holds no .bsp"));
    fs::create_symlink("nowhere", folder.path / "gone.bsp");
    EXPECT_THAT(run("info gone.bsp").errors, HasSubstr("a link that leads nowhere"));
}

TEST_F(Keeping, CheckFailsByTheEngineThatIsAskedForAndSaysWhich) {
    folder.write("mod/maps/b.bsp", TestMap().add_point("cycler", "model models/flag.mdl").bytes());
    folder.write("mod/models/Flag.mdl", pennant());
    const Outcome usual = run("check mod/maps/b.bsp");
    EXPECT_EQ(usual.status, 1);
    EXPECT_THAT(usual.out, HasSubstr("limits of Half-Life"));
    const Outcome xash = run("check mod/maps/b.bsp --engine Xash3D --json");
    EXPECT_EQ(xash.status, 0);
    EXPECT_EQ(nlohmann::json::parse(xash.out)["engine"], "xash3d");
    EXPECT_EQ(run("check mod/maps/b.bsp --engine doom").status, 2);
    folder.write("clean/models/flag.mdl", {});
    EXPECT_THAT(run("check mod/maps/b.bsp --res --stock clean").out,
                testing::Not(HasSubstr("Flag")));
}

}  // namespace
}  // namespace leafcast::test
