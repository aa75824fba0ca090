#include "leafcast/files/wad_set.h"
#include "support/game.h"

namespace leafcast::test {
namespace {

using testing::ElementsAre;

class Files : public testing::Test {
protected:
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
    const std::vector<const char*> order{"/games/mod/a", "/games/mod_downloads/a", "/elsewhere/a",
                                         "/games/Valve/a", "/games/mod/Maps/a"};
    for (const char* path : order) add({path});
    for (const char* path : order) {
        EXPECT_EQ(text_of(open("/games/mod/Maps/test.bsp", {"/elsewhere"}).find("a")), path);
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
