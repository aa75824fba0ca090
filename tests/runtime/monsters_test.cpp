#include "support/playground.h"
#include "support/test_models.h"

namespace leafcast::test {
namespace {

using Happened = GameEvent::Kind;

// The sample's pennant has one sequence, of 20 frames at 15 a second, and so walks at the usual 60.
constexpr float kWave = 20.0F / 15;

Scene with_ghost(TestMap map, const std::string& keys = "") {
    return game_with_models(
               map.add_point("monster_generic",
                             "targetname ghost model pennant.mdl origin 300,0,0 " + keys)
                   .add_point("trigger_relay", "targetname bell"))
        .scene();
}

TEST(Scripts, BringTheirMonsterToItsMarkPlayAndFireOnce) {
    const Playground ground(
        with_ghost(hall().add_point("scripted_sequence",
                                    "targetname scene m_iszEntity ghost m_iszPlay wave m_fMoveTo 1 "
                                    "origin 300,120,0 angles 0,45,0 target bell")));
    ground.run(2);
    EXPECT_THAT(ground.actor("ghost").origin, IsNear(vec3(300, 0, 0), 0.1));
    ground.signal("scene");
    ground.run(1);
    EXPECT_THAT(ground.actor("ghost").origin, IsNear(vec3(300, 60, 0), 1.5));
    ground.run(1 + kWave - 0.1F);
    EXPECT_THAT(ground.actor("ghost").origin, IsNear(vec3(300, 120, 0), 0.1));
    EXPECT_EQ(ground.actor("ghost").angles.y, 45);
    EXPECT_EQ(ground.fired("bell"), 0);
    ground.run(0.2F);
    EXPECT_EQ(ground.fired("bell"), 1);
    ground.signal("scene");
    ground.run(3);
    EXPECT_EQ(ground.fired("bell"), 1);
}

TEST(Scripts, WithAnIdleHoldTheirMonsterUntilTheyAreSignalled) {
    const Playground ground(with_ghost(
        hall().add_point("scripted_sequence",
                         "targetname scene m_iszEntity monster_generic m_flRadius 600 m_iszIdle "
                         "wave m_fMoveTo 4 origin 0,400,0 target bell spawnflags 4")));
    ground.run(5);
    EXPECT_THAT(ground.actor("ghost").origin, IsAt(vec3(0, 400, 0)));
    EXPECT_EQ(ground.fired("bell"), 0);
    ground.signal("scene");
    ground.run(0.1F);
    EXPECT_EQ(ground.fired("bell"), 1);
}

TEST(Scripts, WalkTheirMonsterThroughTheTriggersThatFeelOne) {
    const Playground ground(with_ghost(
        hall()
            .add({{{250, 60, 0}, {350, 70, 90}}}, "trigger_once", "spawnflags 3 target bell")
            .add_point("scripted_sequence", "m_iszEntity ghost m_fMoveTo 2 origin 300,200,0")));
    ground.run(3);
    EXPECT_EQ(ground.fired("bell"), 1);
}

TEST(Scripts, DoNotFireForAMonsterThatIsKilledInThem) {
    const Playground ground(with_ghost(hall().add_point(
        "scripted_sequence", "m_iszEntity ghost m_fMoveTo 1 origin 300,200,0 target bell")));
    ground.run(2);
    ASSERT_TRUE(ground.play->damage(ground.entity("ghost"), 100));
    ground.run(5);
    EXPECT_EQ(ground.fired("bell"), 0);
}

TEST(Monsters, FireOnTheirCondition) {
    for (const auto& [condition, blows] : {std::pair("2", 1), {"3", 2}, {"4", 3}}) {
        const Playground ground(
            with_ghost(hall(), std::string("TriggerTarget bell TriggerCondition ") + condition));
        for (int blow = 1; blow <= 4; ++blow) {
            EXPECT_EQ(ground.play->damage(ground.entity("ghost"), 3), blow <= 3)
                << "it has 8 health";
            ground.run(0.1F);
            EXPECT_EQ(ground.fired("bell"), blow >= blows ? 1 : 0) << condition;
        }
        EXPECT_EQ(ground.count(Happened::Died), 1);
    }
}

TEST(Monsters, OfQuakeFireAsTheyDieAndCountersSayHowManyAreLeft) {
    const Playground ground(hall(BspFormat::Bsp29)
                                .add_point("monster_army", "origin 300,0,24 target all")
                                .add_point("monster_dog", "origin 500,0,24 target all")
                                .add_point("trigger_counter", "targetname all"));
    const auto shoot = [&] {
        ground.run(kStep, {.use = true, .use_shoots = true});
        ground.run(0.1F);
    };
    shoot();
    EXPECT_EQ(ground.printed(), "Only 1 more to go...");
    shoot();
    EXPECT_EQ(ground.printed(), "Sequence completed!");
    EXPECT_EQ(ground.fired("all"), 1);
}

TEST(Makers, MakeAnotherWhenTheLastIsDeadUpToTheirCount) {
    const Playground ground(
        hall()
            .add_point("monstermaker",
                       "monstertype monster_zombie monstercount 2 m_imaxlivechildren 1 delay 1 "
                       "origin 300,0,50 target bell netname made")
            .add_point("trigger_relay", "targetname bell"));
    EXPECT_FALSE(ground.actor("made").visible);
    for (const int made : {1, 2, 2}) {
        ground.run(3);
        EXPECT_EQ(ground.fired("bell"), made);
        ground.play->shoot({0, 0, 40}, {1000, 0, 40}, 100);
    }
    EXPECT_EQ(ground.count(Happened::Died), 2);
}

TEST(Makers, ThatNeverStopHaveThreeChildrenAtATime) {
    const Playground ground(
        hall()
            .add_point("monstermaker",
                       "monstertype monster_zombie monstercount -1 m_imaxlivechildren 0 delay 0 "
                       "origin 300,0,50 target bell")
            .add_point("trigger_relay", "targetname bell"));
    for (int round = 0; round < 20; ++round) {
        ground.run(1);
        EXPECT_LE(std::ranges::count(ground.level.world().actors(), true, &Actor::visible), 3);
        ground.play->shoot({0, 0, 40}, {1000, 0, 40}, 100);
    }
    EXPECT_GT(ground.fired("bell"), 9) << "it goes on making them";
}

TEST(Breakables, LeaveTheItemThatTheyHold) {
    Playground ground(hall().add({{{100, -20, 0}, {140, 20, 40}}}, "func_breakable",
                                 "targetname crate spawnobject 1"));
    ground.signal("crate");
    ground.run(1, kForward);
    EXPECT_EQ(ground.player.vitals.armor, 15);
}

TEST(Sentences, AreSpokenByTheirMonsterWordAfterWord) {
    MemoryGame game = game_with_models(
        hall()
            .add_point("monster_generic", "targetname ghost model pennant.mdl origin 100,0,0")
            .add_point("scripted_sentence",
                       "targetname say entity ghost sentence GREET duration 2 target bell")
            .add_point("trigger_relay", "targetname bell"));
    game.files["/games/mod/sound/sentences.txt"] =
        bytes_of("// words\r\nGREET0 ghost/boo(p200), boo(e50)\r\n");
    game.files["/games/mod/sound/ghost/boo.wav"] = wav_of(std::vector<int16_t>(11025, 900), 11025);
    const Playground ground(game.scene(MemoryGame::kMap, {.sounds = true}));
    const Sound& sound = ground.level.level().sounds[0].sound;
    EXPECT_NEAR(static_cast<double>(sound.frames) / sound.rate, 0.5 + 0.25 + 0.5, 0.001);
    for (int again = 0; again < 2; ++again) {
        ground.signal("say");
        ground.run(0.5F);
    }
    EXPECT_EQ(ground.play->heard().size(), 1U);
    EXPECT_EQ(ground.fired("bell"), 1) << "it is deaf for its duration";
}

TEST(Speakers, AnnounceNowAndThen) {
    MemoryGame game(hall().add_point("speaker", "preset 1 health 10"));
    game.files["/games/mod/sound/sentences.txt"] = bytes_of("C1A0_0 hello");
    game.files["/games/mod/sound/vox/hello.wav"] = wav_of(std::vector<int16_t>(11025, 900), 11025);
    const Playground ground(game.scene(MemoryGame::kMap, {.sounds = true}));
    std::vector<int> heard_at;
    for (int second = 1; second <= 19; ++second) {
        ground.run(1);
        if (!ground.play->heard().empty()) heard_at.push_back(second);
    }
    EXPECT_THAT(heard_at,
                testing::AllOf(testing::Not(testing::IsEmpty()),
                               testing::Each(testing::AllOf(testing::Ge(5), testing::Le(17)))));
}

}  // namespace
}  // namespace leafcast::test
