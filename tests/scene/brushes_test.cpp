#include "leafcast/scene/entities/entity_class.h"
#include "leafcast/scene/map/cameras.h"
#include "support/game.h"

namespace leafcast::test {
namespace {

/// The entity made of a box 40 by 20 by 60, in a map with a path from (100, 0, 0) toward +Y.
BrushEntity brush_of(const std::string& class_name, const std::string& keys,
                     BspFormat format = BspFormat::Bsp30) {
    TestMap map{.format = format};
    map.add({{{0, 0, 0}, {40, 20, 60}}}, class_name, keys)
        .add_point("path_track", "targetname first origin 100,0,0 target second")
        .add_point("path_track", "targetname second origin 100,50,0");
    return scene_of(map).brushes.at(0);
}

vec3 origin_of(const std::string& class_name, const std::string& keys,
               BspFormat format = BspFormat::Bsp30) {
    return brush_of(class_name, keys, format).placement.origin;
}

vec3 forward_of(const std::string& class_name, const std::string& keys) {
    return brush_of(class_name, keys).placement.forward;
}

TEST(Brushes, VolumesAndUnknownClassesAreNotDrawn) {
    for (const char* name : {"trigger_once", "func_ladder", "func_monsterclip", "func_mortar_field",
                             "env_bubbles", "game_zone_player", "func_nobuild"}) {
        EXPECT_FALSE(brush_of(name, "").visible) << name;
    }
    EXPECT_FALSE(brush_of("func_wall_toggle", "spawnflags 1").visible);
    EXPECT_TRUE(brush_of("func_wall_toggle", "").visible);
    EXPECT_TRUE(brush_of("func_of_a_mod", "", BspFormat::Bsp29).visible);
    EXPECT_FALSE(brush_of("trigger_once", "", BspFormat::Bsp29).visible);
}

TEST(Brushes, OnlySomeClassesKeepTheirAngles) {
    for (const char* name :
         {"func_wall", "func_illusionary", "func_conveyor", "func_door", "func_water",
          "func_button", "momentary_door", "func_plat", "func_breakable"}) {
        EXPECT_THAT(forward_of(name, "angle 90"), IsAt(vec3(1, 0, 0))) << name;
    }
    for (const char* name :
         {"func_door_rotating", "func_rotating", "func_pendulum", "func_train"}) {
        EXPECT_THAT(forward_of(name, "angle 90"), IsAt(vec3(0, 1, 0))) << name;
    }
    EXPECT_THAT(forward_of("func_breakable", "angles 90,45,0"), IsAt(vec3(0, 0, -1)));
}

TEST(Brushes, DoorsMayStartOpen) {
    EXPECT_THAT(origin_of("func_door", "angle 90 lip 4"), IsAt(vec3(0)));
    EXPECT_THAT(origin_of("func_door", "angle 90 lip 4 spawnflags 1"), IsAt(vec3(0, 16, 0)));
    EXPECT_THAT(origin_of("func_water", "angle -2 spawnflags 1"), IsAt(vec3(0, 0, -60)));
    EXPECT_THAT(origin_of("func_door", "angle -1 spawnflags 1", BspFormat::Bsp29),
                IsAt(vec3(0, 0, 54)));
    EXPECT_THAT(forward_of("func_door_rotating", "distance 90 spawnflags 1"), IsAt(vec3(0, 1, 0)));
    EXPECT_THAT(forward_of("func_door_rotating", "distance 90 spawnflags 3"), IsAt(vec3(0, -1, 0)));
    EXPECT_THAT(forward_of("func_door_rotating", "distance 90 spawnflags 129"),
                IsAt(vec3(0, 0, -1)));
}

TEST(Brushes, PlatformsStartLowUnlessNamed) {
    EXPECT_THAT(origin_of("func_plat", ""), IsAt(vec3(0, 0, -54)));
    EXPECT_THAT(origin_of("func_plat", "height 30"), IsAt(vec3(0, 0, -30)));
    EXPECT_THAT(origin_of("func_plat", "targetname lift"), IsAt(vec3(0)));
}

TEST(Brushes, TrainsStartOnTheirPaths) {
    EXPECT_THAT(origin_of("func_train", "target first"), IsAt(vec3(80, -10, -30)));
    EXPECT_THAT(origin_of("func_train", "target first", BspFormat::Bsp29), IsAt(vec3(101, 1, 1)));
    EXPECT_THAT(origin_of("func_train", "target nowhere origin 1,2,3"), IsAt(vec3(1, 2, 3)));
    EXPECT_THAT(origin_of("func_tracktrain", "target first height 4"), IsAt(vec3(100, 0, 4)));
    EXPECT_THAT(forward_of("func_tracktrain", "target first"), IsAt(vec3(0, -1, 0)));
}

TEST(Brushes, APushableFallsToTheFloor) {
    EXPECT_THAT(origin_of("func_pushable", ""), IsAt(vec3(0, 0, -128)));
    TestMap map;
    map.add({{vec3(0), vec3(8)}}, "func_pushable")
        .add({{{-9, -9, -30}, {9, 9, -20}}}, "func_illusionary")
        .add({{{4, 4, -60}, {30, 30, -50}}}, "func_wall");
    EXPECT_THAT(scene_of(map).brushes[0].placement.origin, IsAt(vec3(0, 0, -50)));
}

TEST(Brushes, ScrollSpeedIsAKeyOrAColor) {
    EXPECT_EQ(brush_of("func_conveyor", "").scroll_speed, 100);
    EXPECT_EQ(brush_of("func_conveyor", "speed -2.53").scroll_speed, -2.5);
    EXPECT_EQ(brush_of("func_wall", "rendercolor 1,2,16").scroll_speed, -33);
}

TEST(Brushes, AModelThatTheMapLacksCostsAWarning) {
    MemoryGame game(
        TestMap().add_point("func_wall", "model *7").add_point("worldspawn", "skyname x"));
    EXPECT_TRUE(game.scene().brushes.empty());
    EXPECT_THAT(game.warning_codes(),
                testing::ElementsAre(Code::RepeatedWorldspawn, Code::MissingModel));
}

TEST(Cameras, TheDefaultIsAPlayersEye) {
    TestMap map;
    EXPECT_THAT(scene_of(map).start.eye, IsAt(vec3(0)));
    map.add_point("info_player_deathmatch", "origin 9,9,9");
    map.add_point("info_player_start", "origin 10,20,30 angle 45");
    EXPECT_THAT(scene_of(map).start.eye, IsAt(vec3(10, 20, 59) + 1.0F / 32));
    EXPECT_THAT(scene_of(map).start.angles, IsAt(vec3(0, 45, 0)));
    map.format = BspFormat::Bsp29;
    EXPECT_THAT(scene_of(map).start.eye, IsAt(vec3(10, 20, 53) + 1.0F / 32));
}

TEST(Cameras, TheOverviewFitsTheMapAndCutsOverTheBusiestStorey) {
    TestMap map;
    map.add_point("info_player_start", "origin 0,0,100");
    map.add_point("weapon_a", "origin 0,0,-100").add_point("item_b", "origin 0,0,-90");
    const Camera camera = overview_of(scene_of(map)).camera(2);
    EXPECT_NEAR(camera.parallel_width, 512, 32);
    EXPECT_EQ(camera.roof_cut, -58);
}

TEST(EntityClasses, EachCanBeAPointOrABrushInEitherGame) {
    for (const BspFormat format : {BspFormat::Bsp30, BspFormat::Bsp29}) {
        TestMap map{.format = format};
        for (const EntityClass& row : entity_classes()) {
            if (!row.behaviour) continue;
            map.add_point(std::string(row.name), "targetname a target a");
            map.add({{vec3(0), vec3(8)}}, std::string(row.name), "targetname a target a");
        }
        EXPECT_GT(scene_of(map).game_entities.all.size(), 20U);
    }
}

}  // namespace
}  // namespace leafcast::test
