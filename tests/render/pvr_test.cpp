#include <numeric>

#include "leafcast/cook/dreamcast/budgets.h"
#include "leafcast/leaf/leaf_file.h"
#include "leafcast/render/pvr/fog_table.h"
#include "leafcast/runtime/trace.h"
#include "support/console.h"
#include "support/pictures.h"

namespace leafcast::test {
namespace {

/// A scene on the console.
struct OnConsole {
    explicit OnConsole(const Scene& scene)
        : cooked(for_console(scene)), level(Level::in(cooked.block)), console(level) {}

    dreamcast::ConsoleLevel cooked;
    Level level;
    TestConsole console;
};

/// The nearest point that the opaque list draws at a place on the screen.
std::optional<SentVertex> opaque_at(const SentFrame& frame, vec2 place) {
    std::optional<SentVertex> nearest;
    for (const SentStrip& strip : frame.strips) {
        const std::optional<SentVertex> found = strip.list() == 0 ? strip.at(place) : std::nullopt;
        if (found && (!nearest || found->z > nearest->z)) nearest = found;
    }
    return nearest;
}

TestLight ramp_light(uint8_t style = 0) {
    return {style, [](int s, int t) {
                const auto value = static_cast<uint8_t>(20 + 6 * s + 3 * t);
                return Rgba{value, value, value, 255};
            }};
}

void expect_a_good_turn(TestConsole& console, Camera camera, int steps) {
    for (int step = 0; step < steps; ++step) {
        camera.angles.y += 360.0F / static_cast<float>(steps);
        console.world.set_time(0.37F * static_cast<float>(step));
        const SentFrame frame = console.send(camera);
        const pvr::Counters& counters = console.renderer.counters();
        ASSERT_EQ(frame.fault, "");
        ASSERT_LE(frame.bytes, counters.sent.bytes);
        ASSERT_LE(frame.pointers, counters.sent.pointers);
        ASSERT_TRUE(counters.sent.fits(pvr::kFrameBudget));
    }
}

TEST(Pvr, LeavesNoHoleAtTheCamerasFeet) {
    OnConsole room(scene_of(TestMap()));
    // Just clear of the floor and a wall, so that both pass through the near plane.
    for (const vec3 angles :
         {vec3(0, 0, 0), vec3(20, 40, 0), vec3(70, 200, 30), vec3(-30, 100, -80)}) {
        const Camera camera{{10, 121, -121}, angles};
        const View view = View::from(camera, pvr::kAspect);
        const SentFrame frame = room.console.send(camera);
        for (const SentStrip& strip : frame.strips) {
            EXPECT_EQ(strip.header[1] >> 27 & 3, 1U) << "only triangles with no area are culled";
            for (const SentVertex& vertex : strip.vertices)
                EXPECT_LT(std::max(std::abs(vertex.x), std::abs(vertex.y)), 8200);
        }
        for (int pixel = 0; pixel < 640 * 480; pixel += 97) {
            const vec2 place = vec2(pixel % 640, pixel / 640) + 0.5F;
            const vec2 slope = (place / vec2(320, 240) - 1.0F) * view.half_extent;
            const vec3 ray = view.eye.turn({1, -slope.x, -slope.y});
            const float depth =
                1000 * trace(room.level, camera.eye, camera.eye + ray * 1000.0F).fraction;
            const std::optional<SentVertex> seen = opaque_at(frame, place);
            ASSERT_TRUE(seen) << place.x << " " << place.y;
            ASSERT_NEAR(1 / seen->z, depth, 0.01 * depth);
        }
    }
}

TEST(Pvr, LightsInASecondPassAsBrightlyAsTheGame) {
    OnConsole room(scene_of(TestMap{.room = {{vec3(-128), vec3(128)}, 0, {ramp_light()}}}));
    const SentFrame frame = room.console.send({});
    const auto light = std::ranges::find_if(frame.strips, [](const SentStrip& strip) {
        return strip.is_light() && strip.at({320, 240});
    });
    ASSERT_NE(light, frame.strips.end());
    EXPECT_EQ(light->depth_test(), 2U);  // equal depth
    const SentVertex middle = *light->at({320, 240});
    EXPECT_EQ(middle.z, opaque_at(frame, {320, 240})->z);

    const glm::uvec2 luxel = vec2(middle.u, middle.v) * 256.0F;
    const uint16_t word =
        room.console.texture_memory.at(light->texture_address() / 2 + twiddled(luxel.x, luxel.y));
    const float factor =
        2 * static_cast<float>(word >> 5 & 63) / 63 * static_cast<float>(middle.color & 255);
    EXPECT_NEAR(factor, lit(vec3(255), 20 + 6 * 8 + 3 * 8).g, 6);
}

TEST(Pvr, NeedsNoSecondPassForEvenLight) {
    OnConsole room(scene_of(TestMap()));
    const SentFrame frame = room.console.send({});
    EXPECT_EQ(std::ranges::count_if(frame.strips, &SentStrip::is_light), 0);
    EXPECT_NEAR(static_cast<float>(opaque_at(frame, {320, 240})->color & 255), lit(vec3(255)).b, 2);
}

TEST(Pvr, UploadsOnlyTheRectangleOfWhatChanged) {
    OnConsole room(scene_of(TestMap{.room = {{vec3(-128), vec3(128)}, 0, {ramp_light()}}}.add(
        {{{60, -16, -16}, {92, 16, 16}},
         0,
         {ramp_light(),
          {32,
           [](int s, int) {
               return Rgba{static_cast<uint8_t>(60 * s), 0, 0, 255};
           }}}},
        "func_wall")));
    TestConsole& console = room.console;
    const auto words_changed = [&] {
        const std::vector<uint16_t> before = console.texture_memory;
        console.send({});
        return std::inner_product(before.begin(), before.end(), console.texture_memory.begin(), 0,
                                  std::plus(), std::not_equal_to());
    };
    EXPECT_EQ(words_changed(), 0);

    // The one face of the box that shows has 3x3 luxels, and a spare row and column.
    console.world.set_style(32, "a");
    EXPECT_THAT(words_changed(), testing::AllOf(testing::Gt(0), testing::Le(16)));
    EXPECT_EQ(console.renderer.counters().relit_luxels, 9U);
    EXPECT_EQ(words_changed(), 0);

    const std::vector<uint16_t> unlit = console.texture_memory;
    console.world.add_light({{120, 80, 0}, 40, vec3(1)});
    EXPECT_GT(words_changed(), 0);
    EXPECT_EQ(console.renderer.counters().relit_luxels, 17U * 17);
    console.world.clear_lights();
    console.send({});
    EXPECT_EQ(console.texture_memory, unlit);
}

TEST(Pvr, PutsEachRenderModeInItsListAndEntitiesBeforeTheWorld) {
    const auto list_of = [](const std::string& keys) {
        // In the plane of the room's wall.
        OnConsole room(
            scene_of(TestMap().add({{{128, -16, -16}, {160, 16, 16}}}, "func_wall", keys)));
        const SentFrame frame = room.console.send({});
        const SentStrip& strip = std::ranges::max(frame.strips, {}, [](const SentStrip& each) {
            return each.at({320, 240}).value_or(SentVertex()).z;
        });
        EXPECT_GT(strip.nearest(), 1.0001F / 128);
        return strip.list();
    };
    // List 0 is the opaque one, 2 the translucent and 4 the punch-through.
    EXPECT_EQ(list_of(""), 0U);
    EXPECT_EQ(list_of("rendermode 4 renderamt 255"), 4U);
    EXPECT_EQ(list_of("rendermode 2 renderamt 100"), 2U);
    EXPECT_EQ(list_of("rendermode 5 renderamt 100"), 2U);
}

TEST(Pvr, DropsTheFarthestWorkAndKeepsTheStreamWhole) {
    const Scene scene = scene_on_disk(sample_map());
    OnConsole sample(scene);
    const size_t usual_strips = sample.console.send(scene.start).strips.size();
    // After a frame that was too full, models go as single triangles, so that each can be dropped.
    sample.console.renderer.set_budget({});
    sample.console.send(scene.start);
    sample.console.renderer.set_budget(pvr::kFrameBudget);
    const SentFrame whole = sample.console.send(scene.start);
    const pvr::Cost all = sample.console.renderer.counters().sent;
    EXPECT_EQ(sample.console.renderer.counters().dropped, 0U);

    for (const pvr::Cost budget :
         {pvr::Cost{all.bytes / 3, all.pointers}, pvr::Cost{all.bytes, all.pointers / 2}}) {
        sample.console.renderer.set_budget(budget);
        const SentFrame part = sample.console.send(scene.start);
        const pvr::Counters& counters = sample.console.renderer.counters();
        ASSERT_EQ(part.fault, "");
        EXPECT_TRUE(counters.sent.fits(budget));
        EXPECT_GT(counters.dropped, 0U);
        EXPECT_EQ(counters.wanted.bytes, all.bytes);

        // All that is clearly nearer than the farthest that was kept, was kept.
        float farthest = 1;
        for (const SentStrip& strip : part.strips) {
            if (strip.nearest() > 1e-4F) farthest = std::min(farthest, strip.nearest());
        }
        const auto is_near = [&](const SentStrip& strip) {
            return strip.nearest() > 1.3F * farthest;
        };
        EXPECT_EQ(std::ranges::count_if(part.strips, is_near),
                  std::ranges::count_if(whole.strips, is_near));
        EXPECT_GT(std::ranges::count_if(part.strips, is_near), 100);
    }
    sample.console.renderer.set_budget(pvr::kFrameBudget);
    EXPECT_EQ(sample.console.send(scene.start).strips.size(), whole.strips.size());
    EXPECT_EQ(sample.console.send(scene.start).strips.size(), usual_strips);
}

TEST(Pvr, SendsAGoodStreamFromAllOverTheSample) {
    const Scene scene = scene_on_disk(sample_map());
    OnConsole sample(scene);
    sample.console.world.overlay().text({10, 10}, "Hello");
    for (const Camera& camera : cameras_in(scene, 6)) expect_a_good_turn(sample.console, camera, 4);
}

TEST(Pvr, FogsLitSurfacesAfterTheirLight) {
    OnConsole room(scene_of(TestMap{.format = BspFormat::Bsp29,
                                    .room = {{vec3(-128), vec3(128)}, 0, {ramp_light()}},
                                    .worldspawn = "fog 0.5,1,0,0"}));
    std::vector<uint32_t> modes;
    for (const SentStrip& strip : room.console.send({}).strips) {
        if (strip.at({320, 240})) modes.push_back(strip.fog_mode());
    }
    // The texture and the light are drawn with no fog, and then the fog alone.
    EXPECT_THAT(modes, testing::ElementsAre(2, 2, 3));
}

TEST(Pvr, HasAFogTableThatFollowsTheFormula) {
    const pvr::FogTable table({.density = 0.004F});
    for (const double distance : {20.0, 100.0, 300.0, 1000.0}) {
        const double scaled =
            std::ldexp((table.density >> 8) / 128.0, static_cast<int>(table.density & 255)) /
            distance;
        const int exponent = std::ilogb(scaled);
        const auto entry =
            static_cast<size_t>(16 * exponent + 16 * (std::ldexp(scaled, -exponent) - 1));
        EXPECT_NEAR(table.entries.at(entry) >> 8, 255 * (1 - std::exp(-0.004 * distance)), 6)
            << distance;
    }
}

TEST_F(Corpus, OnTheConsoleEveryMapFitsAndSendsAGoodStream) {
    for (const Path& map : maps()) {
        SCOPED_TRACE(map.string());
        const Scene scene = scene_on_disk(map, {.sounds = true});
        OnConsole cooked(scene);
        for (const dreamcast::Budget& budget : dreamcast::budgets_of(cooked.level))
            EXPECT_TRUE(budget.fits()) << budget.name;
        EXPECT_LE(cooked.cooked.losses.light.worst_error, 8);
        expect_a_good_turn(cooked.console, scene.start, 24);
        for (const auto& block : {cooked.cooked.block, cook(scene)}) {
            const auto read = read_leaf(write_leaf(block));
            ASSERT_TRUE(read) << read.error().message;
        }
    }
}

}  // namespace
}  // namespace leafcast::test
