#include "leafcast/formats/fgd.h"
#include "leafcast/formats/quake_model.h"
#include "leafcast/formats/sprite.h"
#include "support/test_figures.h"

namespace leafcast::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Of a studio header's counts. Each has its table's offset after it.
constexpr size_t kBones = 140;
constexpr size_t kSequences = 164;
constexpr size_t kGroups = 172;
constexpr size_t kSkinTable = 180;

size_t table_at(const Buffer& model, size_t count_field) {
    return ByteReader(Bytes(model).subspan(count_field + 4), "").read<uint32_t>();
}

/// The sample's model, as three files.
MemoryGame game_with_split_model() {
    MemoryGame game;
    Buffer& main = game.files["/mod/models/flag.mdl"] = pennant();
    overwrite(game.files["/mod/models/FLAGt.mdl"] = pennant(), kBones, 0);
    overwrite(game.files["/mod/models/flag01.mdl"] = pennant(), 3, 'Q');
    overwrite(main, kSkinTable, 0);
    overwrite(main, kGroups, 2);
    overwrite(main, table_at(main, kSequences) + 156, 1);
    return game;
}

TEST(Studio, CompanionsGiveWhatTheMainFileWouldHaveHeld) {
    MemoryGame game = game_with_split_model();
    game.files["/mod/models/whole.mdl"] = pennant();
    const Scene whole = game.scene("/mod/models/whole.mdl");
    const Scene split = game.scene("/mod/models/flag.mdl");
    EXPECT_THAT(game.warnings, IsEmpty());
    EXPECT_EQ(split.textures.at(1).texels, whole.textures.at(1).texels);
    EXPECT_EQ(split.figures.at(0).tables.motion, whole.figures.at(0).tables.motion);
    EXPECT_TRUE(split.figures[0].tables.skins.at(1).chrome);
}

TEST(Studio, ALostCompanionCostsOnlyWhatItHeld) {
    MemoryGame game = game_with_split_model();
    game.files.erase("/mod/models/flag01.mdl");
    Scene scene = game.scene("/mod/models/flag.mdl");
    ASSERT_THAT(game.warning_codes(), ElementsAre(Code::MissingCompanion));
    EXPECT_THAT(game.warnings[0].message, AllOf(HasSubstr("flag01.mdl"), HasSubstr("wave")));
    EXPECT_EQ(scene.figures.at(0).tables.sequences.at(0).first, kNone);
    EXPECT_FALSE(scene.textures.at(0).missing);

    game = game_with_split_model();
    game.files["/mod/models/FLAGt.mdl"].resize(300);
    scene = game.scene("/mod/models/flag.mdl");
    ASSERT_THAT(game.warning_codes(), ElementsAre(Code::MissingCompanion));
    EXPECT_THAT(game.warnings[0].message, AllOf(HasSubstr("flagT.mdl"), HasSubstr("cut short")));
    EXPECT_TRUE(scene.textures.at(0).missing);
    EXPECT_FALSE(scene.figures.at(0).tables.motion.empty());
}

TEST(Studio, OpeningACompanionNamesTheMainFile) {
    MemoryGame game = game_with_split_model();
    EXPECT_THAT(game.try_scene("/mod/models/flag01.mdl"),
                FailsWith(Code::OnlyACompanion, "open flag.mdl"));
    EXPECT_THAT(game.try_scene("/mod/models/FLAGt.mdl"),
                FailsWith(Code::OnlyACompanion, "open FLAG.mdl"));
}

TEST(Studio, DamageGetsAMessageThatNamesIt) {
    const Buffer whole = pennant();
    const auto open_with = [&](size_t offset, uint32_t value) {
        MemoryGame game;
        overwrite(game.files["/a.mdl"] = whole, offset, value);
        return game.try_scene("/a.mdl");
    };
    const size_t sequence = table_at(whole, kSequences);
    EXPECT_THAT(open_with(4, 48), FailsWith(Code::UnsupportedVersion, "Source"));
    EXPECT_THAT(open_with(kBones, 1 << 30), FailsWith(Code::OverLimit, "bones"));
    EXPECT_THAT(open_with(kBones, 2), FailsWith(Code::BadIndex, "refers to bone 2"));
    EXPECT_THAT(open_with(kSequences + 4, 1 << 20), FailsWith(Code::Truncated, "sequences"));
    EXPECT_THAT(open_with(table_at(whole, kBones) + 32, 0), FailsWith(Code::BadTree, "bone 0"));
    EXPECT_THAT(open_with(table_at(whole, kSkinTable) + 68, 1 << 20),
                FailsWith(Code::OverLimit, "texels a side"));
    EXPECT_THAT(open_with(sequence + 156, 7), FailsWith(Code::BadIndex, "sequence group 7"));
    EXPECT_FALSE(open_with(sequence + 56, 9000));  // more frames than its tracks hold
    EXPECT_TRUE(open_with(72, 5));                 // the header's own length does not count
}

TEST(Studio, ASmallFileCannotUseItsBytesWithoutEnd) {
    Buffer model = pennant();
    const auto texture = model.begin() + static_cast<ptrdiff_t>(table_at(model, kSkinTable));
    const Buffer record(texture, texture + 80);
    overwrite(model, kSkinTable, 500);
    overwrite(model, kSkinTable + 4, size_of(model));
    for (int i = 0; i < 500; ++i) model.insert(model.end(), record.begin(), record.end());
    MemoryGame game;
    game.files["/a.mdl"] = model;
    EXPECT_THAT(game.try_scene("/a.mdl"),
                FailsWith(Code::OverLimit, "textures use the same bytes"));
}

TEST(QuakeModel, FramesOfOneNameAndGroupsAreSequences) {
    const FigureFile model = read_quake_model(quake_square()).value();
    EXPECT_THAT(model.names.sequences, ElementsAre("stand", "burn"));
    EXPECT_EQ(model.tables.sequences.at(1).frames_per_second, 2);
    EXPECT_THAT(model.frame_poses, ElementsAre(0, 1, 2));
    EXPECT_THAT(model.tables.poses.at(0).normal, ElementsAre(-127, 0, 0));
}

TEST(Figures, EveryShorterCopyIsRefused) {
    const Buffer model = quake_square();
    const Buffer sprite = TestSprite{.frames = {{1}, {2, 3}}}.bytes();
    for (size_t size = 4; size < model.size(); ++size) {
        EXPECT_THAT(read_quake_model(Bytes(model).first(size)),
                    FailsWith(Code::Truncated, "cut short"));
    }
    for (size_t size = 4; size < sprite.size(); size += 7) {
        EXPECT_THAT(read_sprite(Bytes(sprite).first(size)),
                    FailsWith(Code::Truncated, "cut short"));
    }
    EXPECT_THAT(read_sprite(TestSprite{.version = 32}.bytes()),
                FailsWith(Code::UnsupportedVersion, "32"));
    EXPECT_THAT(read_sprite(TestSprite{.facing = 9}.bytes()),
                FailsWith(Code::BadValue, "orientation 9"));
}

TEST(Fgd, GivesEachClassItsModelAndDefaults) {
    const std::string text = R"(// @PointClass studio("not.mdl") = commented []
@BaseClass = Dressed [ skin(integer) : "Skin" : 2  health(integer) : "Health" : 5 ]
@PointClass base(Angles, Dressed) size(-16 -16 0, 16 16 72) studio("models/Elf.mdl") = Monster_Elf : "An @ elf" [
    body(choices) : "Body" : 1 = [ 0 : "Bare" 1 : "Hat" ]
    sequence(integer) : "No default"
]
@PointClass iconsprite("sprites/bulb.spr") = lamp : "An icon only, and a stray "quote []
@PointClass studio() = prop [ model(studio) : "Model" : "models/crate.mdl" ]
@PointClass model({{ (spawnflags & 1) == 1 -> { "path": ":big.mdl", "skin": 4 }, { "path": ":progs/g.mdl", "frame": 3, "scale": 0.5 } }}) = gun []
@PointClass studio("cut)";
    for (const char* line_end : {"\n", "\r\n", "\r"}) {
        ClassDefaults classes;
        read_fgd(joined(split(text, "\n"), line_end), classes);
        using testing::Pair;
        EXPECT_THAT(classes["monster_elf"].keys,
                    testing::UnorderedElementsAre(Pair("model", "models/Elf.mdl"),
                                                  Pair("skin", "2"), Pair("body", "1")));
        EXPECT_THAT(classes["lamp"].keys, IsEmpty());
        EXPECT_THAT(classes["prop"].keys, ElementsAre(Pair("model", "models/crate.mdl")));
        EXPECT_THAT(classes["gun"].keys, ElementsAre(Pair("model", "progs/g.mdl"),
                                                     Pair("frame", "3"), Pair("scale", "0.5")));
        EXPECT_FALSE(classes.contains("commented"));
    }
}

}  // namespace
}  // namespace leafcast::test
