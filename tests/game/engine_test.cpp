#include <gmock/gmock.h>

#include "leafcast/runtime/squeeze.h"
#include "support/game.h"
#include "support/plain_platform.h"
#include "support/test_land.h"

namespace leafcast::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class InAGame : public testing::Test {
protected:
    InAGame() {
        const Path sample = sample_map().parent_path().parent_path();
        folder.write("things/bug.mdl", read_file(sample / "models/scarab.mdl"));
        folder.write("ding.wav", read_file(sample / "sound/buttons/button1.wav"));
        folder.write("badge.TGA", read_file(sample / "gfx/env/eveningup.tga"));
        Warnings warnings;
        assets = require(GameAssets::in(disk, folder.path, 2, warnings));
        const SceneOptions options{.sounds = true, .assets = &assets};
        platform.scenes = {
            {"cloister", scene_on_disk(sample_map(), options)},
            {"undercroft", scene_on_disk(sample / "maps/undercroft.bsp", options)},
            {std::string(kBlankLevel), require(blank_scene(disk, options, warnings))}};
    }

    void run(int frames) {
        for (int i = 0; i < frames; ++i)
            ASSERT_TRUE(engine.next_frame()) << testing::PrintToString(platform.lines);
    }
    void take_exit() {
        const vec3 exit = engine.entity("trigger_changelevel").origin;
        // A player who arrives inside an exit has to step out before it fires.
        engine.put_player(engine.world().level().settings->start_eye, vec3(0));
        run(1);
        ASSERT_TRUE(engine.put_player(exit + vec3(0, 0, 10), vec3(0)));
        for (int i = 0; i < 5 && (i == 0 || !engine.has_arrived()); ++i) run(1);
    }

    TemporaryFolder folder;
    DiskSource disk;
    GameAssets assets;
    PlainPlatform platform;
    Engine engine{platform};
};

TEST_F(InAGame, KeepsACameraThatWasSetBeforeAnyLevel) {
    engine.camera.eye = {1, 2, 3};
    run(1);
    EXPECT_EQ(engine.camera.eye, vec3(1, 2, 3));
}

TEST_F(InAGame, HasATitleScreenWithNoLevel) {
    engine.write({0, 0}, "ab");
    engine.draw("badge", {10, 10});
    engine.play("ding");
    engine.play_music("tune");
    run(1);
    EXPECT_EQ(platform.frame->translucent_polygons.size(), 3U);
    EXPECT_TRUE(platform.frame->surfaces.empty() && platform.frame->meshes.empty());
    EXPECT_EQ(platform.frame->background(), kBlack);
    EXPECT_EQ(platform.heard.size(), 1U);
    engine.draw("shield", {0, 0});
    EXPECT_FALSE(engine.next_frame());
    EXPECT_THAT(platform.lines, ElementsAre("the level has no picture named shield"));
}

TEST_F(InAGame, FindsAMapsEntitiesAndHearsWhatTheyDo) {
    engine.load("cloister");
    EXPECT_EQ(engine.count_entities("trigger_changelevel"), 1U);
    EXPECT_EQ(engine.value_of(engine.entity("trigger_changelevel"), "map"), "undercroft");
    EXPECT_EQ(engine.entity("passage").kind, "info_landmark");
    const LevelEntity shut = engine.entity("gate");
    engine.fire("gate");
    run(1);
    EXPECT_TRUE(std::ranges::any_of(engine.events(), [&](const GameEvent& event) {
        return event.kind == GameEvent::Kind::Leaving && engine.entity_of(event).name == "gate";
    }));
    engine.paused = true;
    const vec3 moving = engine.entity("gate").origin;
    const VoiceId ding = engine.play("ding");
    run(5);
    EXPECT_EQ(engine.entity("gate").origin, moving);
    EXPECT_THAT(platform.heard, ElementsAre(testing::Field(&Heard::id, ding)));
    engine.paused = false;
    run(10);
    EXPECT_GT(distance(engine.entity("gate").origin, shut.origin), 40);
    EXPECT_FALSE(platform.heard.empty());
}

TEST_F(InAGame, SpawnsModelsInAMapAndWalksIntoThem) {
    engine.load("cloister");
    const vec3 start = engine.machinery().player().origin;
    const vec3 way = Transform::from(vec3(0), {0, engine.camera.angles.y, 0}).forward;
    Actor& bug = *engine.spawn(
        "bug", engine.trace(start + way * 90.0F, start + way * 90.0F - vec3(0, 0, 99)).end);
    bug.scale = 2;
    EXPECT_TRUE(engine.spawn("bug", vec3(0)) && !engine.spawn("bug", vec3(0)));
    EXPECT_EQ(engine.actor_between(start - vec3(0, 0, 20), bug.origin + vec3(0, 0, 9)), nullptr);
    engine.set_solid(bug);
    EXPECT_EQ(engine.actor_between(start - vec3(0, 0, 20), bug.origin + vec3(0, 0, 9)), &bug);
    engine.controls.move.x = 1;
    const Box box = engine.box_of(bug);
    const auto is_in_it = [&] {
        return box_of(Hull::Standing, Game::HalfLife)
            .moved(engine.machinery().player().origin)
            .overlaps(box);
    };
    for (int i = 0; i < 5; ++i) {
        run(1);
        EXPECT_FALSE(is_in_it());
    }
    EXPECT_LT(box.distance_to(engine.machinery().player().origin), 24);
    engine.put_player(start + vec3(0, 0, 28), engine.camera.angles);
    bug.visible = false;
    run(3);
    EXPECT_TRUE(is_in_it());
}

TEST_F(InAGame, FollowsExitsOnlyIfAskedAndResumesAfterARestart) {
    engine.load("cloister");
    engine.spawn("bug", {1, 2, 3});
    take_exit();
    EXPECT_EQ(engine.level_name(), "cloister");
    engine.follows_exits = true;
    run(1);
    ASSERT_EQ(engine.level_name(), "undercroft");
    const vec3 saved_at = engine.machinery().player().origin;
    ASSERT_EQ(engine.save("A_1", std::array{7, 8}), SaveOutcome::Done);
    EXPECT_LT(platform.card.files["A_1"].size(), 8000U);

    PlainPlatform later;
    later.scenes = platform.scenes;
    later.card = platform.card;
    Engine again(later);
    std::array own{0, 0};
    int smaller = 0;
    EXPECT_EQ(again.resume("B", own), SaveOutcome::NoSave);
    EXPECT_EQ(again.resume("A_1", smaller), SaveOutcome::OtherVersion);
    ASSERT_EQ(again.resume("A_1", own), SaveOutcome::Done);
    EXPECT_THAT(own, ElementsAre(7, 8));
    EXPECT_EQ(again.level_name(), "undercroft");
    EXPECT_EQ(again.machinery().player().origin, saved_at);

    // A save also holds the level that was left, unless the card is too small for both.
    for (const bool is_tight : {false, true}) {
        platform.card.most_bytes = platform.card.files["A_1"].size() - (is_tight ? 1 : 0);
        ASSERT_EQ(engine.save("A_1", own), SaveOutcome::Done);
        ASSERT_EQ(engine.resume("A_1", own), SaveOutcome::Done);
        take_exit();
        ASSERT_EQ(engine.level_name(), "cloister");
        int bugs = 0;
        engine.for_each_spawned("bug", [&](const Actor& /*bug*/) { ++bugs; });
        EXPECT_EQ(bugs, is_tight ? 0 : 1);
        ASSERT_EQ(engine.resume("A_1", own), SaveOutcome::Done);
    }
    platform.card.most_bytes = 100;
    EXPECT_EQ(engine.save("A_1", own), SaveOutcome::Full);
    platform.card.files["A_1"][40] ^= std::byte{1};
    EXPECT_EQ(engine.resume("A_1", own), SaveOutcome::Damaged);
    EXPECT_EQ(engine.store("score", 12), SaveOutcome::Done);
    EXPECT_EQ(engine.recall("score", smaller), SaveOutcome::Done);
    EXPECT_EQ(smaller, 12);
    engine.store("../score", 1);
    EXPECT_THAT(platform.lines, ElementsAre(HasSubstr("a save's name is")));
}

TEST_F(InAGame, HasFourPadsAndKeysForTheFirst) {
    platform.inputs.pads[2] = {.is_plugged_in = true};
    platform.inputs.pads[2].push({0.5F, 0}, {0, 1});
    platform.inputs.keys[static_cast<size_t>(Key::S)] = true;
    run(1);
    EXPECT_EQ(engine.pad().analog, vec2(0.5F, -1));
    EXPECT_EQ(engine.pad().dpad, vec2(0, 1));
    EXPECT_EQ(engine.pad().stick, vec2(0.5F, 0));
    EXPECT_TRUE(engine.pressed(Key::S) && !engine.pad(2).is_plugged_in);
    engine.rumble(0.5F, 0.15F);
    platform.inputs.pads[1].is_plugged_in = true;
    platform.inputs.pads[1].hold(Button::Y, true);
    run(1);
    EXPECT_TRUE(engine.pressed(Button::Y, 1) && engine.pad(2).dpad == vec2(0, 1) &&
                !engine.pressed(Key::S));
    EXPECT_THAT(platform.rumbles, ElementsAre(0, 0, 0.5F, 0));
    run(1);
    EXPECT_THAT(platform.rumbles, testing::Each(0));
}

TEST(Games, WalkOverHillsAndOnToANeighboursLand) {
    PlainPlatform platform;
    const auto height_at = [](vec2 place) {
        return 60 * std::sin(place.x / 200) * std::cos(place.y / 170);
    };
    const auto strip = [&](float from) {
        TestLand land;
        land.add({grid_of(40, 40, TestLand::kPlain, [&](uint32_t column, uint32_t row) {
            const vec2 place = vec2(column, row) * 50.0F + vec2(from, -1000);
            return point_of({place, height_at(place)}, {0, 0, 1});
        })});
        return land.scene();
    };
    platform.scenes = {{"west", strip(20'000)}, {"east", strip(22'000)}};
    for (const bool has_east : {true, false}) {
        Engine engine(platform);
        engine.load("west");
        ASSERT_EQ(engine.bring_land("east"), LandState::Here);
        if (!has_east) engine.drop_land("east");
        ASSERT_TRUE(engine.put_player({20'200, -300, 150}, {0, 8, 0}));
        engine.controls.move.x = 1;
        const Player& player = engine.machinery().player();
        for (int frame = 0; frame < 105 && player.origin.z > -500; ++frame) {
            engine.controls.jump = frame % 30 == 29;
            engine.next_frame();
            const float ground = height_at(vec2(player.origin));
            ASSERT_TRUE(player.origin.z > ground + 34 || (!has_east && player.origin.x > 22'000));
        }
        EXPECT_EQ(player.origin.z > -500, has_east);
        EXPECT_GT(player.origin.x, has_east ? 23'000 : 22'000);
    }
}

TEST(Assets, OfOneNameOrOfNoKnownKindAreTold) {
    MemoryGame game;
    game.files = {{"/a/notes.txt", bytes_of("x")},
                  {"/a/music/x.ogg", bytes_of("x")},
                  {"/a/x.wav", bytes_of("no")},
                  {"/a/music/x.wav", {}},
                  {"/a/man.mdl", {}},
                  {"/a/manT.mdl", {}},
                  {"/a/man01.mdl", {}},
                  {"/a/title/t.png", {}}};
    const GameAssets assets = require(GameAssets::in(game, "/a", 1, game.warnings));
    EXPECT_EQ(game.warnings.size(), 2U);
    EXPECT_THAT((std::array{assets.files.size(), assets.title_files.size(), assets.music.size()}),
                ElementsAre(2, 1, 1));
    EXPECT_THAT(blank_scene(game, {.assets = &assets}, game.warnings).error().message,
                HasSubstr("/a/man.mdl: "));
    game.files["/a/more/X.WAV"] = {};
    EXPECT_THAT(GameAssets::in(game, "/a", 1, game.warnings),
                FailsWith(Code::BadValue, "would have one name"));
    EXPECT_THAT(GameAssets::in(game, "/b", 1, game.warnings),
                FailsWith(Code::CannotRead, "no assets"));
}

TEST(Squeezing, GivesBackAnyBytesAndRefusesDamage) {
    std::mt19937 random(3);
    for (uint32_t round = 0; round < 400; ++round) {
        std::vector<std::byte> bytes(random() % (round + 1) * 9), room(2 * bytes.size() + 8),
            back(bytes.size());
        for (size_t i = 0; i < bytes.size(); ++i)
            bytes[i] = i >= 20 && random() % (1 + round % 9) != 0
                           ? bytes[i - 20]
                           : static_cast<std::byte>(random());
        const size_t size = squeeze(bytes, room).value_or(0);
        ASSERT_TRUE(unsqueeze(std::span(room).first(size), back));
        ASSERT_EQ(back, bytes);
        EXPECT_FALSE(unsqueeze(std::span(room).first(size - 1), back));
        EXPECT_FALSE(squeeze(bytes, std::span(room).first(size - 1)));
    }
}

}  // namespace
}  // namespace leafcast::test
