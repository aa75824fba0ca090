#include <random>

#include "support/playground.h"
#include "support/slow_sweep.h"

namespace leafcast::test {
namespace {

constexpr std::array kHulls{Hull::Point, Hull::Standing, Hull::Large, Hull::Crouching};

struct Tally {
    int sweeps = 0, hits = 0, entity_hits = 0;
};

void expect_agreement(const Collision& collision, SlowSweeps& slow, Hull hull, vec3 from, vec3 to,
                      Tally& tally) {
    const Sweep sweep = collision.sweep(hull, from, to);
    ASSERT_EQ(sweep.starts_solid, slow.is_solid(hull, from));
    if (sweep.starts_solid) return;
    ++tally.sweeps;
    ASSERT_FALSE(slow.is_solid(hull, sweep.end));
    ASSERT_TRUE(collision.fits(hull, sweep.end));
    const SlowSweeps::Entry entry = slow.entry_of(hull, from, to);
    if (!sweep.hit()) {
        ASSERT_GT(entry.sure, 1);
        return;
    }
    ++tally.hits;
    tally.entity_hits += sweep.brush != 0 ? 1 : 0;
    ASSERT_LE(entry.first, 1);
    ASSERT_LE(sweep.fraction, entry.sure);
    ASSERT_NEAR(length(sweep.normal), 1, 0.001);
    // It stops a gap from some plane that it would have met within a gap of another.
    const auto approach = static_cast<double>(dot(sweep.normal, from - to));
    ASSERT_GT(approach, 0);
    ASSERT_LT((entry.first - sweep.fraction) * approach, kGap + 0.01);
}

/// Every other brush entity is moved, and turned about its middle. Each sweep starts where the
/// last one ended, so that most graze a wall.
void try_sweeps(const Scene& scene, size_t starts, Tally& tally) {
    const RunningLevel running(scene);
    std::mt19937 random(7);
    const auto any = [&](float reach) {
        std::uniform_real_distribution<float> range(-reach, reach);
        return vec3{range(random), range(random), range(random)};
    };
    const std::span<BrushEntity> brushes = running.world().brushes();
    std::vector<Transform> placements;
    std::vector<vec3> middles;
    for (BrushEntity& brush : brushes.subspan(1)) {
        const vec3 center = scene.brush_models[brush.model].bounds.center();
        middles.push_back(brush.placement.to_world(center));
        if (placements.size() % 2 == 1) {
            brush.placement = Transform::from(vec3(0), any(180));
            brush.placement.origin = middles.back() + any(16) - brush.placement.turn(center);
        }
        placements.push_back(brush.placement);
    }
    const Collision collision(running.level(), brushes);
    SlowSweeps slow(scene, placements);
    for (const Camera& camera : cameras_in(scene, starts)) {
        for (const Hull hull : kHulls) {
            vec3 from = middles.empty() || random() % 2 == 0
                            ? camera.eye
                            : middles[random() % middles.size()] + any(100);
            for (int leg = 0; leg < 4; ++leg) {
                const vec3 to = from + any(leg == 0 ? 1000 : 200) * vec3(1, 1, leg == 2 ? 0 : 1);
                SCOPED_TRACE(formatted("hull {} from {} {} {} to {} {} {}", static_cast<int>(hull),
                                       from.x, from.y, from.z, to.x, to.y, to.z));
                expect_agreement(collision, slow, hull, from, to, tally);
                from = collision.sweep(hull, from, to).end;
            }
        }
    }
}

TEST(Sweeps, AgreeWithTheSlowWayInTheSample) {
    Tally tally;
    try_sweeps(scene_on_disk(sample_map()), 150, tally);
    EXPECT_GT(tally.hits, 500);
    EXPECT_GT(tally.entity_hits, 10);
}

TEST_F(Corpus, SweepsAgreeWithTheSlowWay) {
    Tally tally;
    for (const Path& map : maps()) {
        SCOPED_TRACE(map);
        try_sweeps(scene_on_disk(map, kBare), 40, tally);
    }
    RecordProperty("sweeps", tally.sweeps);
    EXPECT_GT(tally.hits, 10000);
    EXPECT_GT(tally.entity_hits, 500);
}

TEST(Sweeps, StopEachBoxItsOwnSizeFromAWall) {
    for (const BspFormat format : {BspFormat::Bsp30, BspFormat::Bsp29, BspFormat::Bsp2}) {
        const Playground ground(hall(format).add({{{100, -50, 0}, {120, 50, 300}}}, "func_wall"));
        const Collision collision = ground.play->collision();
        const bool quake = format != BspFormat::Bsp30;
        const auto reach = [&](Hull hull, vec3 to) {
            return collision.sweep(hull, {0, 0, 200}, to).end;
        };
        EXPECT_THAT(reach(Hull::Point, {500, 0, 200}), IsAt(vec3(100 - kGap, 0, 200)));
        EXPECT_THAT(reach(Hull::Standing, {500, 0, 200}), IsAt(vec3(84 - kGap, 0, 200)));
        EXPECT_THAT(reach(Hull::Large, {500, 0, 200}), IsAt(vec3(68 - kGap, 0, 200)));
        EXPECT_THAT(reach(Hull::Standing, {0, 0, -9}), IsAt(vec3(0, 0, (quake ? 24 : 36) + kGap)));
        EXPECT_THAT(reach(Hull::Crouching, {0, 0, -9}), IsAt(vec3(0, 0, quake ? -9 : 18 + kGap)));
        const Sweep sweep = collision.sweep(Hull::Standing, {200, 0, 200}, {0, 0, 200});
        EXPECT_THAT(sweep.normal, IsAt(vec3(1, 0, 0)));
        EXPECT_EQ(sweep.brush, 1U);
    }
}

TEST(Hulls, ThatLoopCostAWarningAndNothingElse) {
    MemoryGame game(hall());
    Buffer& bytes = game.files[MemoryGame::kMap];
    overwrite<int16_t>(bytes, offset_of(bytes, kClipNodes) + size_t{5} * 8 + 6, 2);
    const Playground ground(game.scene());
    EXPECT_THAT(game.warning_codes(), testing::ElementsAre(Code::DamagedHull));
    EXPECT_TRUE(ground.player.flying);
    EXPECT_FALSE(ground.play->land());
}

}  // namespace
}  // namespace leafcast::test
