#include "support/playground.h"

namespace leafcast::test {
namespace {

const TestBox kCrate{{{100, -24, 0}, {148, 24, 48}}};
const TestBox kCart{{{-64, -64, 0}, {64, 64, 8}}};
const TestBox kAllRound{{{-2000, -2000, 0}, {2000, 2000, 500}}};

void tap(const Playground& ground, float forward, int times) {
    for (int i = 0; i < times; ++i) {
        ground.run(kStep, {{forward, 0, 0}});
        ground.run(kStep);
    }
}

TEST(Pushables, GoAtTheirOwnSpeedAndStopWhenTheyAreLeft) {
    const Playground ground(hall().add(kCrate, "func_pushable", "friction 300"));
    ground.run(1, kForward);
    const float before = ground.place_of("func_pushable").x;
    ground.run(2, kForward);
    EXPECT_NEAR(ground.place_of("func_pushable").x - before, 2 * 100, 25);
    ground.run(1);
    const vec3 resting = ground.place_of("func_pushable");
    ground.run(1);
    EXPECT_EQ(ground.place_of("func_pushable"), resting);
    EXPECT_NEAR(resting.z, 0, 0.2);
}

TEST(Pushables, ArePulledWithTheUseKeyAndStoppedByWalls) {
    Playground ground(hall()
                          .add(kCrate, "func_pushable", "friction 250")
                          .add({{{300, -200, 0}, {320, 200, 200}}}, "func_wall"));
    ground.run(4, kForward);
    EXPECT_NEAR(ground.place_of("func_pushable").x + 124, 300 - 32, 1) << "by the large hull";
    ground.player.turn(30, 0);
    ground.run(1, {.move = {-1, 0, 0}, .use = true});
    EXPECT_LT(ground.place_of("func_pushable").x + 124, 200);
}

TEST(Pushables, FallFloatAndPressTheTriggersThatFeelThem) {
    const Playground ground(
        hall()
            .add({{{100, -24, 300}, {148, 24, 348}}}, "func_pushable", "buoyancy 40")
            .add({{{90, -30, 290}, {160, 30, 300}}}, "func_breakable", "targetname shelf")
            .add({{{50, -200, 0}, {400, 200, 150}}}, "func_water", "skin -3")
            .add({{{90, -30, 200}, {160, 30, 210}}}, "trigger_once",
                 "targetname plate spawnflags 6"));
    ground.signal("shelf");
    ground.run(10);
    EXPECT_NEAR(ground.place_of("func_pushable").z + 300, 150 - 800 / (40 * 48 * 48 * 0.0005), 3);
    EXPECT_EQ(ground.fired("plate"), 1);
}

TestMap with_rails(const std::string& keys) {
    return hall()
        .add(kCart, "func_tracktrain", "targetname cart target b speed 200 wheels 50 " + keys)
        .add_point("path_track", "targetname a target b origin -400,0,100")
        .add_point("path_track", "targetname b target c origin 0,0,100")
        .add_point("path_track", "targetname c origin 400,0,100 netname lift");
}

TEST(Trains, ReverseByQuartersOfTheirSpeedUnlessTheyMayNot) {
    for (const bool is_one_way : {false, true}) {
        Playground ground(with_rails(is_one_way ? "spawnflags 4" : ""));
        ground.put({0, 0, 108});
        ground.use();
        tap(ground, -1, 2);
        const float before = ground.place_of("cart").x;
        ground.run(1);
        EXPECT_NEAR(ground.place_of("cart").x - before, is_one_way ? 0 : -100, 1);
        ground.run(5);
        EXPECT_NEAR(ground.feet().x, is_one_way ? 0 : -400, 1);
    }
}

TestMap with_a_car() {
    return hall()
        .add(kCart, "func_vehicle", "targetname car target bay speed 400 height 4")
        .add_point("path_track", "targetname bay target out origin 0,0,0")
        .add_point("path_track", "targetname out origin -100,0,0");
}

TEST(Vehicles, AreDrivenSteeredAndCoastToAStop) {
    Playground ground(with_a_car());
    ground.put({0, 0, 13});
    ground.run(0.2F);
    ground.use();
    ground.run(2, kForward);
    EXPECT_THAT(ground.feet(), IsNear(vec3(-0.4 * 400 * 2 * 2 / 2, 0, 9), 6));
    ground.run(1, {{1, 1, 0}});
    EXPECT_LT(ground.feet().y, -100) << "the left of one who goes west";
    ground.run(3);
    const vec3 resting = ground.place_of("car");
    ground.run(1);
    EXPECT_EQ(ground.place_of("car"), resting);
    EXPECT_LT(distance(ground.feet(), resting), 12) << "the driver is still aboard";
}

TEST(Vehicles, BounceOffAWallThatTheyMeetHeadOn) {
    Playground ground(with_a_car().add({{{-320, -400, 0}, {-300, 400, 200}}}, "func_wall"));
    ground.put({500, 500, 0});
    ground.signal("car");
    float farthest = 0;
    for (int step = 0; step < 180; ++step) {
        ground.run(kStep);
        farthest = std::min(farthest, ground.place_of("car").x);
    }
    EXPECT_NEAR(farthest, -300 + 64 + 16, 8);
    EXPECT_GT(ground.place_of("car").x, farthest + 50);
}

TEST(Counters, CountDownForAnOffAndTakeAValue) {
    const Playground ground(
        hall()
            .add_point("game_counter", "targetname tally frags 1 health 3 spawnflags 2")
            .add_point("trigger_relay", "targetname less target tally triggerstate 0")
            .add_point("game_counter_set", "targetname nearly target tally frags 2")
            .add_point("game_team_master", "targetname team target tally triggerstate 1"));
    const auto fired_after = [&](std::initializer_list<const char*> names) {
        for (const char* name : names) ground.signal(name);
        ground.run(kStep);
        return ground.fired("tally");
    };
    EXPECT_EQ(fired_after({"tally", "less"}), 0);
    EXPECT_EQ(fired_after({"tally"}), 0);
    EXPECT_EQ(fired_after({"team"}), 1);
    EXPECT_EQ(fired_after({"nearly", "tally"}), 2);
}

TEST(AirTanks, GiveABreathEachHalfMinute) {
    Playground ground(hall()
                          .add(kAllRound, "func_water", "skin -3")
                          .add_point("item_airtank", "target lamp origin 0,300,0")
                          .add_point("trigger_relay", "targetname lamp"));
    ground.run(8);
    ground.put({0, 300, 0});
    ground.run(2);
    EXPECT_NEAR(ground.player.vitals.air, 10, 0.1);
    EXPECT_EQ(ground.fired("lamp"), 1);
}

TEST(TrackChanges, CarryATrainToTheOtherTrackWhereItDrivesOn) {
    Playground ground(with_rails("")
                          .add({{{-80, -80, -16}, {80, 80, -8}}}, "func_trackautochange",
                               "targetname lift origin 400,0,300 height 200 rotation 90 speed 200 "
                               "spawnflags 8 train cart toptrack top bottomtrack c")
                          .add_point("path_track", "targetname top target end origin 400,0,300")
                          .add_point("path_track", "targetname end origin 400,300,300"));
    ground.put({30, 0, 108});
    ground.signal("cart");
    ground.run(2.6F);
    EXPECT_THAT(ground.place_of("cart"), IsNear(vec3(400, 0, 215), 10));
    ground.run(4);
    EXPECT_THAT(ground.feet(), IsNear(vec3(400, 330, 308), 1));
}

TEST(Retargets, DivertOutputsPathsAndTeleports) {
    Playground ground(
        with_rails("")
            .add({{{-50, 450, 0}, {50, 550, 50}}}, "trigger_teleport",
                 "targetname gate target here")
            .add_point("info_target", "targetname here origin 0,900,0")
            .add_point("info_target", "targetname there origin 700,900,0")
            .add_point("trigger_relay", "targetname idle")
            .add_point("trigger_relay", "targetname bell")
            .add_point("path_track", "targetname siding origin 0,-300,100")
            .add_point("trigger_changetarget", "targetname swap target idle m_iszNewTarget bell")
            .add_point("trigger_changetarget", "targetname swap target b m_iszNewTarget siding")
            .add_point("trigger_changetarget", "targetname swap target gate m_iszNewTarget there"));
    for (const char* name : {"swap", "idle", "cart"}) ground.play->fire(name);
    ground.put({0, 500, 0});
    ground.run(3);
    EXPECT_EQ(ground.fired("bell"), 1);
    EXPECT_THAT(ground.place_of("cart"), IsAt(vec3(0, -300, 100)));
    EXPECT_THAT(ground.feet(), IsNear(vec3(700, 900, 0), 0.1));
}

TEST(Gravity, ScalesAJump) {
    const Playground ground(hall().add(kAllRound, "trigger_gravity", "gravity 0.25"));
    ground.run(0.1F);
    ground.run(268.3F / 200, {.jump = true});
    EXPECT_NEAR(ground.feet().z, 4 * 45, 1);
}

TEST(Friction, LengthensASlide) {
    const auto slide_on = [](const TestMap& map) {
        const Playground ground(map);
        ground.run(0.1F);
        ground.player.velocity.x = 300;
        ground.run(8);
        return ground.feet().x;
    };
    EXPECT_NEAR(slide_on(hall().add(kAllRound, "func_friction", "modifier 20")) / slide_on(hall()),
                5, 0.4);
}

TEST(LongJumps, NeedTheModuleAndAFreshCrouch) {
    const auto speed_of = [](const TestMap& map, float crouched) {
        const Playground ground(map);
        ground.run(0.5F, kForward);
        ground.run(crouched, {.move = {1, 0, 0}, .crouch = true});
        ground.run(kStep, {.move = {1, 0, 0}, .jump = true, .crouch = true});
        return ground.player.velocity.x;
    };
    const TestMap with_module = hall().add_point("item_longjump", "origin 0,0,0");
    EXPECT_NEAR(speed_of(with_module, 0.1F), 560, 1);
    EXPECT_LT(speed_of(with_module, 1.2F), 330);
    EXPECT_LT(speed_of(hall(), 0.1F), 330);
}

TEST(Currents, CarryASwimmerAtFiftyForEachDepth) {
    TestMap map = hall();
    map.divider = {2, 500, -10};
    const Playground ground(map);
    const float before = ground.feet().y;
    ground.run(2);
    EXPECT_NEAR(ground.feet().y - before, 2 * 150, 3);
}

TEST(Cameras, TakeTheViewFollowTheirPathAndGiveItBack) {
    const Playground ground(hall()
                                .add_point("info_target", "targetname sight origin 0,1500,200")
                                .add_point("path_corner", "targetname a target b origin 0,0,200")
                                .add_point("path_corner", "targetname b origin 0,900,200")
                                .add_point("trigger_camera",
                                           "targetname eye target sight moveto a speed 100 wait 5 "
                                           "origin 0,0,200 spawnflags 4"));
    ground.signal("eye");
    ground.run(4.5F, kForward);
    EXPECT_THAT(ground.play->camera().eye, IsNear(vec3(0, 100 * (4.5 - 0.5), 200), 10));
    EXPECT_NEAR(ground.play->camera().angles.y, 90, 6);
    EXPECT_THAT(ground.feet(), IsNear(vec3(0), 0.1));
    ground.run(1);
    EXPECT_THAT(ground.play->camera().eye, IsAt(ground.player.eye()));
    EXPECT_EQ(ground.fired("eye"), 1);
}

TEST(Observers, StartInFlightAndDoNotFallToTheirDeath) {
    TestMap map{.room = {{{-500, -500, 0}, {500, 500, 2000}}}, .hulls = true};
    map.add_point("info_player_start", "origin 0,0,1500");
    EXPECT_FALSE(Playground(map).player.flying) << "a single player's drop is the mapper's wish";
    EXPECT_TRUE(Playground(map.add_point("info_player_teamspawn", "origin 0,0,36")).player.flying);
    EXPECT_FALSE(
        Playground(hall().add_point("info_player_teamspawn", "origin 90,0,36")).player.flying);
}

TEST(UnknownClasses, TellOfEachTouchAndSignal) {
    const Playground ground(hall()
                                .add(kCrate, "func_capture", "targetname flag team red")
                                .add_point("info_target", "origin 0,0,36"));
    ground.run(1, kForward);
    ground.signal("flag");
    ground.run(1, {{-1, 0, 0}});
    EXPECT_EQ(ground.count(GameEvent::Kind::Touched), 2);
    EXPECT_EQ(ground.count(GameEvent::Kind::Signalled), 1);
    EXPECT_EQ(ground.level.level().value_of(ground.events[0].entity, "team"), "red");
}

TEST(Music, IsAskedForOnceByATouchASignalOrAPlayerWithinTheRadius) {
    const Playground ground(
        hall()
            .add(kCrate, "trigger_cdaudio", "health 7")
            .add_point("target_cdaudio", "targetname hush health -1")
            .add_point("target_cdaudio", "health 3 radius 100 origin 150,90,36")
            .add_point("target_cdaudio", "health 4 radius 100 origin -90,90,36"));
    ground.run(1, kForward);
    ground.signal("hush");
    ground.signal("hush");
    ground.run(0.5F, {{-1, 0, 0}});
    std::vector<int32_t> tracks;
    for (const GameEvent& event : ground.events) {
        if (event.kind == GameEvent::Kind::Music) tracks.push_back(event.track);
    }
    EXPECT_THAT(tracks, testing::UnorderedElementsAre(3, 7, -1));
}

}  // namespace
}  // namespace leafcast::test
