#include <glm/gtc/quaternion.hpp>

#include "compile/soundness.h"

namespace leafcast::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Not;

std::vector<std::string> textures_drawn(const PlainBsp& map, size_t model = 0) {
    std::vector<std::string> names;
    const Range faces = map.bsp.models[model].faces;
    for (uint32_t i = faces.first; i < faces.end(); ++i)
        names.push_back(map.bsp.textures[map.bsp.texinfos[map.bsp.faces[i].texinfo].texture].name);
    return names;
}

/// How deep a box at a point is in a block, by separating axes; below 0 if they are apart.
double depth_in(const Block& block, dvec3 point, const Box& mover) {
    std::vector<dvec3> axes;
    for (int i = 0; i < 3; ++i) {
        axes.insert(axes.end(), {glm::dmat3(1)[i], block.turn[i]});
        for (int j = 0; j < 3; ++j) axes.push_back(cross(glm::dmat3(1)[i], block.turn[j]));
    }
    double depth = 1e9;
    for (dvec3 axis : axes) {
        if (length(axis) < 1e-6) continue;
        axis = normalize(axis);
        const double reach = dot(abs(axis * block.turn), block.max - block.min) / 2 +
                             dot(abs(axis), dvec3(mover.size())) / 2;
        depth = std::min(depth, reach - std::abs(dot(axis, point + dvec3(mover.center()) -
                                                               (block.min + block.max) / 2.0)));
    }
    return depth;
}

/// Blocks at random, some turned and some on a grid, so that their sides share planes.
std::vector<Block> clutter(unsigned seed) {
    std::mt19937 random(seed);
    std::vector<Block> blocks;
    while (blocks.size() < 14) {
        const auto step = [&](unsigned count) {
            return 32.0 * static_cast<double>(random() % count);
        };
        const dvec3 corner = dvec3{step(16), step(16), step(16)} - 256.0;
        Block block{corner, corner + dvec3{step(5), step(5), step(5)} + 32.0};
        if (random() % 2 == 0)
            block.turn = mat3_cast(angleAxis(step(100), random_direction(random)));
        if (depth_in(block, {0, 0, 8}, {vec3(-70), vec3(70)}) < 0) blocks.push_back(block);
    }
    return blocks;
}

class Cluttered : public testing::TestWithParam<unsigned> {
protected:
    Cluttered() {
        source.game = GetParam() % 2 == 0 ? "Half-Life" : "Quake";
        const std::vector<Block> added = clutter(GetParam());
        source.blocks.insert(source.blocks.end(), added.begin(), added.begin() + 8);
        source.add("func_detail", "", {added.begin() + 8, added.end()});
        all.insert(all.end(), added.begin(), added.end());
    }

    TestSource source = TestSource::room();
    std::vector<Block> all = source.blocks;
};

TEST_P(Cluttered, EachHullHoldsWhatItsBoxWouldTouch) {
    const PlainBsp map = source.compiled();
    const Game game = map.bsp.game();
    std::mt19937 random(GetParam());
    for (const Hull hull : {Hull::Point, Hull::Standing, Hull::Large, Hull::Crouching}) {
        if (hull == Hull::Crouching && game == Game::Quake) continue;
        const auto depth_at = [&](dvec3 point) {
            double depth = -1e9;
            for (const Block& block : all)
                depth = std::max(depth, depth_in(block, point, box_of(hull, game)));
            return depth;
        };
        // A walk from the start, since pockets that it cannot reach are filled.
        dvec3 place(0, 0, 8);
        for (int step = 0; step < 500; ++step) {
            const dvec3 direction = random_direction(random);
            double way = 0;
            while (way < 200 && depth_at(place + direction * way) < -0.5)
                way += -depth_at(place + direction * way) * 0.9;
            const dvec3 beyond = place + direction * (way + 2);
            if (depth_at(beyond) > 0.05) {
                ASSERT_EQ(map.contents_at(beyond, hull), Contents::Solid);
            }
            ASSERT_EQ(map.contents_at(place + direction * way, hull), Contents::Empty);
            place += direction * way * 0.7;
        }
    }
}

TEST_P(Cluttered, ItsFacesCloseItWithNoTJunction) {
    const PlainBsp map = source.compiled();
    expect_no_holes(map, 1500);
    expect_faces_fit_the_games(map);
    std::map<std::pair<uint32_t, uint32_t>, int> balance;
    for (const BspFace& face : map.bsp.faces) {
        for (uint32_t i = 0; i < face.corners.count; ++i) {
            const uint32_t from = map.bsp.corners[face.corners.first + i];
            const uint32_t to = map.bsp.corners[face.corners.first + (i + 1) % face.corners.count];
            balance[std::minmax(from, to)] += from < to ? 1 : -1;
        }
    }
    EXPECT_THAT(balance, Each(testing::Pair(testing::_, 0)));
}

TEST_P(Cluttered, ItsPvsMissesNothing) {
    expect_pvs_misses_nothing(source.compiled(), 300);
    expect_pvs_misses_nothing(source.compiled({.quality = Quality::Draft}), 100);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Cluttered, testing::Range(1U, 7U));

TEST(CompiledShape, TheOutsideIsFilledAndWallsAreJoined) {
    TestSource source = TestSource::room();
    source.blocks[5].max.x = 0;  // the floor, in two halves
    source.add({{0, -272, -272}, {272, 272, -256}});
    const PlainBsp map = source.compiled();
    EXPECT_EQ(map.contents_at({300, 0, 0}), Contents::Solid);
    EXPECT_EQ(map.bsp.vis_leaves, 1U);
    EXPECT_LE(map.bsp.faces.size(), 6U * 9);
    expect_no_holes(map, 200);
}

TEST(CompiledShape, ANeighbourAHairOffTheGridMakesNoLightmapTooLarge) {
    const PlainBsp map =
        TestSource::room()
            .add("func_wall", "", {{{0, 0, 0}, {256, 64, 64}}, {{256.005, 16, 32}, {300, 32, 64}}})
            .compiled();
    expect_faces_fit_the_games(map);
}

TEST(CompiledShape, VisHidesWhatIsRoundTwoCorners) {
    TestSource source = TestSource::room();
    for (const double x : {-160, 32}) source.add({{x, -256, -256}, {x + 16, 200, 256}});
    for (const double x : {-64, 128}) source.add({{x, -200, -256}, {x + 16, 256, 256}});
    const PlainBsp map = source.compiled();
    EXPECT_FALSE(map.pvs_of(map.leaf_at({-200, 0, 0}))[map.leaf_at({90, 0, 0})]);
    expect_pvs_misses_nothing(map, 200);

    // As detail, the same walls hide nothing.
    const std::vector<Block> walls(source.blocks.begin() + 6, source.blocks.end());
    const PlainBsp open = TestSource::room().add("func_detail", "", walls).compiled();
    EXPECT_TRUE(open.pvs_of(open.leaf_at({-200, 0, 0}))[open.leaf_at({90, 0, 0})]);
}

TEST(CompiledShape, ALeakNamesItsEntityAndShowsTheWay) {
    TestSource source = TestSource::room();
    source.blocks[0].max.y = 250;
    std::vector<vec3> path;
    CompileOptions options{.on_leak = [&](std::span<const vec3> points) {
        path.assign(points.begin(), points.end());
    }};
    EXPECT_THAT(source.try_compile(options), FailsWith(Code::Leak, "info_player_start at 0 0 8"));
    ASSERT_GE(path.size(), 3U);
    EXPECT_LT(distance(path.front(), vec3(0, 0, 8)), 1);
    EXPECT_FALSE((Box{vec3(-272), vec3(272)}.contains(path.back())));

    options.allow_leaks = true;
    const PlainBsp map = source.compiled(options);
    for (size_t i = 1; i < path.size(); ++i) EXPECT_FALSE(map.ray(path[i - 1], path[i]).stop);

    // Detail seals nothing.
    source.add("func_detail", "", {{{256, 240, -272}, {272, 272, 272}}});
    EXPECT_THAT(source.try_compile(), FailsWith(Code::Leak, "leaks"));
}

TEST(CompiledShape, ToolTexturesDoTheirJobs) {
    const PlainBsp map = TestSource::room("SKY")
                             .add({{100, 100, -100}, {120, 120, -80}, "CLIP"})
                             .add({{-120, 100, -100}, {-100, 120, -80}, "NULL"})
                             .add({{-120, -120, 100}, {-100, -100, 120}, "cliphull2"})
                             .add({{-256, -256, 40}, {256, 256, 50}, "skip", glm::dmat3(1), "hint"})
                             .add({{-256, -256, -256}, {0, 256, -200}, "!water"})
                             .add({{100, -256, -256}, {256, 256, -200}, "!cur_90"})
                             .compiled();
    EXPECT_THAT(textures_drawn(map), Each(testing::AnyOf("wall", "sky", "!water", "!cur_90")));
    EXPECT_EQ(map.contents_at({110, 110, -90}), Contents::Empty);
    EXPECT_EQ(map.contents_at({110, 110, -90}, Hull::Crouching), Contents::Solid);
    EXPECT_EQ(map.contents_at({-110, 110, -90}), Contents::Solid);
    EXPECT_EQ(map.contents_at({-110, -110, 110}, Hull::Standing), Contents::Empty);
    EXPECT_EQ(map.contents_at({-110, -110, 110}, Hull::Large), Contents::Solid);
    EXPECT_EQ(map.contents_at({0, 0, 45}), Contents::Empty);
    EXPECT_NE(map.leaf_at({0, 0, 49}), map.leaf_at({0, 0, 51}));
    EXPECT_EQ(map.contents_at({0, 0, 260}), Contents::Sky);
    EXPECT_EQ(map.contents_at({-100, 0, -210}), Contents::Water);
    EXPECT_EQ(map.contents_at({-100, 0, -210}, Hull::Standing), Contents::Empty);
    const size_t current = ByteReader(Bytes(map.bytes).subspan(4 + 8 * 10), "").read<uint32_t>() +
                           size_t{28} * map.leaf_at({200, 0, -210});
    EXPECT_EQ(ByteReader(Bytes(map.bytes).subspan(current), "").read<int32_t>(), -10);
    // Water is seen from both sides.
    for (const double z : {-199, -201}) {
        const auto is_surface = [&](uint32_t face) {
            return map.face_holds(face, {-100, 0, -200}) && map.normal_of(face).z == z + 200;
        };
        EXPECT_TRUE(std::ranges::any_of(map.faces_in(map.leaf_at({-100, 0, z})), is_surface));
    }
}

TEST(CompiledShape, AnOriginBrushBecomesThePivotAndTexturesStayPut) {
    const Block door{{100, 0, 0}, {164, 8, 96}};
    const PlainBsp map =
        TestSource::room()
            .add("func_door_rotating", "", {door, {{92, -4, 2}, {108, 12, 18}, "origin"}})
            .compiled();
    EXPECT_EQ(map.bsp.entities[2].text("origin"), "100 4 10");
    EXPECT_EQ(map.bsp.entities[2].text("model"), "*1");
    EXPECT_THAT(map.bsp.models[1].stated_bounds.max, IsAt(vec3(64, 4, 86)));
    EXPECT_THAT(textures_drawn(map, 1), testing::AllOf(testing::SizeIs(6), Each("wall")));
    EXPECT_EQ(map.contents_at({70, 0, 0}, Hull::Standing, 1), Contents::Solid);
    EXPECT_EQ(map.contents_at({70, 0, 0}, Hull::Point, 1), Contents::Empty);
    for (uint32_t face = map.bsp.models[1].faces.first; face < map.bsp.faces.size(); ++face) {
        if (map.normal_of(face).z == 1) {
            EXPECT_EQ(map.bsp.texinfos[map.bsp.faces[face].texinfo].texels.at({0, 0, 86}),
                      vec2(100, 4));
        }
    }
}

TEST(CompiledShape, EachKindOfDetailIsWhatItSays) {
    TestSource source = TestSource::room();
    source.game = "Quake";
    source.add("func_detail_illusionary", "", {{{100, 0, -256}, {132, 32, -200}, "lamp"}})
        .add("func_detail_wall", "", {{{-132, 0, -256}, {-100, 32, -200}}})
        .add("func_detail_fence", "", {{{-256, -256, 250}, {256, 256, 256}, "{bars"}});
    const PlainBsp map = source.compiled();
    EXPECT_EQ(map.bsp.models.size(), 1U);
    EXPECT_THAT(textures_drawn(map), Contains("lamp"));
    EXPECT_EQ(map.contents_at({110, 10, -220}), Contents::Empty);
    EXPECT_EQ(map.contents_at({110, 10, -220}, Hull::Standing), Contents::Empty);
    EXPECT_EQ(map.contents_at({-110, 10, -220}), Contents::Solid);
    EXPECT_EQ(map.contents_at({0, 0, 253}), Contents::Solid);
    const auto is_roof = [&](uint32_t face) { return map.face_holds(face, {0, 0, 256}); };
    EXPECT_TRUE(std::ranges::any_of(map.faces_seen_from(map.leaf_at({0, 0, 0})), is_roof));
}

TEST(CompiledShape, LayersAndGroupsJoinTheWorldUnlessLeftOut) {
    const PlainBsp map =
        TestSource::room()
            .add("func_group", "_tb_type _tb_layer _tb_id 1", {{{100, 0, 0}, {120, 20, 20}}})
            .add("func_group", "_tb_type _tb_layer _tb_id 2 _tb_layer_omit_from_export 1",
                 {{{-120, 0, 0}, {-100, 20, 20}}})
            .add("func_group", "_tb_type _tb_group _tb_id 3 _tb_layer 2",
                 {{{0, 100, 0}, {20, 120, 20}}})
            .add("info_null", "origin 900,0,0 _tb_group 3")
            .add("info_target", "origin 9,0,0 _tb_layer 1")
            .compiled();
    EXPECT_EQ(map.contents_at({110, 10, 10}), Contents::Solid);
    EXPECT_EQ(map.contents_at({-110, 10, 10}), Contents::Empty);
    EXPECT_EQ(map.contents_at({10, 110, 10}), Contents::Empty);
    ASSERT_EQ(map.bsp.entities.size(), 3U);
    EXPECT_THAT(map.bsp.entities[2].keys, Not(Contains(testing::Key("_tb_layer"))));
}

TEST(CompiledShape, APlayerCanStandUpBeyondACrawlway) {
    const PlainBsp map = TestSource::room().add({{64, -256, -210}, {128, 256, 256}}).compiled();
    EXPECT_EQ(map.contents_at({96, 0, -236}, Hull::Crouching), Contents::Empty);
    EXPECT_EQ(map.contents_at({96, 0, -219}, Hull::Standing), Contents::Solid);
    EXPECT_EQ(map.contents_at({200, 0, 0}, Hull::Standing), Contents::Empty);
}

TEST(CompiledShape, ABadBrushGivesItsLine) {
    TestSource source =
        TestSource::room().add({{0, 0, 0}, {10, 10, -10}}).add({{0, 0, 0}, {10, 10, 0}});
    source.entities +=
        "{\n\"classname\" \"func_group\"\n" +
        Block{dvec3(32), dvec3(40)}.text().insert(2, "(0 0 0) (1 1 1) (2 2 2) wall 0 0 0 1 1\n") +
        "}\n";
    Warnings warnings;
    const PlainBsp map(source.try_compile({.quality = Quality::Draft}, &warnings).value().bsp);
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_THAT(warnings[0].message,
                testing::MatchesRegex("line 53: the brush has no volume.*also at line 61"));
    EXPECT_THAT(warnings[1].message, testing::HasSubstr("in one line, so that side is left out"));

    std::string open = Block{dvec3(0), dvec3(8)}.text();
    open.erase(2, open.find('\n', 2) - 1);
    source = {.entities = "{\n" + open + "}\n"};
    EXPECT_THAT(source.try_compile(),
                FailsWith(Code::BadBrush, "line 7: the brush's sides do not close it"));
}

TEST(CompiledShape, ATinyTextureScaleIsRefusedByItsLine) {
    for (const char* scale : {"0.01 0.01", "1e-5 1"}) {
        TestSource source = TestSource::room();
        std::string text = source.text();
        source.files["maps/test.map"] = text.replace(text.find("1 1\n"), 3, scale);
        EXPECT_THAT(source.try_compile(), FailsWith(Code::OverLimit, "line 5: at a scale of"));
    }
}

TEST(CompiledShape, LikelyMistakesAreToldOf) {
    const auto warning_of = [](const TestSource& source) {
        Warnings warnings;
        EXPECT_TRUE(source.try_compile({.quality = Quality::Draft}, &warnings));
        return warnings.empty() ? "" : warnings[0].message;
    };
    const Block pivot{dvec3(100), dvec3(116), "origin"};
    using testing::HasSubstr;
    EXPECT_EQ(warning_of(TestSource::room()), "");
    EXPECT_THAT(warning_of(TestSource::room().add(pivot)), HasSubstr("origin brush is left out"));
    EXPECT_THAT(warning_of(TestSource::room().add("func_door", "", {pivot})),
                HasSubstr("no brush that gives it a shape"));

    EXPECT_THAT(warning_of(TestSource::room().add("light", "origin 264,0,0")),
                HasSubstr("all black"));
    EXPECT_THAT(warning_of(TestSource::room().add("light_environment", "origin 9,0,0")),
                HasSubstr("no face is of sky"));
    EXPECT_THAT(warning_of({.blocks = TestSource::room().blocks}), HasSubstr("not filled"));
    EXPECT_THAT(TestSource().try_compile(), FailsWith(Code::BadMapText, "no brushes"));
}

TEST(CompiledShape, AnEntityMayUseAnothersModel) {
    const PlainBsp map =
        TestSource::room()
            .add("func_wall", "zhlt_usemodel crate", {{dvec3(100), dvec3(116), "origin"}})
            .add("func_wall", "targetname crate", {{dvec3(-99), dvec3(-50)}})
            .compiled();
    EXPECT_EQ(map.bsp.models.size(), 2U);
    EXPECT_EQ(map.bsp.entities[3].text("model"), "*1") << "after the one that loads it";
    EXPECT_EQ(map.bsp.entities[3].text("origin"), "108 108 108");

    TestSource sprites = TestSource::room()
                             .add("env_sprite", "targetname first model a.spr")
                             .add("env_sprite", "zhlt_usemodel first")
                             .add("env_sprite", "zhlt_usemodel NULL model b.spr");
    EXPECT_EQ(sprites.compiled().bsp.entities[3].text("model"), "a.spr");
    EXPECT_EQ(sprites.compiled().bsp.entities[4].text("model"), "");
    EXPECT_THAT(sprites.add("env_sprite", "zhlt_usemodel none").try_compile(),
                FailsWith(Code::BadMapText, "it uses the model of none"));
}

TEST(CompiledShape, VhltsOtherToolsAreNotWalls) {
    const PlainBsp map =
        TestSource::room()
            .add({dvec3(100), dvec3(120), "SPLITFACE"})
            .add({dvec3(-120), dvec3(-100), "CLIPBEVELBRUSH"})
            .add({{100, -120, 0}, {120, -100, 20}, "BEVELHINT"})
            .add("func_button", "",
                 {{dvec3(200), dvec3(208)}, {dvec3(190), dvec3(220), "BOUNDINGBOX"}})
            .compiled();
    EXPECT_THAT(textures_drawn(map), Each("wall"));
    EXPECT_EQ(map.contents_at(dvec3(110), Hull::Standing), Contents::Empty);
    EXPECT_EQ(map.contents_at(dvec3(-110)), Contents::Empty);
    EXPECT_EQ(map.contents_at(dvec3(-110), Hull::Standing), Contents::Solid);
    EXPECT_EQ(map.contents_at({-95, -110, -110}, Hull::Standing), Contents::Empty)
        << "bevels are not moved out";
    EXPECT_EQ(map.contents_at({110, -110, 10}), Contents::Solid);

    EXPECT_EQ(map.bsp.models[1].bounds.max, vec3(220));
    EXPECT_EQ(map.bsp.entities[2].text("zhlt_minsmaxs"), "190 190 190 220 220 220");
}

TEST(CompiledShape, WhatIsNotFollowedIsToldOfOnce) {
    TestSource source = TestSource::room();
    for (const char* level : {"0", "1", "2"})
        source.add("func_wall", std::string("_lmscale ") + level, {{dvec3(100), dvec3(116)}});
    Warnings warnings;
    ASSERT_TRUE(source.try_compile({.quality = Quality::Draft}, &warnings));
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_THAT(warnings[0].message,
                testing::MatchesRegex("line [0-9]+: .* _lmscale; also at line [0-9]+"));
}

TEST(CompiledShape, AFormatsLimitGivesTheCountAndQuakeMovesUp) {
    TestSource source{.game = "Quake"};
    source.add({{40000, 0, 0}, {40064, 64, 64}});
    EXPECT_THAT(
        source.try_compile({.format = BspFormat::Bsp29}),
        FailsWith(Code::OverLimit, "40064 units from the origin: the limit of BSP29 is 32767"));
    const PlainBsp map = source.compiled();
    EXPECT_EQ(map.bsp.format, BspFormat::Bsp2);
    EXPECT_EQ(map.contents_at({40070, 9, 9}, Hull::Standing), Contents::Solid);
    EXPECT_EQ(map.bsp.faces.size(), 6U);
}

TEST(CompiledShape, TexturesAreEmbeddedWithAllTheirFramesUnlessAskedNotTo) {
    const TestSource source = TestSource::room("+0blink");
    const PlainBsp map = source.compiled();
    EXPECT_THAT(map.bsp.textures, ElementsAre(testing::Field(&Miptex::name, "wall"),
                                              testing::Field(&Miptex::name, "+0blink"),
                                              testing::Field(&Miptex::name, "+1blink")));
    EXPECT_THAT(map.bsp.textures, Each(testing::Field(&Miptex::palette, testing::SizeIs(768))));
    EXPECT_FALSE(map.bsp.entities[0].has("wad"));

    const PlainBsp bare = source.compiled({.embed_textures = false});
    EXPECT_TRUE(bare.bsp.textures[0].indices.empty());
    EXPECT_EQ(bare.bsp.textures[0].width, map.bsp.textures[0].width);
    EXPECT_EQ(bare.bsp.entities[0].text("wad"), "test.wad");

    Warnings warnings;
    const PlainBsp lacking(TestSource::room("nowhere").try_compile({}, &warnings)->bsp);
    EXPECT_EQ(lacking.bsp.textures[1].name, "nowhere");
    EXPECT_GT(lacking.bsp.textures[1].width, 0U);
    EXPECT_THAT(warnings, ElementsAre(testing::Field(&Diagnostic::code, Code::MissingTexture)));
}

TEST(CompiledShape, AFrameThatIsInNoWadBringsThoseBeforeIt) {
    const PlainBsp map = TestSource::room()
                             .add({dvec3(100), dvec3(116), "+2absent"})
                             .add({dvec3(-116), dvec3(-100), "+Bother"})
                             .compiled();
    std::vector<std::string> names;
    for (const Miptex& texture : map.bsp.textures) names.push_back(texture.name);
    EXPECT_THAT(names, testing::UnorderedElementsAre("wall", "+0absent", "+1absent", "+2absent",
                                                     "+aother", "+Bother"));
}

TEST(CompiledShape, ATexturesFolderDoesNotHideWhichGameItsWadIsOf) {
    TestSource source{.game = "Quake"};
    source.add({dvec3(0), dvec3(64), "base/wall"});
    const std::string text = source.text();
    source.files["maps/test.map"] =
        text.substr(text.find('{'));  // without the comment that names the game
    EXPECT_EQ(source.compiled().bsp.game(), Game::Quake);
}

TEST(CompiledAgain, ThreadsDoNotChangeIt) {
    TestSource source = TestSource::room("sky");
    for (const Block& block : clutter(9)) source.add(block);
    source.add("light", "origin 0,0,50 _light 200")
        .add("light_environment", "origin 0,0,9 pitch -60 _light 90");
    const Buffer alone = source.try_compile({.quality = Quality::Normal, .threads = 1})->bsp;
    EXPECT_TRUE(alone == source.try_compile({.threads = 2})->bsp);
}

TEST_F(Corpus, EverySourceCompilesSoundlyOrLeaks) {
    size_t compiled = 0;
    for (const Path& source : sources_in(corpus)) {
        SCOPED_TRACE(source);
        Result<CompiledMap> made =
            compile_on_disk(source, {.quality = Quality::Draft, .bounces = 0});
        if (!made && made.error().code == Code::Leak) continue;  // the Peer tests judge those
        ASSERT_TRUE(made) << made.error().message;
        const PlainBsp map(std::move(made->bsp));
        EXPECT_TRUE(map.warnings.empty());
        expect_faces_fit_the_games(map);
        ++compiled;
    }
    EXPECT_GT(compiled, 0U);
}

}  // namespace
}  // namespace leafcast::test
