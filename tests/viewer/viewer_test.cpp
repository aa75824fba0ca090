// Dropped files and game pads, which no tool can send to a real window.
#include "viewer/viewer.h"

#include "cli/program.h"
#include "leafcast/runtime/trace.h"
#include "support/test_source.h"

namespace leafcast::test {
namespace {

class Viewing : public testing::Test {
protected:
    static cli::Request request() {
        setenv("SDL_VIDEODRIVER", "dummy", 1);
        setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
        cli::Request request;
        request.command = cli::Command::View;
        request.inputs = {sample_map()};
        request.picture = {320, 240};
        return request;
    }

    void frames(int count) {
        for (int i = 0; i < count; ++i) ASSERT_TRUE(window.frame(0.1F));
        while (window.is_opening()) ASSERT_TRUE(window.frame(0));
    }

    static void push_drop(const Path& file) {
        SDL_Event event{};
        event.drop = {SDL_DROPFILE, 0, SDL_strdup(file.c_str()), 0};
        SDL_PushEvent(&event);
    }

    void drop(const Path& file) {
        push_drop(file);
        frames(1);
    }

    void press(SDL_Scancode key) {
        SDL_Event event{};
        event.key.type = SDL_KEYDOWN;
        event.key.keysym.scancode = key;
        SDL_PushEvent(&event);
        frames(1);
    }

    viewer::Viewer window{request()};
};

TEST_F(Viewing, ADroppedFileOpensUnlessItCannotBeUsed) {
    drop(LEAFCAST_CHECKOUT "/sample/cloister.wad");
    EXPECT_EQ(window.file().path, sample_map());
    EXPECT_THAT(window.status().notice, testing::HasSubstr("WAD"));
    for (const char* file : {"models/pennant.mdl", "sprites/halo.spr"}) {
        drop(Path(LEAFCAST_CHECKOUT) / "sample" / file);
        EXPECT_FALSE(window.file().is_map());
        EXPECT_GT(window.status().frame->mesh_points.size() +
                      window.status().frame->translucent_polygons.size(),
                  0U);
    }
    drop(sample_map());
    EXPECT_FALSE(window.file().play().player().flying);
}

TEST_F(Viewing, ALeafHasTheLookThatItWasCookedWith) {
    const TemporaryFolder folder;
    ASSERT_EQ(run_in(folder, "cook '" + sample_map().string() + "' --gamma 2 -o a.leaf").status, 0);
    drop(folder.path / "a.leaf");
    EXPECT_EQ(window.status().frame->look->made_for.gamma, 2);
}

TEST_F(Viewing, ASourceIsCompiledAgainAtEachSave) {
    const TemporaryFolder folder;
    TestSource source = TestSource::room();
    drop(folder.write("level.map", bytes_of(source.text())));
    EXPECT_EQ(contents_at(window.file().world().level(), {110, 10, 10}), Contents::Empty);
    folder.write("level.map", bytes_of(source.add({{100, 0, 0}, {120, 20, 20}}).text()));
    frames(8);
    EXPECT_EQ(contents_at(window.file().world().level(), {110, 10, 10}), Contents::Solid);
}

TEST_F(Viewing, ASourceComesAsADraftAndThenInFullWhileTheWindowGoesOn) {
    const TemporaryFolder folder;
    const Path file = folder.write(
        "level.map", bytes_of(TestSource::room().add("light", "origin 0,0,99").text()));
    push_drop(file);
    std::vector<std::string> notices;
    do {
        ASSERT_TRUE(window.frame(0));
        if (notices.empty() || notices.back() != window.status().notice)
            notices.push_back(window.status().notice);
    } while (window.is_opening());
    EXPECT_THAT(notices,
                testing::ElementsAre("opening level.map", "a draft of level.map; refining it",
                                     "reloaded level.map"));
}

TEST_F(Viewing, AModelStaysInTheMiddleAsTheViewTurnsAndZooms) {
    drop(LEAFCAST_CHECKOUT "/sample/models/pennant.mdl");
    const vec3 middle = window.file().world().bounds_of(window.file().world().actors()[0]).center();
    const float range = distance(window.file().camera().eye, middle);
    window.file().update({.controls = {}, .turn = {30, 100}, .zoom = 5}, 0);
    const Camera camera = window.file().camera();
    EXPECT_NEAR(distance(camera.eye, middle), range / 2, range / 20);
    EXPECT_GT(dot(normalize(middle - camera.eye), Transform::from(vec3(0), camera.angles).forward),
              0.98F);
}

TEST_F(Viewing, APadWalksTurnsJumpsAndFlies) {
    SDL_Joystick* pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    ASSERT_NE(pad, nullptr);
    const Player& player = window.file().play().player();
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, 3000);
    frames(3);
    EXPECT_EQ(player.velocity, vec3(0)) << "a stick at rest is never quite in the middle";
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -19660);
    frames(4);
    EXPECT_NEAR(player.velocity.y, 160 * std::sin(glm::radians(104.0F)), 2);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 32767);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    frames(2);
    EXPECT_NEAR(player.angles.y, 104 - 28, 0.1);
    EXPECT_GT(player.origin.z, 60);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_Y, 1);
    frames(1);
    EXPECT_TRUE(player.flying);
}

TEST_F(Viewing, FollowsAnExitAndLoadsASaveOfTheMapBefore) {
    const TemporaryFolder folder;
    const Path before = std::filesystem::current_path();
    std::filesystem::current_path(folder.path);
    frames(3);
    const vec3 start = window.file().play().player().origin;
    press(SDL_SCANCODE_F6);
    EXPECT_TRUE(exists(folder.path / "cloister.save"));
    const GameEntities& entities = window.file().world().level().game_entities;
    window.file().play().player().origin =
        std::ranges::find(entities.zones, entities.exits[0].owner, &Zone::owner)->bounds.center();
    frames(3);
    EXPECT_EQ(window.file().path.stem(), "undercroft");
    press(SDL_SCANCODE_F7);
    EXPECT_EQ(window.file().path.stem(), "cloister");
    EXPECT_LT(distance(window.file().play().player().origin, start), 1);
    std::filesystem::current_path(before);
}

}  // namespace
}  // namespace leafcast::test
