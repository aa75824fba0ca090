#include "leafcast/files/wad_set.h"
#include "support/game.h"

namespace leafcast::test {
namespace {

using testing::ElementsAre;

class Files : public testing::Test {
protected:
    Files() { add({"/games/mod/liblist.gam"}); }

    /// Each file holds its own path.
    void add(std::initializer_list<const char*> paths) {
        for (const char* path : paths) game.files[path] = bytes_of(path);
    }

    GameFiles open(const Path& input = MemoryGame::kMap, const std::vector<Path>& more = {}) {
        return {game, input, more, game.warnings};
    }

    static std::string text_of(const std::optional<File>& file) {
        return file ? std::string(as_text(file->read().value())) : "nothing";
    }

    std::string wad_with(const std::string& texture, const std::string& listed) {
        GameFiles files = open();
        const auto lump = WadSet(files, listed, game.warnings).find_texture(texture);
        return lump ? lump->file.path().parent_path().string() : "nothing";
    }

    MemoryGame game;
};

TEST_F(Files, LetterCaseAndSlashesDoNotMatter) {
    add({"/games/mod/GFX/Env/skyUP.tga", "/games/mod/gfx/other.tga"});
    for (const char* name :
         {"gfx/env/skyup.tga", "GFX\\ENV\\SKYUP.TGA", "/gfx//./env\\skyup.tga"}) {
        EXPECT_EQ(text_of(open().find(name)), "/games/mod/GFX/Env/skyUP.tga");
    }
    EXPECT_EQ(text_of(open().find("Gfx/Other.tga")), "/games/mod/gfx/other.tga");
}

TEST_F(Files, TheModComesBeforeAddedFoldersAndTheBaseGame) {
    game.files["/games/mod/liblist.gam"] = bytes_of("game \"Mod\"\r\nFALLBACK_DIR \"Parent\"\r\n");
    game.files["/games/parent/liblist.gam"] = bytes_of("fallback_dir \"mod\"");
    const std::vector<const char*> order{"/games/mod_addon/a.mdl", "/games/mod_hd/a.mdl",
                                         "/games/mod/a.mdl",       "/games/mod_downloads/a.mdl",
                                         "/games/parent_hd/a.mdl", "/games/parent/a.mdl",
                                         "/elsewhere/a.mdl",       "/games/valve_hd/a.mdl",
                                         "/games/Valve/a.mdl",     "/games/mod/Maps/a.mdl"};
    for (const char* path : order) add({path});
    for (const char* path : order) {
        EXPECT_EQ(text_of(open("/games/mod/Maps/test.bsp", {"/elsewhere"}).find("a.mdl")), path);
        game.files.erase(path);
    }
}

TEST(Links, AMapKeepsTheGameThatItReallyLiesIn) {
    const TemporaryFolder folder;
    std::filesystem::create_symlink(sample_map(), folder.path / "file.bsp");
    std::filesystem::create_directory_symlink(sample_map().parent_path(), folder.path / "folder");
    for (const char* name : {"file.bsp", "folder/cloister.bsp"}) {
        EXPECT_FALSE(scene_on_disk(folder.path / name).textures.at(0).missing) << name;
    }
}

TEST_F(Files, ANameCannotClimbOutOfTheGame) {
    add({"/games/secret", "/games/mod/maps/test.bsp"});
    for (const char* name : {"../secret", "maps/../../secret", "/games/secret", "..\\secret"}) {
        EXPECT_EQ(text_of(open().find(name)), "nothing");
    }
}

TEST_F(Files, LooseFilesComeFirstThenLaterPaks) {
    game.files["/games/mod/pak9.pak"] =
        pak_of({{"A", bytes_of("9")}, {"b", bytes_of("9")}, {"x\\c", bytes_of("9")}});
    game.files["/games/mod/PAK10.PAK"] = pak_of({{"a", bytes_of("10")}, {"b", bytes_of("10")}});
    add({"/games/mod/a"});
    EXPECT_EQ(text_of(open().find("a")), "/games/mod/a");
    EXPECT_EQ(text_of(open().find("b")), "10");
    EXPECT_EQ(text_of(open().find("x/c")), "9");
    game.files["/games/mod/z.pak"] = pak_of({{"b", bytes_of("z")}});
    EXPECT_EQ(text_of(open().find("b")), "z");
}

TEST_F(Files, QuakeTakesItsNumberedPaksFirst) {
    for (const char* name : {"pak0", "pak1", "pak3", "zz"})
        game.files[formatted("/q/id1/{}.pak", name)] =
            pak_of({{"a", bytes_of(name)}, {name, bytes_of(name)}});
    add({"/q/id1/a", "/q/id1/pak3"});
    GameFiles files = open("/q/id1/maps/e1.bsp");
    EXPECT_EQ(text_of(files.find("a")), "pak1");
    EXPECT_EQ(text_of(files.find("pak3")), "/q/id1/pak3");
    EXPECT_TRUE(files.is_mounted(files.find("pak0")->path()));
    EXPECT_FALSE(files.is_mounted(files.find("zz")->path()));
}

TEST_F(Files, APk3GoesBeforeAPakAndMayHoldWads) {
    game.files["/games/mod/pak0.pak"] = pak_of({{"deflated", bytes_of("pak")}});
    game.files["/games/mod/a.pk3"] = zip_of({{"deflated", {}},
                                             {"Models/", {}},
                                             {"Models/A.mdl", bytes_of("stored")},
                                             {"x.wad", wad_of({{"brick"}})}});
    EXPECT_EQ(text_of(open().find("deflated")), "hello hello hello hello");
    EXPECT_EQ(text_of(open().find("models/a.mdl")), "stored");
    EXPECT_EQ(wad_with("brick", ""), "/games/mod/a.pk3/x.wad");
    EXPECT_THAT(game.warnings, testing::IsEmpty());
}

TEST_F(Files, AStrangersFileReachesOnlyAGameItsOwnFolderAndWhatWasPassed) {
    add({"/stuff/models/got/a.gltf", "/stuff/models/got/skins/a.png", "/stuff/models/mine/b.png",
         "/stuff/Pictures/c.png", "/stuff/notes/d.wav"});
    const auto reaches = [&](const char* name, const std::vector<Path>& more = {}) {
        return open("/stuff/models/got/a.gltf", more)
            .find_from("/stuff/models/got/a.gltf", name)
            .has_value();
    };
    EXPECT_TRUE(reaches("skins/a.png"));
    EXPECT_FALSE(reaches("../mine/b.png") || reaches("../../Pictures/c.png"));
    EXPECT_THAT(game.warnings.at(0).message, testing::HasSubstr("--game /stuff"));
    EXPECT_TRUE(reaches("../../notes/d.wav", {"/stuff"}));

    // With a second sign of a game, its content is in reach, but nothing else.
    add({"/stuff/sound/e.wav"});
    EXPECT_TRUE(reaches("../mine/b.png") && reaches("../../sound/e.wav"));
    EXPECT_FALSE(reaches("../../notes/d.wav") || reaches("../../Pictures/c.png"));
    // A home folder is never a game, whatever has been unpacked in it.
    add({"/stuff/liblist.gam", "/stuff/.ssh/key"});
    EXPECT_FALSE(reaches("../../sound/e.wav") || reaches("../../.ssh/key"));
    EXPECT_TRUE(reaches("skins/a.png"));
    EXPECT_FALSE(open("/stuff/a.gltf").find(".ssh/key") ||
                 open("/stuff/a.gltf").find("Pictures/c.png"));
    game.files["/stuff/mod/liblist.gam"] = bytes_of("fallback_dir \"Pictures\"");
    EXPECT_FALSE(open("/stuff/mod/maps/a.bsp").find("c.png"));
}

TEST(Links, OneInADownloadCannotLeadToPrivateFilesButAServersWork) {
    namespace fs = std::filesystem;
    const TemporaryFolder folder;
    for (const char* name :
         {"Pictures/me.png", "srv/wads/x.wad", "srv/all_sounds/a.wav", "mod/maps/a.bsp",
          "mod/gfx/real.png", "Pictures/sprites/a.png", "usb/DCIM/a.png", "media/b.png"})
        folder.write(name, bytes_of(name));
    fs::create_symlink("../../Pictures/me.png", folder.path / "mod/gfx/me.png");
    fs::create_symlink("real.png", folder.path / "mod/gfx/alias.png");
    fs::create_symlink("../srv/wads/x.wad", folder.path / "mod/x.wad");
    fs::create_directory_symlink("../Pictures", folder.path / "mod/textures");
    fs::create_directory_symlink("../srv/all_sounds", folder.path / "mod/sound");
    fs::create_directory_symlink("../Pictures/sprites", folder.path / "mod/sprites");
    fs::create_directory_symlink("../usb/DCIM", folder.path / "mod/models");
    fs::create_symlink("../../media/b.png", folder.path / "mod/gfx/b.png");
    const DiskSource disk;
    Warnings warnings;
    GameFiles files(disk, folder.path / "mod/maps/a.bsp", {}, warnings);
    EXPECT_FALSE(files.find("gfx/me.png") || files.find("textures/me.png"));
    EXPECT_EQ(warnings.size(), 2U);
    EXPECT_FALSE(files.find("sprites/a.png") || files.find("models/a.png") ||
                 files.find("gfx/b.png"));
    EXPECT_TRUE(files.find("gfx/alias.png") && files.find("x.wad") && files.find("sound/a.wav"));
}

/// Counts what is asked of it.
struct CountingSource final : FileSource {
    explicit CountingSource(const FileSource& source) : real(source) {}
    std::vector<std::string> list(const Path& folder) const override {
        return ++calls, real.list(folder);
    }
    std::optional<uint64_t> size(const Path& file) const override {
        return ++calls, real.size(file);
    }
    Result<Buffer> read(const Path& file, uint64_t offset, size_t count) const override {
        return ++calls, real.read(file, offset, count);
    }

    const FileSource& real;
    mutable int calls = 0;
};

TEST_F(Files, WithOneIndexAFurtherMapCostsTheSameHoweverManyWadsThereAre) {
    const auto calls_for_a_second_map = [&](int wads) {
        for (int i = 0; i < wads; ++i)
            game.files[formatted("/games/mod/{}.wad", i)] = wad_of({{"a"}});
        const CountingSource source(game);
        const auto index = std::make_shared<FileIndex>(source);
        for (const char* map : {"/games/mod/maps/a.bsp", "/games/mod/maps/b.bsp"}) {
            source.calls = 0;
            GameFiles files(index, map, {}, game.warnings);
            EXPECT_FALSE(WadSet(files, "0.wad", game.warnings).find_texture("absent"));
        }
        return source.calls;
    };
    const int with_few = calls_for_a_second_map(2);
    EXPECT_EQ(calls_for_a_second_map(40), with_few);
}

TEST_F(Files, AModsMapDoesNotTakeTheSideFilesOfTheBaseGamesNamesake) {
    add({"/q/mod/maps/e1m1.bsp", "/q/id1/maps/e1m1.bsp", "/q/id1/maps/e1m1.ent"});
    EXPECT_FALSE(open("/q/mod/maps/e1m1.bsp").beside_input(".ent"));
    EXPECT_TRUE(open("/q/id1/maps/e1m1.bsp").beside_input(".ent"));
}

TEST_F(Files, XashMountsFoldersOfItsOwnAndANamedGameBringsItsBase) {
    add({"/x/mod/gameinfo.txt", "/x/mod/a.pk3dir/sound/a.wav", "/x/mod/custom/sound/b.wav",
         "/x/valve/sound/c.wav"});
    EXPECT_TRUE(open("/x/mod/maps/a.bsp").find("sound/a.wav"));
    EXPECT_TRUE(open("/x/mod/maps/a.bsp").find("sound/b.wav"));
    EXPECT_TRUE(open("/elsewhere/a.bsp", {"/x/mod"}).find("sound/c.wav"));
}

TEST_F(Files, TheInputAndItsLightMayBeInAPak) {
    game.files["/id1/pak0.pak"] =
        pak_of({{"maps/e1.bsp", bytes_of("old")}, {"maps/e1.lit", bytes_of("lit")}});
    game.files["/id1/pak1.pak"] = pak_of({{"maps/e1.bsp", bytes_of("new")}});
    EXPECT_EQ(text_of(open("/id1/maps/e1.bsp").input().value()), "new");
    EXPECT_EQ(text_of(open("/id1/pak0.pak/maps/e1.bsp").input().value()), "old");
    EXPECT_EQ(text_of(open("/id1/pak0.pak/maps/e1.bsp").beside_input(".lit")), "lit");
    EXPECT_EQ(text_of(open("/ID1/PAK0.PAK/maps/E1.bsp").input().value()), "old");
    EXPECT_THAT(open("/id1/maps/e2.bsp").input(), FailsWith(Code::CannotRead, "no such file"));
}

TEST_F(Files, AWadIsFoundWhateverTheAuthorsPathWas) {
    game.files["/games/valve/HalfLife.WAD"] = wad_of({{"Brick"}});
    game.files["/games/mod/wads/deep.wad"] = wad_of({{"brick"}});
    game.files["/games/mod/aaa.wad"] = wad_of({{"brick"}, {"unlisted"}});
    for (const char* listed :
         {"C:\\Sierra\\Half-Life\\valve\\halflife.wad;", ";;/home/x/halflife.wad",
          "gone.wad; ../../HALFLIFE", "D:halflife.wad"}) {
        EXPECT_EQ(wad_with("BRICK", listed), "/games/valve/HalfLife.WAD") << listed;
    }
    EXPECT_EQ(wad_with("brick", "E:\\work\\Wads\\Deep.wad"), "/games/mod/wads/deep.wad");
    EXPECT_EQ(wad_with("unlisted", "halflife.wad"), "/games/mod/aaa.wad");
    EXPECT_EQ(wad_with("absent", "halflife.wad"), "nothing");
}

TEST_F(Files, ADamagedArchiveCostsAWarningAndTheSearchGoesOn) {
    game.files["/games/mod/a.wad"] = wad_of({{"brick"}});
    overwrite(game.files["/games/mod/a.wad"], 8, 1 << 20);
    game.files["/games/mod/b.wad"] = wad_of({{"brick"}});
    EXPECT_EQ(wad_with("brick", "a.wad;b.wad"), "/games/mod/b.wad");
    EXPECT_THAT(game.warning_codes(), ElementsAre(Code::DamagedCompanion));
    EXPECT_THAT(game.warnings[0].message, testing::HasSubstr("/games/mod/a.wad"));
}

TEST_F(Files, AnArchiveCannotPromiseMoreThanItHas) {
    const auto read_with = [&](size_t offset, uint32_t value) {
        Buffer& wad = game.files["/a.wad"] = wad_of({{"whole"}, {"brick"}});
        overwrite(wad, offset == 0 ? wad.size() - 28 : offset, value);
        return File::open(game, "/a.wad")->read_archive(game.warnings);
    };
    EXPECT_THAT(read_with(4, 0xffffffff), FailsWith(Code::OverLimit, "entries"));
    EXPECT_THAT(read_with(4, 1000), FailsWith(Code::Truncated, "the directory"));
    EXPECT_EQ(read_with(0, 0xfffffff0).value().entries.size(), 1U);
    EXPECT_THAT(game.warnings.at(0).message, testing::HasSubstr("brick"));
}

}  // namespace
}  // namespace leafcast::test
