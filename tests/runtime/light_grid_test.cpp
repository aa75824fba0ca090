#include "leafcast/cook/light_grid.h"

#include "leafcast/runtime/trace.h"
#include "support/game.h"

namespace leafcast::test {
namespace {

using testing::ElementsAre;

Buffer side_of(const LightGrid& grid, size_t side, glm::uvec3 cell) {
    const uint8_t* color = &grid.sides.at(side).at(3 * grid.index_of(cell));
    return {color, color + 3};
}

TEST(LightGrid, HasTheLayoutOfAmbientCubesAndFillsSolidCells) {
    TestMap map;
    map.room.lights = {
        {0,
         [](int s, int t) {
             return Rgba{static_cast<uint8_t>(10 * s), static_cast<uint8_t>(10 * t), 7, 255};
         }},
        flat_light(99, 1)};
    const LightGrid grid = bake_light_grid(RunningLevel(scene_of(map)).level(), 32).value();
    EXPECT_THAT(grid.origin, IsAt(vec3(-160)));
    EXPECT_EQ(grid.cells, glm::uvec3(10));
    // The cell round (-112, -80, 16).
    EXPECT_THAT(side_of(grid, 0, {1, 2, 5}), ElementsAre(30, 70, 7));
    EXPECT_THAT(side_of(grid, 3, {1, 2, 5}), ElementsAre(10, 70, 7));
    EXPECT_THAT(side_of(grid, 5, {1, 2, 5}), ElementsAre(10, 30, 7));
    EXPECT_EQ(side_of(grid, 0, {0, 2, 5}), side_of(grid, 0, {1, 2, 5}));
    EXPECT_EQ(side_of(grid, 4, {0, 0, 0}), side_of(grid, 4, {1, 1, 1}));
}

TEST(LightGrid, TakesTheSkyAndTheSunFromLightEnvironment) {
    TestMap map{.textures = {{"sky"}}};
    map.add({{vec3(0), vec3(8)}, 0}, "trigger_once")
        .add_point("light_environment", "_light 200,100,0,100 pitch -90");
    map.textures.push_back({"wall"});
    map.models[0].texture = 1;  // so that the map has light
    const LightGrid grid = bake_light_grid(RunningLevel(scene_of(map)).level(), 64).value();
    EXPECT_THAT(side_of(grid, 4, {2, 2, 2}), ElementsAre(115, 57, 0));
    EXPECT_THAT(side_of(grid, 5, {2, 2, 2}), ElementsAre(15, 7, 0));
}

TEST(LightGrid, RefusesCellsThatWouldFillMemory) {
    const RunningLevel running(scene_on_disk(sample_map()));
    EXPECT_THAT(bake_light_grid(running.level(), 1), FailsWith(Code::OverLimit, "cells"));
    EXPECT_THAT(bake_light_grid(running.level(), 0), FailsWith(Code::BadValue, "cells"));
}

/// Checks the six sides of every 13th cell against a ray each way from it, and one to the sun.
void check_grid(const Scene& scene) {
    const RunningLevel running(scene);
    const Level& level = running.level();
    const LightGrid grid = bake_light_grid(level, 48).value();
    int checked = 0;
    int wrong = 0;
    for (uint32_t i = 0; i < grid.sides[0].size() / 3; i += 13) {
        const glm::uvec3 cell(i % grid.cells.x, i / grid.cells.x % grid.cells.y,
                              i / grid.cells.x / grid.cells.y);
        const vec3 from = grid.sample_point(cell);
        if (contents_at(level, from) != Contents::Empty) continue;
        const bool sunlit = scene.sun.present && reaches_sky(level, from, -scene.sun.direction);
        for (int side = 0; side < 6; ++side, ++checked) {
            const vec3 way = Plane::across(side / 2, 0).normal * (side % 2 == 0 ? 1.0F : -1.0F);
            const SurfaceHit hit = first_surface(level, from, from + way * 16'384.0F);
            vec3 expected = floor(0.15F * scene.sun.grid_color);
            if (hit.surface != kNone && level.material_of(hit.surface).kind != MaterialKind::Sky) {
                const Surface& surface = level.surfaces[hit.surface];
                const bool has_samples = surface.lit && !styles_of(level, surface).empty();
                expected =
                    has_samples
                        ? vec3(stored_luxel(
                              level, surface, 0,
                              nearest_luxel(level, surface, from + way * (16'384 * hit.fraction))))
                        : vec3(0);
            }
            if (sunlit)
                expected += scene.sun.grid_color * std::max(-dot(way, scene.sun.direction), 0.0F);
            const Buffer found = side_of(grid, static_cast<size_t>(side), cell);
            wrong +=
                distance(vec3(found[0], found[1], found[2]), min(expected, 255.0F)) > 2 ? 1 : 0;
        }
    }
    EXPECT_GT(checked, 1000);
    EXPECT_LE(wrong, checked / 1000);  // a ray along the edge between two faces may take either
}

TEST(LightGrid, AgreesWithRaysFromEachCell) {
    check_grid(scene_on_disk(sample_map()));
}

TEST_F(Corpus, TheLightGridAgreesWithRaysFromEachCell) {
    for (const char* name : {"hhdeath/maps/hd_shroom.bsp", "wizardwars/maps/ww_keep.bsp",
                             "nzp/maps/ndu.bsp", "teylo/maps/test_ro.bsp"}) {
        SCOPED_TRACE(name);
        check_grid(scene_on_disk(corpus / name));
    }
}

}  // namespace
}  // namespace leafcast::test
