#include "leafcast/cook/land/lighting.h"
#include "leafcast/cook/land/shadows.h"
#include "leafcast/leaf/leaf_file.h"
#include "leafcast/system/parallel.h"
#include "support/console.h"
#include "support/pictures.h"
#include "support/test_land.h"

namespace leafcast::test {
namespace {

constexpr float kPlanetRadius = 4000;

/// A bumpy red globe, whose two parts have different materials.
Scene planet(bool inside_out, vec3 centre, bool two_sided = false) {
    MeshPart north = globe_of(72, TestLand::kUnlit, {200, 0, 0, 255}, [](vec3 way) {
        return kPlanetRadius + 0.25F * hill_height(vec2(way.x + way.z, way.y - way.z) * 6000.0F);
    });
    if (inside_out) north.turn_over();
    north.two_sided = two_sided;
    MeshPart south = north;
    south.skin_slot = TestLand::kChequered;
    north.triangles.erase(north.triangles.begin(), north.triangles.begin() + 9000);
    south.triangles.resize(9000);
    TestLand land;
    land.add({north, south}, {.origin = centre});
    return land.scene();
}

/// The volume that the drawn land encloses. It fails the test unless the mesh is closed: each edge
/// must also run the other way, between exactly the same points.
double volume_of(const LandFrame& land, vec3 centre) {
    using Edge = std::array<float, 6>;
    std::array<std::vector<Edge>, 2> ways;
    double volume = 0;
    for (const LandMesh& mesh : land.solid) {
        for (uint32_t i = mesh.corners.first; i < mesh.corners.end(); i += 3) {
            const Triangle triangle = land.triangle_at(mesh, &land.corners[i]);
            const auto at = [&](size_t corner) { return triangle[corner % 3].position; };
            volume +=
                dot(glm::dvec3(at(0) - centre), glm::dvec3(front_of({at(0), at(1), at(2)}))) / 6;
            for (size_t corner = 0; corner < 3; ++corner) {
                const vec3 a = at(corner);
                const vec3 b = at(corner + 1);
                ways[0].push_back({a.x, a.y, a.z, b.x, b.y, b.z});
                ways[1].push_back({b.x, b.y, b.z, a.x, a.y, a.z});
            }
        }
    }
    for (std::vector<Edge>& edges : ways) std::ranges::sort(edges);
    EXPECT_TRUE(ways[0] == ways[1]);
    return volume;
}

TEST(LandDetails, StayClosedAndChangeByDegrees) {
    const vec3 centre(30000, -20000, 500);
    const RunningLevel running(planet(false, centre));
    const Camera camera{centre + vec3(-3 * kPlanetRadius, 0, 0)};
    std::vector<double> volumes;
    std::vector<size_t> counts;
    // Less detail brings the bands in, as backing away would, with the whole planet in view.
    for (int step = 0; step < 90; ++step) {
        running.world().set_detail(40 * std::pow(0.94F, static_cast<float>(step)));
        const Frame& frame = running.world().build_frame(camera, 1);
        volumes.push_back(volume_of(frame.lands[0], centre));
        counts.push_back(land_triangles(frame));
    }
    EXPECT_EQ(counts.front(), 4U * 72 * 71);
    EXPECT_LT(counts.back(), counts.front() / 8);
    EXPECT_NEAR(volumes.front(), 4.19 * std::pow(kPlanetRadius, 3), 0.1 * volumes.front());
    for (size_t i = 1; i < volumes.size(); ++i)
        EXPECT_LT(std::abs(volumes[i] - volumes[i - 1]),
                  0.15 * std::abs(volumes.front() - volumes.back()))
            << i;
}

class LandLook : public EachBackend {};

TEST_P(LandLook, NoBackgroundShowsThroughOnAFlightAcrossEveryBand) {
    const vec3 centre(-9000, 14000, 300);
    // llvmpipe culls before it rounds corners to 256ths of a pixel. So it can drop a sliver that
    // the rounding turns over, and leave a pinhole that is no crack of ours.
    const RunningLevel running(planet(true, centre, GetParam() == Backend::Gl));
    World& world = running.world();
    const LandSettings& settings = running.level().land.settings;
    // So that the last band ends well inside the planet.
    const float detail =
        1.2F * kPlanetRadius / MorphBand::all_for(settings, kUsualTolerance)[0].end;
    world.set_detail(detail);
    const auto renderer = make_renderer(GetParam(), running.level(), {.width = 320, .height = 240});
    std::set<uint32_t> details;
    for (int step = 0; step < 100; ++step) {
        const auto time = static_cast<float>(step);
        const vec3 eye = centre + vec3(0.8F, 0.1F, 0.1F) * kPlanetRadius * (time / 50 - 1);
        const Frame& frame = world.build_frame(
            {eye, {30 * std::sin(time / 7), 40 * std::sin(time / 3), time}}, 4.0F / 3);
        for (const LandMesh& mesh : frame.lands[0].solid) {
            for (const Fragment& fragment : running.level().land.fragments) {
                for (uint32_t i = 0; i < kDetails; ++i) {
                    if (fragment.corners_of(i).first == mesh.corners.first) details.insert(i);
                }
            }
        }
        renderer->draw(frame);
        ASSERT_EQ(std::ranges::count_if(renderer->picture().pixels,
                                        [](Rgba pixel) { return pixel.b != 0; }),
                  0)
            << step;
    }
    EXPECT_EQ(details.size(), kDetails);
}

TEST_P(LandLook, FewerTrianglesLookTheSame) {
    const RunningLevel running(TestLand::hills(100, 200).scene());
    const Camera camera{{-7000, -7000, 2500}, {15, 45, 0}, 70};
    const size_t sent = land_triangles(running.world().build_frame(camera, 4.0F / 3));
    const Image simpler = draw(GetParam(), running, camera);
    running.world().set_detail(std::numeric_limits<float>::infinity());
    EXPECT_LT(sent, land_triangles(running.world().build_frame(camera, 4.0F / 3)) / 2);
    EXPECT_GT(psnr(shrunk(simpler, 8), shrunk(draw(GetParam(), running, camera), 8)), 35);
}

MeshPart square_at(float x, float half, uint32_t slot, Rgba color) {
    return grid_of(1, 1, slot, [&](uint32_t column, uint32_t row) {
        return point_of({x, column == 0 ? half : -half, row == 0 ? -half : half}, {-1, 0, 0}, color,
                        vec2(column, row));
    });
}

TEST_P(LandLook, TranslucentFragmentsBlendFromTheFarthestOverABackdropThatFogSpares) {
    TestLand land;
    land.add({square_at(100, 400, TestLand::kGlass, {255, 0, 0, 128})});
    land.add({square_at(200, 400, TestLand::kGlass, {0, 255, 0, 127})});
    land.add({square_at(90000, 9000, TestLand::kUnlit, {0, 0, 255, 255})}, {}, true);
    EXPECT_THAT(middle(land.scene()), IsColor(vec3(128, 64, 64)));

    TestLand foggy;
    foggy.file.scenery.view_distance = 5000;
    foggy.add({square_at(9000, 900, TestLand::kUnlit, {255, 0, 0, 255})});
    const Rgba sky = middle(foggy.scene(), {vec3(0), {1, 0, 0}});
    EXPECT_GT(sky.b, sky.r) << "the square is past the view distance";
    foggy.add({square_at(90000, 9000, TestLand::kUnlit, kBlack)}, {}, true);
    EXPECT_NEAR(middle(foggy.scene()).b, 0.6 * sky.b, 8);
}

TEST_P(LandLook, ShadowsGoRoundWithTheSunAndNightIsDark) {
    TestLand land;
    land.add({grid_of(40, 40, TestLand::kPlain, [](uint32_t column, uint32_t row) {
        return point_of(vec3(vec2(column, row) * 100.0F - 2000.0F, 0), {0, 0, 1});
    })});
    const uint32_t sphere = land.add(
        {globe_of(8, TestLand::kPlain, kWhite, [](vec3) { return 300.0F; })}, {.origin{0, 0, 900}});
    for (const float y : {-9000.0F, 9000.0F}) land.place(sphere, {.origin{0, y, 0}});
    const RunningLevel running(land.scene());
    ASSERT_EQ(running.level().land.instances.size(), 3U);
    const auto red_at = [&](float hour, vec2 place) {
        running.world().set_hour(hour);
        return draw(GetParam(), running, {{place, 50}, {89, 0, 0}}, {.width = 8, .height = 8})
            .at(4, 4)
            .r;
    };
    // At 9 the sun is 45 degrees round from the east, on a circle that leans 30 to the south.
    const vec2 west(-900 / 0.866F, 900 * 0.577F);
    const vec2 east(-west.x, west.y);
    EXPECT_LT(red_at(9, west) + 80, red_at(9, east));
    EXPECT_LT(red_at(15, east) + 80, red_at(15, west));
    EXPECT_NEAR(red_at(10.5F, west), (red_at(9, west) + red_at(12, west)) / 2.0, 2);
    EXPECT_LT(red_at(24, east), red_at(12, east) / 2);
}

TEST_P(LandLook, OneFrameDrawsAndTracesSeveralLevels) {
    std::array<TestLand, 3> lands;
    lands[0].add({square_at(-100, 50, TestLand::kUnlit, kWhite)});
    for (size_t i = 1; i < 3; ++i) {
        lands[i].file.images[0].true_color =
            Image(8, 8, i == 1 ? Rgba{0, 200, 0, 255} : Rgba{0, 0, 200, 255});
        lands[i].add({square_at(300, 50, TestLand::kUnlit, kWhite)});
    }
    const RunningLevel home(lands[0].scene());
    const auto renderer = make_renderer(GetParam(), home.level(), {.width = 16, .height = 16});
    for (size_t i = 1; i < 3; ++i) {
        const std::vector<std::byte> block = cook(lands[i].scene());
        const Level level = Level::in(block);
        std::vector<std::byte> memory(Landscape::bytes_needed(level));
        Arena arena(memory);
        Landscape neighbour(level, arena);
        home.world().set_neighbour(2, &neighbour);
        renderer->draw(home.world().build_frame({}, 1));
        EXPECT_THAT(renderer->picture().at(8, 8),
                    IsColor(i == 1 ? vec3(0, 200, 0) : vec3(0, 0, 200)));
        EXPECT_NEAR(home.world().trace(vec3(0), {1000, 0, 0}).end.x, 300, 0.1);
        home.world().set_neighbour(2, nullptr);
    }
    EXPECT_FALSE(home.world().trace(vec3(0), {1000, 0, 0}).hit());
}

ON_EACH_BACKEND(LandLook);

MeshPart floor_at(float height, float half, uint32_t cells, float slope = 0) {
    return grid_of(cells, cells, TestLand::kPlain, [&](uint32_t column, uint32_t row) {
        const vec2 place = (vec2(column, row) * (2 / static_cast<float>(cells)) - 1.0F) * half;
        return point_of({place, height + slope * place.x}, {-slope, 0, 1});
    });
}

TEST(LandLight, ASheetShadesWhatIsUnderItButAShoreDoesNotDarkenTheSea) {
    const auto red_at = [](const TestLand& land, vec3 eye, float pitch = 89) {
        return draw(Backend::Soft, land.scene(), {eye, {pitch, 0, 0}, 10}, 0,
                    {.width = 8, .height = 8})
            .at(4, 4)
            .r;
    };
    TestLand open;
    open.add({floor_at(0, 2000, 8)});
    TestLand roofed = open;
    roofed.add({floor_at(100, 900, 1)});
    TestLand shore = open;
    shore.add({floor_at(-40, 2000, 8, 0.3F)});
    EXPECT_LT(red_at(roofed, {0, 0, 50}), red_at(open, {0, 0, 50}) / 2);
    EXPECT_GT(red_at(shore, {100, 0, 50}), red_at(open, {100, 0, 50}) - 25);

    TestLand sphere;
    MeshPart part = globe_of(12, TestLand::kPlain, kWhite, [](vec3) { return 300.0F; });
    sphere.add({part});
    const int below = red_at(sphere, {0, 0, -400}, -89);
    sphere.file.scenery.meshes[0][0].two_sided = true;
    EXPECT_EQ(red_at(sphere, {0, 0, -400}, -89), below)
        << "a closed shape is lit alike with two sides";
}

TEST(LandLight, OfSharedRaysIsThatOfCastingThemAll) {
    using namespace baker;
    const TestLand hills = TestLand::hills(60, 80);
    Soup soup;
    for (const SceneryPlacing& each : hills.file.scenery.placings) {
        for (const MeshPart& part : hills.file.scenery.meshes[each.mesh])
            soup.add(part, 0, each.placement);
    }
    soup.weld();
    const std::array coats{CoatTraits{true, false, false, false, false, true}};
    const std::vector<DayColors> shared = light_land(soup, {}, {}, coats);

    Shadows shadows(soup, coats);
    shadows.commit();
    const Buffer buried = shadows.just_buried(soup);
    int sunless = 0;
    int wrong = 0;
    for (size_t i = 0; i < shared.size(); ++i) {
        const uint32_t rays = buried[i] != 0 ? 0 : Shadows::kMostSkyRays;
        const DayColors whole =
            shadows.colors_of(soup.points[i], rays, shadows.cast(soup.points[i], rays, ~0U));
        const DayColors unshaded = shadows.colors_of(soup.points[i], 0, 0);
        for (size_t key = 0; key < kDayKeys; ++key) {
            sunless += rgba_of(unshaded[key]).g - rgba_of(whole[key]).g > 16 ? 1 : 0;
            wrong += std::abs(rgba_of(whole[key]).g - rgba_of(shared[i][key]).g) > 16 ? 1 : 0;
        }
    }
    RecordProperty("sunless", sunless);
    RecordProperty("wrong", wrong);
    EXPECT_GT(sunless, 5000);
    EXPECT_LT(wrong, sunless / 20);
}

TEST(LandDetails, ASmallThingKeepsItsShapeBesideAHugeOneAndTilesJoinTheGround) {
    TestLand land;
    land.add({floor_at(0, 800'000, 1)});
    land.add({floor_at(3.3F, 2, 1)});
    const uint32_t tile = land.add({floor_at(50, 500, 4)}, {.origin{2000, 0, 0}});
    for (const float x : {3000.0F, 4000.0F}) land.place(tile, {.origin{x, 0, 0}});
    const RunningLevel running(land.scene());
    EXPECT_NEAR(running.world().trace({1.9F, 0, 9}, {1.9F, 0, -9}).end.z, 3.3 + kGap, 0.01);
    EXPECT_TRUE(running.level().land.instances.empty());
}

TEST(LandOnTheConsole, IsSoundAndCoversWhatSoftDraws) {
    const std::vector<std::byte> block =
        read_leaf(write_leaf(for_console(planet(true, vec3(0))).block)).value();
    TestConsole console(Level::in(block));
    // The last is so near the ground that it must be clipped.
    for (const vec3 eye :
         {vec3(0), vec3(2000, 0, 0), console.world.trace(vec3(0), {0, 0, -9000}, 6).end}) {
        const Camera camera{eye, {20, 30, 0}};
        const SentFrame frame = console.send(camera);
        EXPECT_EQ(frame.fault, "");
        EXPECT_EQ(console.renderer.counters().dropped, 0U);
        for (int i = 0; i < 48; ++i) {
            const vec2 place = vec2(i % 8, i / 8) * 80.0F + 40.3F;
            std::optional<SentVertex> nearest;
            for (const SentStrip& strip : frame.strips) {
                const std::optional<SentVertex> there = strip.at(place);
                if (there && (!nearest || there->z > nearest->z)) nearest = there;
            }
            const Transform turn = Transform::from(eye, camera.angles);
            const vec3 way = turn.turn({1, 1 - place.x / 320, 0.75F - place.y / 320});
            const float depth = 9000 * console.world.trace(eye, eye + 9000.0F * way).fraction;
            ASSERT_TRUE(nearest) << i;
            EXPECT_NEAR(1 / nearest->z, depth, 0.05 * depth + 1) << i;
        }
    }
}

TEST(LandOnTheConsole, ANeighbourHasItsOwnTextures) {
    TestLand land;
    land.add({square_at(300, 50, TestLand::kChequered, kWhite)});
    const std::vector<std::byte> block = for_console(land.scene()).block;
    const Level level = Level::in(block);
    TestConsole console(level);
    std::vector<std::byte> memory(Landscape::bytes_needed(level));
    Arena arena(memory);
    Landscape neighbour(level, arena);
    const uint32_t bytes = size_of(level.texels);
    console.texture_memory.resize(bytes);
    const std::span<uint16_t> texels = std::span(console.texture_memory).subspan(bytes / 2);
    console.world.set_neighbour(1, &neighbour);
    console.renderer.load_neighbour(1, level, {texels.data(), bytes});
    const SentFrame frame = console.send({});
    EXPECT_EQ(frame.strips[2].texture_address(), frame.strips[0].texture_address() + bytes);
    EXPECT_TRUE(std::ranges::equal(texels, std::span(console.texture_memory).first(texels.size())));
}

TEST(LandFiles, AreTheSameAtAnyCountOfThreads) {
    const TestLand land = TestLand::hills(24, 30);
    EXPECT_TRUE(Threads(1).run([&] { return cook(land.scene()); }) == cook(land.scene()));
}

TEST(LandFiles, ComeFromTheCacheUnlessTheyAreDamagedOrTheSceneHasChanged) {
    std::map<std::string, Buffer> kept;
    int bakes = 0;
    const LandCache cache{[&](const std::string& name) { return kept[name]; },
                          [&](const std::string& name, Bytes land) {
                              kept[name].assign(land.begin(), land.end());
                              ++bakes;
                          }};
    TestLand land = TestLand::hills(8, 12);
    const std::vector<std::byte> fresh = cook(land.scene());
    EXPECT_TRUE(cook(land.scene(cache)) == fresh);
    EXPECT_TRUE(cook(land.scene(cache)) == fresh);
    EXPECT_EQ(bakes, 1);
    kept.begin()->second[200] ^= 1U;
    EXPECT_TRUE(cook(land.scene(cache)) == fresh);
    EXPECT_EQ(bakes, 2);

    Scenery& scenery = land.file.scenery;
    const std::vector<std::function<void()>> changes{
        [&] { scenery.meshes[0][0].points[5].position.z += 9; },
        [&] { scenery.meshes[0][0].is_solid = false; },
        [&] { scenery.placings.back().placement.origin.x += 9; },
        [&] { scenery.view_distance = 900; },
        [&] { land.file.tables.skins[TestLand::kPlain].fullbright = true; }};
    for (const auto& change : changes) {
        change();
        EXPECT_TRUE(cook(land.scene(cache)) == cook(land.scene()));
    }
    EXPECT_EQ(bakes, 7);
}

TEST(LandFiles, AreHarmlessIfTamperedWith) {
    const TestLand land = TestLand::hills(24, 30);
    const std::vector<std::byte> whole = cook(land.scene());
    EXPECT_TRUE(read_leaf(write_leaf(whole)).value() == whole);

    // Each table is damaged as often as any other, however small it is.
    Level level = Level::in(whole);
    std::vector<std::span<const std::byte>> tables{level.land_block.first(sizeof(LandHeader))};
    level.land.for_each_table([&](const auto& table) { tables.push_back(std::as_bytes(table)); });
    std::mt19937 random(3);
    int refused = 0;
    for (size_t turn = 0; turn < 600; ++turn) {
        const std::span<const std::byte> table = tables[turn % tables.size()];
        std::vector<std::byte> block = whole;
        const std::array<uint32_t, 6> values{0,          1,     300,
                                             0x4b000000, kNone, static_cast<uint32_t>(random())};
        std::memcpy(
            block.data() + (table.data() - whole.data()) + random() % (table.size() / 4) * 4,
            &values[random() % values.size()], 4);
        Result<std::vector<std::byte>> read = read_leaf(write_leaf(block));
        refused += read ? 0 : 1;
        if (!read) continue;
        const RunningLevel running(std::move(*read));
        draw(Backend::Soft, running, start_camera(running.level()),
             {.width = 32, .height = 24, .threads = 1});
        EXPECT_LE(running.world().trace({-900, -900, 900}, {900, 900, -900}, 200).fraction, 1);
    }
    EXPECT_GT(refused, 150);
}

}  // namespace
}  // namespace leafcast::test
