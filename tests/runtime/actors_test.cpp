#include <set>

#include "leafcast/runtime/draw/lightmap.h"
#include "leafcast/runtime/models/sprite.h"
#include "support/test_models.h"

namespace leafcast::test {
namespace {

TEST(Culling, NoPointIsPosedForAModelOutOfViewOrOutOfThePvs) {
    TestMap map{.divider = {{0, 32}}, .vis = {2}};  // from behind the divider, nothing in front
    const RunningLevel running(
        game_with_models(map.add_point("cycler", "model square.mdl origin 20,0,0")).scene());
    const auto posed = [&](float x, float yaw) {
        running.world().actors()[0].origin.x = x;
        return running.world().build_frame({{-50, 0, 0}, {0, yaw, 0}}, 1).mesh_points.size();
    };
    EXPECT_EQ(posed(0, 0), 4U);
    EXPECT_EQ(posed(0, 180), 0U);
    EXPECT_EQ(posed(25, 0), 4U);  // it moves 10 along X, into the hidden leaf
    EXPECT_EQ(posed(40, 0), 0U);
}

TEST(Culling, ALongModelIsRejectedWhereARoundSphereWouldNotBe) {
    const Frustum frustum(View::from({}, 1));
    const Box pole{{-1, -1, -200}, {1, 1, 200}};
    EXPECT_TRUE(frustum.rejects_squashed_sphere(pole, Transform::from({100, 120, 0}, vec3(0))));
    EXPECT_FALSE(frustum.rejects_squashed_sphere(pole, Transform::from({100, 120, 0}, {0, 0, 90})));
}

TEST(Sprites, FaceAsTheirTypeSays) {
    const View view = View::from({vec3(0), {45, 0, 0}}, 1);
    Actor actor;
    actor.origin = {0, 10, 0};
    const auto axes = [&](SpriteFacing facing) { return axes_of(facing, actor, view).value(); };
    const float half = std::sqrt(0.5F);
    EXPECT_THAT(axes(SpriteFacing::ParallelUpright).right, IsAt(vec3(0, -1, 0)));
    EXPECT_THAT(axes(SpriteFacing::ParallelUpright).up, IsAt(vec3(0, 0, 1)));
    EXPECT_THAT(axes(SpriteFacing::FacingUpright).right, IsAt(vec3(1, 0, 0)));
    EXPECT_THAT(axes(SpriteFacing::Parallel).up, IsAt(vec3(half, 0, half)));
    actor.angles = {0, 90, 0};
    EXPECT_THAT(axes(SpriteFacing::Oriented).right, IsAt(vec3(1, 0, 0)));
    actor.angles = {0, 0, 90};
    EXPECT_THAT(axes(SpriteFacing::ParallelOriented).right, IsAt(vec3(half, 0, half)));
    EXPECT_THAT(axes(SpriteFacing::ParallelOriented).up, IsAt(vec3(0, 1, 0)));
    EXPECT_FALSE(
        axes_of(SpriteFacing::ParallelUpright, actor, View::from({vec3(0), {89.5F, 0, 0}}, 1)));
}

TEST(Sprites, PlayTheirFramesAndTheImagesOfAGroup) {
    const RunningLevel running(
        game_with_models({}, {.version = 1, .frames = {{1}, {2, 3, 4}}}).scene("/games/mod/a.spr"));
    const Model sprite = running.level().model(0);
    const auto shown = [&](const Playback& playback, float time) {
        return image_at(sprite, playback, time) - sprite.sprite_images.data();
    };
    EXPECT_EQ(shown({.rate = 10}, 0.05F), 0);
    EXPECT_EQ(shown({.rate = 10}, 0.15F), 1);
    EXPECT_EQ(shown({.rate = 10}, 0.25F), 0);
    EXPECT_EQ(shown({.start_frame = 1, .rate = 0}, 0.6F), 3);
    EXPECT_EQ(shown({.start_frame = 1, .rate = 0}, 1.1F), 2);
    EXPECT_EQ(image_at(sprite, {.rate = 10, .once = true}, 0.25F), nullptr);
}

TEST(Translucency, AModelOrSpriteThatCrossesGlassIsSplitAtIt) {
    for (const char* keys :
         {"model a.spr scale 4 origin 60,0,0", "model square.mdl scale 4 origin 60,0,0"}) {
        TestMap map;
        map.add({{{-90, -90, 0}, {90, 90, 1}}}, "func_wall", "rendermode 2 renderamt 99");
        const RunningLevel running(
            game_with_models(
                map.add_point("cycler", formatted("{} rendermode 2 renderamt 99", keys)))
                .scene());
        const Frame& frame = running.world().build_frame({{0, 0, 20}}, 1);
        std::string order;
        for (const Polygon& polygon : frame.translucent_polygons) {
            const char part = frame.facets[polygon.facet].surface != kNone         ? 'g'
                              : Box::around(frame.points_of(polygon)).max.z > 1.1F ? 'a'
                                                                                   : 'b';
            if (!order.ends_with(part)) order += part;
        }
        EXPECT_EQ(order, "bga") << keys;  // below, glass, above
    }
}

TEST(Chrome, FollowsTheNormalAsSeenFromTheEye) {
    Scene scene =
        scene_of(TestMap().add_point("cycler", "model box.mdl origin 100,0,0 angles 0,30,0"));
    scene.models.at(0).tables.skins.at(0).chrome = true;
    const RunningLevel running(scene);
    std::set<int> columns;
    const Frame& frame = running.world().build_frame({}, 1);
    frame.for_each_triangle(frame.meshes[0], [&](const Triangle& triangle) {
        EXPECT_NEAR(32 * triangle[0].uv.y, 32, 0.5);  // the placeholder is 32 texels a side
        columns.insert(static_cast<int>(std::lround(32 * triangle[0].uv.x)));
    });
    // The two faces in view have normals whose y is -sin 30 and cos 30. The eye's right is -Y.
    EXPECT_THAT(columns, testing::ElementsAre(4, 48));
}

TEST(DynamicLights, ChangeOnlyTheSurfacesThatTheyTouch) {
    const RunningLevel running(scene_of(TestMap().add({{vec3(-120), vec3(-100)}}, "func_wall")));
    const auto keys = [&] {
        const Frame& frame = running.world().build_frame({}, 1);
        std::vector<uint64_t> all;
        for (uint32_t surface = 0; surface < 12; ++surface)
            all.push_back(light_key(frame, surface, surface / 6));
        return all;
    };
    const std::vector<uint64_t> dark = keys();
    ASSERT_TRUE(running.world().add_light({{100, 0, -100}, 50, vec3(1)}));
    for (size_t i = 0; i < dark.size(); ++i) EXPECT_EQ(keys()[i] != dark[i], i == 1 || i == 4) << i;
    running.world().clear_lights();
    EXPECT_EQ(keys(), dark);

    for (uint32_t i = 0; i < kPointLights; ++i)
        EXPECT_TRUE(running.world().add_light({vec3(0), 1, vec3(1)}));
    EXPECT_FALSE(running.world().add_light({vec3(0), 1, vec3(1)}));
}

TEST(Decals, AreClippedToEachFaceAndTheOldestAddedGiveWay) {
    const RunningLevel running(scene_of({}));
    World& world = running.world();
    const auto covered = [&] {
        const Frame& frame = world.build_frame({}, 1);
        return Box::around(frame.points);
    };
    EXPECT_EQ(world.add_decal(0, vec3(0)), 0U);
    EXPECT_EQ(world.add_decal(0, {126, 123, 10}), 1U);
    EXPECT_THAT(covered().min, IsAt(vec3(128, 115, 2)));
    EXPECT_THAT(covered().max, IsAt(vec3(128, 128, 18)));
    EXPECT_EQ(world.add_decal(0, {126, 126, 10}), 2U);

    for (uint32_t i = 0; i < World::kAddedDecalPieces; ++i) world.add_decal(0, {128, 0, 0});
    EXPECT_THAT(covered().max, IsAt(vec3(128, 8, 8)));
    EXPECT_EQ(world.build_frame({}, 1).translucent_polygons.size(), World::kAddedDecalPieces);
}

}  // namespace
}  // namespace leafcast::test
