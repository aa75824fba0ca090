#include "leafcast/cook/cook.h"
#include "leafcast/formats/quake_model.h"
#include "leafcast/formats/sprite.h"
#include "leafcast/leaf/leaf_file.h"
#include "support/test_models.h"

namespace leafcast::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The offsets of counts in a studio header. Each count is followed by its table's offset.
constexpr size_t kBones = 140;
constexpr size_t kSequences = 164;
constexpr size_t kGroups = 172;
constexpr size_t kSkinTable = 180;
constexpr size_t kBodyParts = 204;

size_t table_at(const Buffer& model, size_t count_field) {
    return ByteReader(Bytes(model).subspan(count_field + 4), "").read<uint32_t>();
}

/// The offset of the first shape of the first body part.
size_t first_shape_in(const Buffer& model) {
    return table_at(model, table_at(model, kBodyParts) + 68);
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
    EXPECT_EQ(split.models.at(0).tables.motion, whole.models.at(0).tables.motion);
    EXPECT_TRUE(split.models[0].tables.skins.at(1).chrome);
}

TEST(Studio, ALostCompanionCostsOnlyWhatItHeld) {
    MemoryGame game = game_with_split_model();
    game.files.erase("/mod/models/flag01.mdl");
    Scene scene = game.scene("/mod/models/flag.mdl");
    ASSERT_THAT(game.warning_codes(), ElementsAre(Code::MissingCompanion));
    EXPECT_THAT(game.warnings[0].message, AllOf(HasSubstr("flag01.mdl"), HasSubstr("wave")));
    EXPECT_EQ(scene.models.at(0).tables.sequences.at(0).first, kNone);
    EXPECT_FALSE(scene.textures.at(0).missing);

    game = game_with_split_model();
    game.files["/mod/models/FLAGt.mdl"].resize(300);
    scene = game.scene("/mod/models/flag.mdl");
    ASSERT_THAT(game.warning_codes(), ElementsAre(Code::MissingCompanion));
    EXPECT_THAT(game.warnings[0].message, AllOf(HasSubstr("flagT.mdl"), HasSubstr("cut short")));
    EXPECT_TRUE(scene.textures.at(0).missing);
    EXPECT_FALSE(scene.models.at(0).tables.motion.empty());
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
    EXPECT_THAT(open_with(4, 48), FailsWith(Code::UnsupportedVersion, "Source"));
    EXPECT_THAT(open_with(kBones, 1 << 30), FailsWith(Code::OverLimit, "bones"));
    EXPECT_THAT(open_with(kBones, 2), FailsWith(Code::BadIndex, "refers to bone 2"));
    EXPECT_THAT(open_with(kSequences + 4, 1 << 20), FailsWith(Code::Truncated, "sequences"));
    EXPECT_THAT(open_with(table_at(whole, kBones) + 32, 0), FailsWith(Code::BadTree, "bone 0"));
    EXPECT_THAT(open_with(table_at(whole, kSkinTable) + 68, 1 << 20),
                FailsWith(Code::OverLimit, "texels a side"));

    EXPECT_TRUE(open_with(72, 5));  // the header's own length does not count
}

TEST(Studio, JunkThatDrawingDoesNotNeedCostsAtMostAWarning) {
    const Buffer whole = pennant();
    const size_t sequence = table_at(whole, kSequences);
    const size_t shape = first_shape_in(whole);
    const size_t mesh = table_at(whole, shape + 72);
    const std::tuple<size_t, uint32_t, const char*> junk[] = {
        {sequence + 72, 131880, ""},  // the bone of a sequence that holds no axis
        {sequence + 156, 7, "sequence group 7"},
        {sequence + 56, 9000, "an animation"},
        {sequence + 48, 1 << 30, "events"},
        {148, 1 << 30, "controllers"},
        {156, 1 << 20, "hit boxes"},
        {212, 200, "attachment"},
        {mesh + 8, 11, "skin 11"},
        {table_at(whole, kSkinTable) + 76, 1 << 30, "a texture"}};
    MemoryGame game;
    game.files["/a.mdl"] = whole;
    const size_t corners = game.scene("/a.mdl").models[0].tables.corners.size();
    for (const auto& [offset, value, words] : junk) {
        overwrite(game.files["/a.mdl"] = whole, offset, value);
        const Scene scene = game.scene("/a.mdl");
        EXPECT_EQ(scene.models[0].tables.corners.size(), corners) << words;
        ASSERT_EQ(game.warnings.size(), *words ? 1U : 0U) << words;
        EXPECT_THAT(*words ? game.warnings[0].message : "", HasSubstr(words));
        EXPECT_TRUE(read_leaf(write_leaf(cook(scene)))) << words;
    }
}

TEST(Studio, AModelWithNoBonesIsEmpty) {
    MemoryGame game;
    overwrite(game.files["/null.mdl"] = pennant(), kBones, 0);
    const Scene scene = game.scene("/null.mdl");
    EXPECT_THAT(scene.models.at(0).tables.corners, IsEmpty());
    EXPECT_TRUE(read_leaf(write_leaf(cook(scene))));
}

TEST(Studio, XashsHalfFloatsAreRepeatsOfTheSkin) {
    Buffer model = pennant();
    const size_t shape = first_shape_in(model);
    const size_t commands = table_at(model, table_at(model, shape + 72));
    overwrite(model, commands + 2 + 4, std::array<uint16_t, 2>{0x3800, 0x3400});  // 0.5 and 0.25
    for (size_t skin = 0; skin < 2; ++skin)
        overwrite(model, table_at(model, kSkinTable) + 80 * skin + 64, 1U << 31);
    MemoryGame game;
    game.files["/a.mdl"] = model;
    const Scene scene = game.scene("/a.mdl");
    const ModelTables<Vector>& tables = scene.models[0].tables;
    const SceneTexture& skin =
        scene.textures[scene.materials[tables.skin_of(tables.meshes[0], 0).material].texture];
    EXPECT_EQ(tables.corners[0].s, skin.width / 2);
    EXPECT_EQ(tables.corners[0].t, skin.height / 4);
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
    Warnings warnings;
    const ModelFile model = read_quake_model(quake_square(), warnings).value();
    EXPECT_THAT(model.names.sequences, ElementsAre("stand", "burn"));
    EXPECT_EQ(model.tables.sequences.at(1).frames_per_second, 2);
    EXPECT_THAT(model.frame_poses, ElementsAre(0, 1, 2));
    EXPECT_THAT(model.tables.poses.at(0).normal, ElementsAre(-127, 0, 0));
}

TEST(Models, ShorterCopiesAreRefused) {
    Warnings warnings;
    const Buffer model = quake_square();
    const Buffer sprite = TestSprite{.frames = {{1}, {2, 3}}}.bytes();
    for (size_t size = 4; size < model.size(); ++size) {
        EXPECT_THAT(read_quake_model(Bytes(model).first(size), warnings),
                    FailsWith(Code::Truncated, "cut short"));
    }
    for (size_t size = 4; size < sprite.size(); size += 7) {
        EXPECT_THAT(read_sprite(Bytes(sprite).first(size), warnings),
                    FailsWith(Code::Truncated, "cut short"));
    }
    EXPECT_THAT(read_sprite(TestSprite{.version = 3}.bytes(), warnings),
                FailsWith(Code::UnsupportedVersion, "version 3"));
    EXPECT_THAT(warnings, IsEmpty());
}

TEST(Models, ASpriteOpensWithWhatTheGamesPassOver) {
    Warnings warnings;
    EXPECT_EQ(read_sprite(TestSprite{.facing = 9, .format = 7}.bytes(), warnings)
                  .value()
                  .tables.settings.facing,
              SpriteFacing::Parallel);
    Buffer sprite = TestSprite{.frames = {{1}, {2}}}.bytes();
    overwrite(sprite, 28, 5);
    EXPECT_EQ(read_sprite(sprite, warnings).value().images.size(), 2U);
    EXPECT_THAT(warnings.at(0).message, HasSubstr("2 of its 5 frames"));

    Writer colour;
    colour.name("IDSP", 4).put(32, 2, 1.0F, 1, 1, 1, 0.0F, 0).put(0, 0, 0, 1, 1, kClay);
    EXPECT_EQ(read_sprite(colour.bytes, warnings).value().images.at(0).true_color.at(0, 0), kClay);
}

TEST(QuakeModel, ALastFrameThatIsCutShortShowsNothing) {
    Writer model;
    model.name("IDPO", 4).put(6, vec3(1), vec3(0), 0.0F, vec3(0), 1, 4, 1, 3, 1, 1, 0, 0, 0.0F);
    model.put(0, 0)
        .put(std::array<int, 9>{})
        .put(1, 0, 1, 2)
        .put(0)
        .name("", 8)
        .name("null", 16)
        .put(0x01020304);
    Warnings warnings;
    EXPECT_THAT(read_quake_model(model.bytes, warnings).value().tables.poses.at(0).position,
                ElementsAre(0, 0, 0));
    EXPECT_THAT(warnings.at(0).message, HasSubstr("cut short"));
}

}  // namespace
}  // namespace leafcast::test
