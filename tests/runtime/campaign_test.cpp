#include "leafcast/cook/running_campaign.h"
#include "support/playground.h"

namespace leafcast::test {
namespace {

using Turn = Campaign::Turn;

/// Two halls, of which the second's landmark lies 1,000 further along Y. Walking along +X leads
/// from `a` to `b`, and back the other way.
struct Halls {
    explicit Halls(BspFormat format = BspFormat::Bsp30) : a(hall(format)), b(hall(format)) {
        a.add({{{200, -100, 0}, {210, 100, 100}}}, "trigger_changelevel",
              "map B landmark mark changetarget welcome")
            .add_point("info_landmark", "targetname mark origin 0,0,0");
        b.add({{{100, 900, 0}, {110, 1100, 100}}}, "trigger_changelevel", "map a landmark mark")
            .add_point("info_landmark", "targetname mark origin 0,1000,0");
    }

    void begin(const std::string& first = "a") {
        const auto open = [this](std::string_view map) {
            return attempt([&] {
                if (map != "a" && map != "b") refuse(Code::CannotRead, "it is not there");
                return RunningLevel(scene_of(map == "a" ? a : b), Session::Drawing::None);
            });
        };
        campaign.emplace(open(first).value(), first, open);
    }

    /// Walks forward (1), back (-1) or not at all (0), until the level changes or the time is up.
    Turn walk(float way, float seconds = 3) {
        for (long step = 0; step < std::lround(seconds / kStep); ++step) {
            campaign->session().step({{way, 0, 0}});
            if (const Turn turn = campaign->follow().value(); turn != Turn::None) return turn;
        }
        return Turn::None;
    }

    [[nodiscard]] Play& play() { return campaign->session().play(); }
    [[nodiscard]] const BrushEntity& brush(std::string_view name) {
        return *std::ranges::find(campaign->session().state().brushes(),
                                  campaign->session().level().entity_named(name),
                                  &BrushEntity::entity);
    }

    TestMap a, b;
    std::optional<RunningCampaign> campaign;
};

TestBox post_at(float y) {
    return {{{500, y, 0}, {520, y + 20, 100}}};
}

TEST(Campaigns, GoByLandmarksAndFindALevelAsItWasLeft) {
    Halls halls;
    halls.a.add(post_at(0), "func_door", "targetname door angle -1 wait -1");
    halls.b.add(post_at(0), "func_wall", "targetname welcome");
    halls.begin();
    halls.play().fire("door");
    halls.play().hurt_player(30);
    halls.walk(0, 2);
    ASSERT_EQ(halls.walk(1), Turn::Arrived);
    EXPECT_EQ(halls.campaign->map(), "b");
    EXPECT_THAT(halls.play().player().origin, IsNear(vec3(187, 1000, 36), 4));
    EXPECT_NEAR(halls.play().player().velocity.x, 320, 1);
    EXPECT_EQ(halls.play().player().vitals.health, 70);
    halls.walk(0, 0.1F);
    EXPECT_TRUE(halls.brush("welcome").toggled);

    ASSERT_EQ(halls.walk(-1), Turn::Arrived);
    EXPECT_THAT(halls.play().player().origin, IsNear(vec3(123, 0, 36), 4));
    EXPECT_EQ(halls.brush("door").placement.origin.z, 100);
}

TEST(Campaigns, DoNotSendBackOneWhoArrivesInAnExit) {
    Halls halls;
    halls.b.add({{{150, 900, 0}, {400, 1100, 100}}}, "trigger_changelevel", "map a landmark mark");
    halls.begin();
    ASSERT_EQ(halls.walk(1), Turn::Arrived);
    EXPECT_EQ(halls.walk(0), Turn::None);
}

TEST(Campaigns, LeaveOnlyFromWithinATransition) {
    Halls halls;
    halls.a.add({{{0, 50, 0}, {300, 100, 100}}}, "trigger_transition", "targetname mark");
    halls.begin();
    EXPECT_EQ(halls.walk(1, 1.2F), Turn::None);
    halls.play().player().origin.y = 70;
    EXPECT_EQ(halls.walk(-1), Turn::Arrived);
}

TEST(Campaigns, CarryGlobalStatesAndEntities) {
    Halls halls;
    const TestBox cart{{{-40, -40, 0}, {40, 40, 8}}};
    halls.a.add(post_at(0), "func_door", "targetname door globalname gate angle -1 wait -1")
        .add(post_at(100), "func_breakable", "targetname pane globalname glass")
        .add(cart, "func_tracktrain",
             "targetname cart globalname tram target west startspeed 100 speed 100")
        .add_point("path_track", "targetname west target east origin -500,-300,200")
        .add_point("path_track", "targetname east origin 500,-300,200")
        .add_point("env_global", "targetname power globalstate lit triggermode 1");
    halls.b.add(post_at(1000), "func_door", "targetname door globalname gate angle -1 wait -1")
        .add(post_at(1100), "func_breakable", "targetname pane globalname glass")
        .add(post_at(1200), "func_wall", "targetname sign")
        .add(cart, "func_tracktrain", "targetname cart globalname tram target far speed 100")
        .add_point("path_track", "targetname far target near origin -900,700,200")
        .add_point("path_track", "targetname near target end origin -700,700,200")
        .add_point("path_track", "targetname end origin 900,700,200")
        .add_point("env_global", "globalstate lit initialstate 0 spawnflags 1")
        .add_point("trigger_auto", "globalstate lit target sign triggerstate 1");
    halls.begin("b");
    halls.walk(0, 1);
    EXPECT_FALSE(halls.brush("sign").toggled);

    halls.begin();
    for (const char* name : {"door", "pane", "power"}) halls.play().fire(name);
    halls.walk(0, 2);
    ASSERT_EQ(halls.walk(1), Turn::Arrived);
    const vec3 arrived = halls.brush("cart").placement.origin;
    EXPECT_THAT(arrived, IsNear(vec3(-500 + 270, 700, 200), 15));
    halls.walk(0, 1);
    EXPECT_THAT(halls.brush("cart").placement.origin, IsNear(arrived + vec3(100, 0, 0), 0.5));
    EXPECT_EQ(halls.brush("door").placement.origin.z, 100);
    EXPECT_FALSE(halls.brush("pane").blocks);
    EXPECT_TRUE(halls.brush("sign").toggled);
}

TEST(Campaigns, OfQuakeStartEachLevelAnewAndKeepTheRunes) {
    Halls halls(BspFormat::Bsp29);
    halls.a.add(post_at(0), "func_episodegate", "targetname gate spawnflags 2")
        .add(post_at(100), "func_bossgate", "targetname boss")
        .add_point("info_player_start2", "origin -700,0,24");
    halls.b.add_point("item_sigil", "origin 0,0,24 spawnflags 2")
        .add_point("item_key1", "origin 0,0,24")
        .add({{{-210, -100, 0}, {-200, 100, 100}}}, "trigger_changelevel", "map a");
    halls.begin();
    EXPECT_FALSE(halls.brush("gate").blocks);
    halls.play().hurt_player(90);
    ASSERT_EQ(halls.walk(1), Turn::Arrived);
    EXPECT_THAT(halls.play().player().origin, IsNear(vec3(0, 0, 36), 13));
    EXPECT_EQ(halls.play().player().vitals.health, 50);
    ASSERT_EQ(halls.walk(-1), Turn::Arrived);
    EXPECT_EQ(halls.play().player().vitals.carried, 2 * Carried::kFirstRune);
    EXPECT_TRUE(halls.brush("gate").blocks && halls.brush("boss").blocks);
    EXPECT_EQ(halls.play().player().origin.x, -700);
    EXPECT_EQ(halls.campaign->session().state().time(), 0);
}

TEST(Campaigns, GoBackToTheLastAutosaveAfterADeath) {
    Halls halls;
    halls.b.add({{{400, 900, 0}, {410, 1100, 100}}}, "trigger_autosave")
        .add({{{700, 900, 0}, {900, 1100, 100}}}, "trigger_hurt", "dmg 1000");
    halls.begin();
    ASSERT_EQ(halls.walk(1), Turn::Arrived);
    ASSERT_EQ(halls.walk(1, 6), Turn::WentBack);
    EXPECT_THAT(halls.play().player().origin, IsNear(vec3(386, 1000, 36), 5));
    EXPECT_EQ(halls.play().player().vitals.health, 100);
}

TEST(Campaigns, SaveEveryLevelThatWasVisited) {
    Halls halls;
    halls.a.add(post_at(0), "func_breakable", "targetname crate");
    halls.begin();
    halls.play().fire("crate");
    halls.walk(1);
    const Buffer save = halls.campaign->save();
    halls.walk(-1);
    const Buffer later = halls.campaign->save();

    halls.begin();
    ASSERT_TRUE(halls.campaign->load(save));
    EXPECT_EQ(halls.campaign->map(), "b");
    halls.walk(-1);
    EXPECT_FALSE(halls.brush("crate").visible);
    EXPECT_TRUE(halls.campaign->save() == later);
}

TEST(Campaigns, RefuseASaveOfAnotherMapOrADamagedOneAndChangeNothing) {
    Halls halls;
    halls.begin("b");
    const Buffer of_b = halls.campaign->save();
    halls.begin();
    EXPECT_THAT(halls.campaign->load(of_b),
                FailsWith(Code::WrongKind, "another map, b, and this is a"));
    halls.walk(1);
    const Buffer save = halls.campaign->save();
    for (size_t at = 0; at < save.size(); at += at < 200 ? 1 : 97) {
        Buffer changed = save;
        changed[at] ^= 1;
        ASSERT_FALSE(halls.campaign->load(changed)) << at;
        ASSERT_FALSE(halls.campaign->load(Bytes(save).first(at))) << at;
    }
    EXPECT_FALSE(halls.campaign->load(
        Bytes(save).first(SaveHeader::of(std::as_bytes(std::span(save))).own_bytes())));
    EXPECT_TRUE(halls.campaign->save() == save);
}

TEST(Campaigns, GoOnWhereAnExitLeadsNowhere) {
    Halls halls;
    halls.a.add(post_at(0), "trigger_changelevel", "targetname out map lost");
    halls.begin();
    halls.play().fire("out");
    EXPECT_THAT(halls.campaign->follow(),
                FailsWith(Code::CannotRead, "the map lost cannot be opened"));
    EXPECT_EQ(halls.walk(1), Turn::Arrived);
}

}  // namespace
}  // namespace leafcast::test
