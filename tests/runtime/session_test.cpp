#include "leafcast/leaf/leaf_file.h"
#include "support/lively.h"
#include "support/walks.h"

namespace leafcast::test {
namespace {

using Drawing = Session::Drawing;
using Happened = GameEvent::Kind;

/// A random walk that also sets entities off, the same for the same seed.
std::vector<GameEvent> roam(const Session& session, uint32_t seed, uint32_t steps) {
    Wanderer wanderer(seed);
    std::vector<GameEvent> events;
    const auto entities = session.level().game_entities.all;
    for (uint32_t step = 0; step < steps; ++step) {
        if (step % 7 == 0 && !entities.empty())
            session.play().signal(entities[(seed + step) % entities.size()].number);
        std::ranges::copy(session.step(wanderer.steer(session.play().player())),
                          std::back_inserter(events));
    }
    return events;
}

void expect_a_save_to_change_nothing(const Scene& scene) {
    const RunningLevel unbroken(scene, Drawing::None);
    roam(unbroken.session(), 1, 200);
    const Buffer save = unbroken.save();
    const std::vector<GameEvent> events = roam(unbroken.session(), 2, 600);

    // The level that is restored has been played differently, and has drawn a frame.
    const RunningLevel restored(scene);
    roam(restored.session(), 3, 50);
    restored.world().build_frame(restored.session().play().camera(), 1);
    ASSERT_TRUE(restored.restore(save));
    EXPECT_TRUE(roam(restored.session(), 2, 600) == events);
    EXPECT_TRUE(restored.save() == unbroken.save());
}

TEST(Saves, GoOnAsIfTheLevelHadNeverStopped) {
    expect_a_save_to_change_nothing(lively_scene());
    expect_a_save_to_change_nothing(living_scene());
}

TEST_F(Corpus, SavesGoOnAsIfTheLevelHadNeverStopped) {
    for (const Path& map : maps()) {
        SCOPED_TRACE(map);
        expect_a_save_to_change_nothing(scene_on_disk(map, {.sounds = true}));
    }
}

TEST(Saves, SayWhyTheyCannotBeUsedAndChangeNothing) {
    const RunningLevel running(lively_scene(), Drawing::None);
    const Buffer save = running.save();
    roam(running.session(), 1, 20);
    const Buffer before = running.save();
    EXPECT_THAT(running.restore(Bytes(save).first(save.size() - 1)),
                FailsWith(Code::BadValue, "cut short"));
    EXPECT_THAT(running.restore(TestMap().bytes()), FailsWith(Code::WrongKind, "not a save"));
    EXPECT_THAT(running.restore(RunningLevel(scene_of(hall())).save()),
                FailsWith(Code::WrongKind, "another level"));
    Buffer changed = save;
    changed.back() ^= 1;
    EXPECT_THAT(running.restore(changed), FailsWith(Code::BadValue, "damaged"));
    changed[4] = 99;
    EXPECT_THAT(running.restore(changed), FailsWith(Code::UnsupportedVersion, "newer"));
    EXPECT_TRUE(running.save() == before);
}

TEST(Saves, OfOneModelDoNotFitAnother) {
    MemoryGame game = game_with_models(TestMap());
    const RunningLevel square(game.scene("/games/mod/square.mdl"));
    const RunningLevel pennant(game.scene("/games/mod/pennant.mdl"));
    EXPECT_THAT(square.restore(pennant.save()), FailsWith(Code::WrongKind, "another level"));
}

TEST(Saves, OpenWhateverTheHostHasPassedInAndDropTheEventsOfTheirPast) {
    const RunningLevel running(lively_scene());
    running.world().add_light({vec3(0), std::numeric_limits<float>::infinity(), vec3(1)});
    running.session().advance(0.001F, {.move = vec3(std::numeric_limits<float>::quiet_NaN())});
    const Buffer save = running.save();
    running.session().play().fire("crate");
    ASSERT_TRUE(running.restore(save));
    EXPECT_TRUE(running.session().advance(0, {}).empty());
}

TEST(Saves, BringBackWhatAFrameShows) {
    const RunningLevel running(lively_scene());
    const auto polygons = [&] {
        return running.world().build_frame({}, 1).translucent_polygons.size();
    };
    const Buffer bare = running.save();
    const size_t without = polygons();
    ASSERT_GT(running.world().add_decal(0, {256, 0, 100}), 0U);
    const Buffer marked = running.save();
    ASSERT_TRUE(running.restore(bare));
    EXPECT_EQ(polygons(), without);
    ASSERT_TRUE(running.restore(marked));
    EXPECT_GT(polygons(), without);
}

TEST(Sessions, StepInLittleMemoryWithNoFramePools) {
    const std::vector<std::byte> block = cook(lively_scene());
    const Level level = Level::in(block);
    std::vector<std::byte> memory(Session::bytes_needed(level, Drawing::None), std::byte{0xee});
    EXPECT_LT(memory.size(), 28U << 10);
    Arena arena(memory);
    const Session session(level, arena, Drawing::None);
    EXPECT_EQ(arena.used(), memory.size());

    const RunningLevel drawn(block);
    EXPECT_TRUE(roam(session, 1, 300) == roam(drawn.session(), 1, 300));
    Buffer save(session.save_bytes());
    session.save(std::as_writable_bytes(std::span(save)));
    EXPECT_TRUE(save == drawn.save()) << "nothing of what the memory held may show";
}

TEST(Sessions, TellWhatHappenedOnce) {
    const RunningLevel running(
        scene_of(hall()
                     .add({{{500, 0, 0}, {510, 60, 90}}}, "func_door",
                          "targetname way angle 90 speed 600 wait -1")
                     .add({{{600, 0, 0}, {610, 9, 9}}}, "func_breakable", "targetname way")),
        Drawing::None);
    const Session& session = running.session();
    EXPECT_EQ(session.play().fire("Way"), 0U);
    EXPECT_EQ(session.play().fire("way"), 2U);
    const auto listed = [](GameEvents events) { return std::vector(events.begin(), events.end()); };
    EXPECT_THAT(listed(session.step({})),
                testing::ElementsAre(GameEvent{Happened::Leaving, 0, 2, 0},
                                     GameEvent{Happened::Fired, 0, 3, 0},
                                     GameEvent{Happened::Removed, 0, 3, 0}));
    // 58 units at ten a step.
    EXPECT_THAT(listed(session.advance(0.2F, {})),
                testing::ElementsAre(GameEvent{Happened::Fired, 0, 2, 6}));
    EXPECT_TRUE(session.step({}).empty());
}

TEST(Sessions, KeepTheirEventsWhileTheHostActsOnThem) {
    RunningLevel running(lively_scene(), Drawing::None);
    running.session().play().fire("door");
    const GameEvents events = running.session().step({});
    const std::vector copy(events.begin(), events.end());
    running.session().play().fire("crate");
    running.change_level(cook(scene_of(hall())));
    EXPECT_THAT(copy, testing::Not(testing::IsEmpty()));
    EXPECT_TRUE(std::ranges::equal(events, copy));
}

TEST(Sessions, SaySoWhenThereAreTooManyEvents) {
    const RunningLevel running(scene_of(hall().add_point("trigger_relay", "targetname a")));
    for (int i = 0; i < 1000; ++i) running.session().play().fire("a");
    EXPECT_EQ(running.session().step({}).back().kind, Happened::TooMany);
}

TEST(Sessions, CarryThePlayerToTheNextLevelByALandmark) {
    const auto with_landmark = [](const std::string& origin) {
        return cook(
            scene_of(hall().add_point("info_landmark", "TargetName mark origin " + origin)));
    };
    RunningLevel running(with_landmark("100,0,0"), Drawing::None);
    for (int step = 0; step < 30; ++step) running.session().step(kForward);
    const Player before = running.session().play().player();
    running.change_level(with_landmark("-400,70,0"), "mark");
    EXPECT_THAT(running.session().play().player().origin, IsAt(before.origin + vec3(-500, 70, 0)));
    EXPECT_EQ(running.session().play().player().velocity, before.velocity);
    EXPECT_EQ(running.session().state().time(), 0);

    running.change_level(with_landmark("9000,0,0"), "mark");
    EXPECT_THAT(running.session().play().player().origin, IsNear(vec3(0, 0, 36), 2))
        << "there is no room";
}

TEST(Sessions, GoOnFromATimeThatIsSet) {
    const RunningLevel running(scene_of(hall()));
    running.session().advance(0.21F, {});
    running.session().play().set_time(10);
    running.session().advance(0.1F, {});
    EXPECT_NEAR(running.world().time(), 10.1, 1e-3);
}

// These files are what users have stored. They must open for ever, so they are never made anew.
TEST(StoredLevels, RunInPlaceAsTheirMapDoes) {
    const RunningLevel fresh(lively_scene(), Drawing::None);
    for (int step = 0; step < 100; ++step) fresh.session().step({});
    for (const char* name : {"version-2-lively-desktop.leaf", "version-2-lively-dreamcast.leaf",
                             "version-3-desktop.leaf", "version-3-dreamcast.leaf"}) {
        SCOPED_TRACE(name);
        const Buffer file = stored_file(name);
        ASSERT_TRUE(read_leaf(file));
        const Level level = Level::in(std::as_bytes(std::span(file)).subspan(sizeof(LeafHeader)));
        std::vector<std::byte> memory(Session::bytes_needed(level));
        Arena arena(memory);
        const Session session(level, arena);
        for (int step = 0; step < 100; ++step) session.step({});
        for (const uint32_t mover : {kLivelyDoor, kLivelyTrain, kLivelyFan}) {
            const vec3 corner = session.state().brushes()[mover].placement.to_world(vec3(20));
            EXPECT_THAT(
                corner,
                IsAt(fresh.session().state().brushes()[mover].placement.to_world(vec3(20))));
            EXPECT_GT(distance(corner, level.brushes[mover].placement.to_world(vec3(20))), 10);
        }
        EXPECT_EQ(session.play().heard().size(), 1U);
        EXPECT_EQ(session.state().pattern_of(32), kStyleOff);
        EXPECT_FALSE(session.world().build_frame(start_camera(level), 1).surfaces.empty());
    }
}

TEST(StoredSaves, OpenOnADesktopAndOnTheConsole) {
    for (const char* name : {"version-3-desktop.leaf", "version-3-dreamcast.leaf"}) {
        const RunningLevel running(read_leaf(stored_file(name)).value());
        ASSERT_TRUE(running.restore(stored_file("version-1.save"))) << name;
        EXPECT_NEAR(running.world().time(), 1, 1e-3);
        EXPECT_FALSE(running.world().brushes()[5].visible) << "the crate is broken";
        const vec3 train = running.world().brushes()[kLivelyTrain].placement.origin;
        running.session().step({});
        EXPECT_THAT(running.world().brushes()[kLivelyTrain].placement.origin,
                    IsAt(train + vec3(0, 80 * kStep, 0)));
    }
}

// Every platform must give these. Change one only with a change that is meant to alter the result.
TEST(Hashes, OfACookedLevelAndOfAWalk) {
    const std::vector<std::byte> block = cook(lively_scene());
    EXPECT_EQ(checksum_of(block), 0xd24891bcU);
    const RunningLevel running(block, Drawing::None);

    Buffer walk;
    for (uint32_t leg = 0; leg < 20; ++leg) {
        append(walk, size_of(roam(running.session(), leg, 60)));
        append(walk, running.session().play().player().origin);
        for (const BrushEntity& brush : running.session().state().brushes())
            append(walk, brush.placement);
    }
    EXPECT_EQ(checksum_of(std::as_bytes(std::span(walk))), 0x7803b857U);
}

}  // namespace
}  // namespace leafcast::test
