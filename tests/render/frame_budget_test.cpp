#include <random>

#include "leafcast/cook/dreamcast/smaller_lightmaps.h"
#include "leafcast/cook/dreamcast/worst_views.h"
#include "leafcast/leaf/block.h"
#include "leafcast/leaf/leaf_file.h"
#include "leafcast/scene/game_assets.h"
#include "runtime/areas.h"
#include "support/console.h"
#include "support/pictures.h"

namespace leafcast::test {
namespace {

/// A room with `count` small scarabs in the air in front of the player's start.
Scene crowded_room(uint32_t count) {
    const DiskSource disk;
    const GameAssets assets{
        &disk,
        {File::open(disk, LEAFCAST_CHECKOUT "/sample/models/scarab.mdl").value()},
        {},
        {},
        0};
    Scene scene = MemoryGame(TestMap()).scene(MemoryGame::kMap, {.assets = &assets});
    const Transform eye = Transform::from(scene.start.eye, {0, scene.start.angles.y, 0});
    for (uint32_t i = 0; i < count; ++i)
        scene.actors.push_back(
            {.model = size_of(scene.models) - 1,
             .origin = eye.to_world(vec3(40 + i / 10 * 8, i % 10 * 5, 0) - vec3(0, 22, 10)),
             .scale = 0.1F + 0.02F * static_cast<float>(i % 7),
             .playback = {.sequence = 1, .rate = i % 2 == 0 ? 1.0F : 0},
             .appearance = {}});
    return scene;
}

/// The texture and first corner of each strip that starts on the screen, but for lightmap strips.
std::set<std::tuple<uint32_t, int, int>> strips_on_screen(const SentFrame& frame) {
    std::set<std::tuple<uint32_t, int, int>> strips;
    for (const SentStrip& strip : frame.strips) {
        const SentVertex& first = strip.vertices[0];
        if (!strip.is_light() && first.x > 1 && first.x < 639 && first.y > 1 && first.y < 479)
            strips.emplace(strip.texture_address(), first.x, first.y);
    }
    return strips;
}

TEST(Clusters, SendAllThatTheTreeDoes) {
    const Scene scene = scene_on_disk(sample_map());
    const dreamcast::ConsoleLevel cooked = for_console(scene);
    TestConsole by_tree(Level::in(cooked.block)), by_clusters(Level::in(cooked.block));
    by_clusters.world.draw_as_console(false);
    for (TestConsole* console : {&by_tree, &by_clusters}) console->world.set_occlusion(false);
    for (const Camera& camera : cameras_in(scene, 40)) {
        std::set<uint32_t> found;
        for (const VisibleSurface& each :
             by_clusters.world.build_frame(camera, pvr::kAspect).surfaces)
            ASSERT_TRUE(found.insert(each.surface).second);
        const SentFrame expected = by_tree.send(camera), sent = by_clusters.send(camera);
        EXPECT_EQ(sent.fault, "");
        // The translucent list is left out, since where its faces are split depends on their order.
        SentFrame solid = expected;
        std::erase_if(solid.strips, [](const SentStrip& strip) { return strip.list() == 2; });
        EXPECT_TRUE(std::ranges::includes(strips_on_screen(sent), strips_on_screen(solid)));
    }
}

/// For each triangle of a shaded model, the sums of its corners' screen and texture coordinates.
/// Adds the number of vertices that were sent for them to `vertices`.
std::vector<vec4> sums_of_triangles(const SentFrame& frame, size_t& vertices) {
    std::vector<vec4> sums;
    for (const SentStrip& strip : frame.strips) {
        constexpr uint32_t kByIntensity = 2U << 4;
        if ((strip.header[0] & kByIntensity) == 0) continue;
        vertices += strip.vertices.size();
        for (size_t last = 2; last < strip.vertices.size(); ++last) {
            vec4& sum = sums.emplace_back(0);
            for (const SentVertex& vertex : std::span(strip.vertices).subspan(last - 2, 3))
                sum += vec4(vertex.x, vertex.y, 256 * vertex.u, 256 * vertex.v);
        }
    }
    return sums;
}

TEST(Strips, HoldTheTrianglesOfModelsThatFaceTheEyeInFewerVertices) {
    Scene scene = crowded_room(10);
    for (Actor& actor : std::span(scene.actors).last(10)) {
        actor.angles.y = 2000 * actor.scale;
        actor.scale = 0.15F;
    }
    const dreamcast::ConsoleLevel cooked = for_console(scene);
    TestConsole console(Level::in(cooked.block));
    const Camera camera{scene.start.eye, {0, scene.start.angles.y, 0}};
    const SentFrame sent = console.send(camera);
    ASSERT_EQ(sent.fault, "");
    EXPECT_NEAR(console.renderer.counters().sent.bytes, sent.bytes + 100, 100);
    EXPECT_GE(console.renderer.counters().sent.pointers, sent.pointers);

    size_t vertices = 0;
    const std::vector<vec4> sums = sums_of_triangles(sent, vertices);
    EXPECT_LT(vertices, sums.size() * 5 / 2);
    const Frame& frame = console.world.build_frame(camera, pvr::kAspect);
    size_t facing = 0;
    for (const Mesh& mesh : frame.meshes) {
        if (mesh.even_shade >= 0) continue;
        frame.for_each_triangle(mesh, [&](const Triangle& triangle) {
            ++facing;
            vec4 sum(0);
            for (const MeshVertex& vertex : triangle) {
                const vec3 seen = frame.view.eye.to_model(vertex.position);
                const vec2 slope = vec2(seen.y, seen.z) / (seen.x * frame.view.half_extent);
                if (max(abs(slope), vec2(1)) != vec2(1)) return;
                sum += vec4((1.0F - slope) * vec2(320, 240), 256.0F * vertex.uv);
            }
            EXPECT_TRUE(
                std::ranges::any_of(sums, [&](vec4 each) { return distance(each, sum) < 0.05F; }));
        });
    }
    EXPECT_GT(facing, 500U);
    EXPECT_LE(sums.size(), facing + facing / 50);
}

/// Checks that a console which keeps its caches builds the same points as a new one. Returns how
/// often `job` was done by the first, and how often by the new ones.
std::pair<uint32_t, uint32_t> expect_polygons_as_if_fresh(const Scene& scene,
                                                          std::span<const Camera> cameras,
                                                          Job job) {
    const dreamcast::ConsoleLevel cooked = for_console(scene);
    TestConsole keeping(Level::in(cooked.block));
    std::pair<uint32_t, uint32_t> counts;
    for (const Camera& camera : cameras) {
        TestConsole fresh(Level::in(cooked.block));
        for (TestConsole* console : {&keeping, &fresh}) console->world.set_occlusion(false);
        const Frame& expected = fresh.world.build_frame(camera, pvr::kAspect);
        const Frame& frame = keeping.world.build_frame(camera, pvr::kAspect);
        EXPECT_TRUE(std::ranges::equal(frame.points, expected.points));
        counts.first += frame.workload.count_of(job);
        counts.second += expected.workload.count_of(job);
    }
    return counts;
}

TEST(Budgets, KeptDecalsAreAsTheyWouldBeCutAnew) {
    const Scene scene = scene_on_disk(sample_map());
    EXPECT_GT(expect_polygons_as_if_fresh(scene, cameras_in(scene, 30), Job::Decal).first, 50U);
}

TEST(Budgets, KeptWaterIsAsItWouldBeCutAnewEvenWhenThereIsTooMuchToKeep) {
    for (const float reach : {500.0F, 1000.0F}) {
        TestMap map{.textures = {{"wall"}, {"!water"}}, .room = {{vec3(-reach), vec3(reach)}}};
        map.divider = {2, -60, -3, 1};
        std::vector<Camera> turn;
        turn.reserve(36);
        for (int step = 0; step < 36; ++step) turn.push_back({{0, 0, 0}, {20, 10 * step, 0}});
        const auto [cuts, fresh_cuts] =
            expect_polygons_as_if_fresh(scene_of(map), turn, Job::WaterCut);
        EXPECT_LT(cuts, fresh_cuts / 3);
    }
}

TEST(Budgets, KeepACrowdOnTimeAndGiveItsDetailBackAfterwards) {
    const Scene scene = crowded_room(100);
    const dreamcast::ConsoleLevel cooked = for_console(scene);
    TestConsole console(Level::in(cooked.block));
    World& world = console.world;
    const auto cycles_of_a_frame = [&] {
        world.set_time(world.time() + kStep);
        EXPECT_EQ(console.send(scene.start).fault, "");
        console.renderer.upload_light();
        return console.renderer.workload().cycles();
    };
    EXPECT_GT(cycles_of_a_frame(), 2 * FrameBudget::kMostPromised);
    world.draw_as_console();
    EXPECT_LT(cycles_of_a_frame(), FrameBudget::kMostPromised);
    std::set<uint32_t> rungs;
    for (int i = 0; i < 120; ++i) {
        const uint32_t cycles = cycles_of_a_frame();
        EXPECT_LT(cycles, i < 10 ? FrameBudget::kMostPromised : FrameBudget::kPromised) << i;
        if (i > 60) rungs.insert(world.build_frame(scene.start, pvr::kAspect).thrift);
    }
    EXPECT_LE(rungs.size(), 2U);
    EXPECT_GT(world.build_frame(scene.start, pvr::kAspect).meshes.size(), 10U);
    for (Actor& actor : world.actors().last(99)) actor.visible = false;
    for (int i = 0; i < 30; ++i) cycles_of_a_frame();
    EXPECT_EQ(world.build_frame(scene.start, pvr::kAspect).thrift, 0U);

    const dreamcast::SlowestView slowest =
        dreamcast::worst_views_of(Level::in(cooked.block)).slowest;
    EXPECT_EQ(slowest.frames_a_second(), 60U);
}

TEST(Budgets, WithTimeToSpareShowEachPoseAsItWouldBeMadeAnew) {
    const Scene scene = crowded_room(3);
    const dreamcast::ConsoleLevel cooked = for_console(scene);
    TestConsole keeping(Level::in(cooked.block));
    keeping.world.draw_as_console();
    const auto triangles_of = [](const Frame& frame) {
        std::vector<std::array<float, 4>> corners;
        for (const Mesh& mesh : frame.meshes) {
            frame.for_each_triangle(mesh, [&](const Triangle& triangle) {
                corners.push_back({triangle[0].position.x, triangle[1].position.y,
                                   triangle[2].position.z, triangle[0].shade});
            });
        }
        return corners;
    };
    std::mt19937 random(2);
    uint32_t poses = 0, fresh_poses = 0;
    for (int i = 0; i < 100; ++i) {
        TestConsole fresh(Level::in(cooked.block));
        fresh.world.draw_as_console();
        std::ranges::copy(keeping.world.actors(), fresh.world.actors().begin());
        // Shapes change with size, and so the pool is soon full of gaps.
        const size_t index = scene.actors.size() - 1 - random() % 3;
        const uint32_t change = static_cast<uint32_t>(random() % 12);
        for (World* world : {&fresh.world, &keeping.world}) {
            world->set_occlusion(false);
            world->set_time(static_cast<float>(i) * kStep);
            world->actors()[index].visible = change != 0;
            if (change > 7)
                world->actors()[index].scale = 0.6F / static_cast<float>(1 << 2 * (change - 8));
        }
        const Frame& expected = fresh.world.build_frame(scene.start, pvr::kAspect);
        const Frame& frame = keeping.world.build_frame(scene.start, pvr::kAspect);
        ASSERT_EQ(frame.thrift, 0U);
        ASSERT_EQ(frame.shortfall, 0U);
        ASSERT_EQ(triangles_of(frame), triangles_of(expected)) << i;
        poses += frame.workload.count_of(Job::Pose);
        fresh_poses += expected.workload.count_of(Job::Pose);
    }
    EXPECT_LT(poses, fresh_poses * 9 / 10);
}

TEST(Budgets, LeaveASeaWholeAndCutOnlyWhatIsNear) {
    TestMap map{.textures = {{"wall"}, {"!water"}}, .room = {{vec3(-4000), vec3(4000)}}};
    map.divider = {2, -60, -3, 1};
    const dreamcast::ConsoleLevel cooked = for_console(scene_of(map));
    TestConsole console(Level::in(cooked.block));
    console.world.draw_as_console();
    const Camera down{{0, 0, 3900}, {90, 0, 0}, 140};
    const Frame& whole = console.world.build_frame(down, pvr::kAspect);
    EXPECT_NEAR(total_area(whole, whole.solid_polygons), 8000.0 * 8000, 100);
    EXPECT_EQ(whole.solid_polygons.size(), 1U);
    for (int i = 0; i < 100; ++i) {
        const Frame& frame = console.world.build_frame({{0, 0, 0}, {20, 0, 0}}, pvr::kAspect);
        EXPECT_LT(frame.workload.cycles(), FrameBudget::kPromised);
        EXPECT_GT(frame.solid_polygons.size(), 50U);
        EXPECT_GT(total_area(frame, frame.solid_polygons), 3900.0 * 3900);
    }
}

TEST(Lightmaps, ShrinkToFitAndLookMuchTheSame) {
    const Scene scene = scene_on_disk(sample_map());
    const RunningLevel whole(scene);
    const uint32_t bytes = pvr::Renderer::light_bytes(whole.level());
    EXPECT_EQ(dreamcast::SmallerLightmaps(whole.level(), bytes).count(), 0U);
    const dreamcast::SmallerLightmaps smaller(whole.level(), bytes - 1);
    EXPECT_LT(pvr::Renderer::light_bytes(smaller.level()), bytes);
    const RunningLevel shrunk(require(read_leaf(write_leaf(pack_level(smaller.level())))));
    const double likeness =
        psnr(draw(Backend::Soft, shrunk, scene.start), draw(Backend::Soft, whole, scene.start));
    EXPECT_GT(likeness, 32);
    EXPECT_LT(likeness, 80);
    EXPECT_GT(dreamcast::SmallerLightmaps(whole.level(), 0).count(), smaller.count());
}

}  // namespace
}  // namespace leafcast::test
