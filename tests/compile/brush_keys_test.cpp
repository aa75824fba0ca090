// The keys and tools of other compilers that change a map's shape.
#include <glm/gtc/quaternion.hpp>

#include "compile/soundness.h"

namespace leafcast::test {
namespace {

const Block kCrateOnTheFloor{{100, 100, -256}, {140, 140, -216}, "lamp"};

/// The names of the textures on the faces that hold a point.
std::vector<std::string> textures_at(const PlainBsp& map, dvec3 point) {
    std::vector<std::string> names;
    for (uint32_t face = 0; face < map.bsp.faces.size(); ++face) {
        if (map.face_holds(face, point))
            names.push_back(
                map.bsp.textures[map.bsp.texinfos[map.bsp.faces[face].texinfo].texture].name);
    }
    return names;
}

TEST(BrushKeys, DetailCutsOnlyItsOwnLevelAndHigherUnlessItChopsDown) {
    const auto is_floor_under = [](const std::string& words) {
        return !textures_at(
                    TestSource::room().add("func_detail", words, {kCrateOnTheFloor}).compiled(),
                    {120, 120, -256})
                    .empty();
    };
    EXPECT_TRUE(is_floor_under("zhlt_detaillevel 1"));
    EXPECT_FALSE(is_floor_under("zhlt_detaillevel 1 zhlt_chopdown 1"));
    EXPECT_TRUE(is_floor_under("zhlt_detaillevel 2 zhlt_chopdown 1"));
    EXPECT_FALSE(is_floor_under("")) << "Quake's detail cuts";
}

TEST(BrushKeys, OfTwoSidesInOnePlaceTheLowerLevelOrTheHigherPriorityShows) {
    const auto top_with = [](const std::string& first, const std::string& second) {
        return textures_at(TestSource::room()
                               .add("func_detail", first, {kCrateOnTheFloor})
                               .add("func_detail", second, {{{90, 90, -230}, {130, 130, -216}}})
                               .compiled(),
                           {111, 113, -216});
    };
    using testing::ElementsAre;
    EXPECT_THAT(top_with("zhlt_detaillevel 1", "zhlt_detaillevel 1"), ElementsAre("wall"));
    EXPECT_THAT(top_with("zhlt_detaillevel 1", "zhlt_detaillevel 2"), ElementsAre("lamp"));
    EXPECT_THAT(top_with("zhlt_detaillevel 1 zhlt_coplanarpriority 1", "zhlt_detaillevel 1"),
                ElementsAre("lamp"));
}

TEST(BrushKeys, SidesOfSkipClipAndWaterSayWhatFillsABrush) {
    const auto with_top = [](const std::string& top) {
        return Block{dvec3(100), dvec3(140), "lamp", glm::dmat3(1), top};
    };
    for (const std::string top : {"skip", "clip"}) {
        const PlainBsp map = TestSource::room().add(with_top(top)).compiled();
        EXPECT_EQ(map.contents_at(dvec3(120)), Contents::Empty) << top;
        EXPECT_EQ(map.contents_at(dvec3(120), Hull::Standing),
                  top == "clip" ? Contents::Solid : Contents::Empty);
        EXPECT_EQ(textures_at(map, {100, 120, 120}).size(), 1U) << top;
    }
    EXPECT_EQ(TestSource::room()
                  .add({dvec3(100), dvec3(140), "sky", glm::dmat3(1), "wall"})
                  .compiled()
                  .contents_at(dvec3(120)),
              Contents::Solid);
    EXPECT_EQ(
        textures_at(
            TestSource::room().add("func_illusionary", "", {with_top("contentwater")}).compiled(),
            {100, 120, 120})
            .size(),
        2U)
        << "for both its sides";
}

TEST(BrushKeys, AHiddenFaceIsThereToGiveLightButNoLeafListsIt) {
    const PlainBsp map = TestSource::room()
                             .add({dvec3(100), dvec3(140), "lamp_HIDDEN"})
                             .add("info_texlights", "lamp_HIDDEN 500")
                             .compiled();
    EXPECT_EQ(std::set(map.bsp.leaf_faces.begin(), map.bsp.leaf_faces.end()).size(),
              map.bsp.faces.size() - 6);
    EXPECT_GT(map.bsp.light[map.bsp.faces[map.bsp.leaf_faces[0]].light_offset], 0);
}

TEST(BrushKeys, AClipTypeMovesASlopeOutByItsOwnRule) {
    const double slope = glm::radians(30.0);
    const Block ramp{
        {-100, -100, -120}, {100, 100, -100}, "wall", mat3_cast(angleAxis(slope, dvec3(0, 1, 0)))};
    const auto standing_height = [&](ClipType type) {
        const PlainBsp map = TestSource::room().add(ramp).compiled({.clip_type = type});
        double z = 0;
        while (map.contents_at({0, 0, z}, Hull::Standing) == Contents::Empty) z -= 0.05;
        return z - (-110 + 10 / std::cos(slope));
    };
    EXPECT_NEAR(standing_height(ClipType::Simple), 36 + 16 * std::tan(slope), 0.1);
    EXPECT_NEAR(standing_height(ClipType::Precise), 36, 0.1);
    EXPECT_NEAR(standing_height(ClipType::Legacy), (36 * 0.75 + 16 * 0.25) / std::cos(slope), 0.1);
}

TEST(BrushKeys, AHullShapeTakesThePlaceOfABox) {
    const TestSource source =
        TestSource::room().add("func_group", "zhlt_hull1 thin", {{dvec3(100), dvec3(140)}});
    const PlainBsp map = TestSource(source)
                             .add("info_hullshape", "targetname thin",
                                  {{{-4, -4, -36}, {8, 4, 36}}, {dvec3(-1), dvec3(1), "origin"}})
                             .compiled();
    for (const auto& [x, contents] : {std::pair(91.5, Contents::Empty),
                                      {92.5, Contents::Solid},
                                      {143.5, Contents::Solid},
                                      {144.5, Contents::Empty}})
        EXPECT_EQ(map.contents_at({x, 120, 120}, Hull::Standing), contents) << x;
    EXPECT_EQ(map.bsp.models.size(), 1U);
    EXPECT_THAT(source.try_compile(),
                FailsWith(Code::BadMapText, "no info_hullshape is named thin"));
}

TEST(BrushKeys, BrushesAreTransformedOrTakenFromAnotherSource) {
    TestSource source = TestSource::room()
                            .add("func_wall", "zhlt_transform 2,10,0,0", {{dvec3(20), dvec3(30)}})
                            .add("misc_external_map",
                                 "origin 100,0,0 _external_map prop.map _external_map_classname "
                                 "func_wall _external_map_angle 90 _external_map_scale 2");
    EXPECT_THAT(source.try_compile(), FailsWith(Code::CannotRead, "prop.map"));
    source.files["maps/prop.map"] = TestSource{.blocks = {{dvec3(0), {30, 10, 5}}}}.text();
    const PlainBsp map = source.compiled();
    EXPECT_EQ(map.bsp.models[1].bounds.min, vec3(50, 40, 40));
    EXPECT_THAT(map.bsp.models[2].bounds.min, IsAt(vec3(80, 0, 0)));
    EXPECT_THAT(map.bsp.models[2].bounds.max, IsAt(vec3(100, 60, 10)));
    EXPECT_EQ(map.bsp.entities[3].class_name(), "func_wall");
}

TEST(BrushKeys, OverviewPointsAndPortalsSeeThroughWalls) {
    const auto sees = [](const std::string& name, const std::string& words) {
        const PlainBsp map = TestSource::room()
                                 .add({{64, -256, -256}, {80, 256, 256}})
                                 .add("info_leaf", "targetname far origin 200,9,9")
                                 .add(name, "origin -99,9,9 " + words)
                                 .compiled();
        const uint32_t here = map.leaf_at({-99, 9, 9});
        const uint32_t there = map.leaf_at({200, 9, 9});
        return std::pair<bool, bool>(map.pvs_of(here)[there], map.pvs_of(there)[here]);
    };
    EXPECT_EQ(sees("info_target", ""), std::pair(false, false));
    EXPECT_EQ(sees("info_overview_point", ""), std::pair(true, false));
    EXPECT_EQ(sees("info_overview_point", "reverse 1"), std::pair(false, true));
    EXPECT_EQ(sees("info_portal", "target far"), std::pair(true, false));
}

TEST(OpenSpaces, AHallOfCratesHasAPvsThatMissesNothing) {
    TestSource source = TestSource::room();
    for (int crate = 0; crate < 64; ++crate) {
        const dvec3 low =
            dvec3(glm::ivec3(crate % 8 * 60 + crate % 3 * 8, crate / 8 * 60 + crate % 5 * 4, 0)) -
            dvec3(240, 240, 256);
        source.add({low, low + dvec3(24, 24, 32 + crate % 7 * 60)});
    }
    expect_pvs_misses_nothing(source.compiled(), 1000);
}

}  // namespace
}  // namespace leafcast::test
