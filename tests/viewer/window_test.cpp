// The real window on a display of its own, worked with real key and mouse events.
// LEAFCAST_KEEP names a folder to copy the screenshots to.
#include <thread>

#include "cli/program.h"
#include "support/pictures.h"
#include "support/process.h"

namespace leafcast::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Window : public testing::Test {
protected:
    Window()
        : server_(
              "exec Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1024x768x24 2>/dev/null"),
          display_(server_.line().value()) {
        fs::copy(LEAFCAST_CHECKOUT "/sample", folder.path / "game", fs::copy_options::recursive);
    }

    [[nodiscard]] std::string on_display(const std::string& command) const {
        return formatted("cd '{}' && exec env -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER DISPLAY=:{} {}",
                         folder.path.string(), display_, command);
    }

    void open(const std::string& arguments,
              const std::string& environment = "SDL_AUDIODRIVER=dummy") {
        viewer.emplace(
            on_display(formatted("{} '{}' view game/maps/cloister.bsp --size 400x300 {} 2>errors",
                                 environment, leafcast_program(), arguments)));
        find_window();
    }

    void find_window(const std::string& title = "cloister.bsp - leafcast") {
        // A search fails if any window goes while it runs, as the one that probes OpenGL does.
        std::optional<std::string> found;
        for (int tries = 0; tries < 10 && !found; ++tries) {
            found =
                Process(on_display("xdotool search --sync --onlyvisible --name '" + title + "'"))
                    .line();
        }
        window = found.value();
        send(formatted("mousemove --window {0} 380 280 windowfocus --sync {0}", window));
    }

    void send(const std::string& events) const {
        ASSERT_EQ(Process(on_display("xdotool " + events)).finish(), 0);
    }

    /// The camera, as the viewer prints it when the copy key is pressed. Also sets `options`.
    Camera camera() {
        send("key k");
        options = viewer->line().value();
        Camera now;
        EXPECT_EQ(std::sscanf(options.c_str(), "--at=%f,%f,%f --angles=%f,%f", &now.eye.x,
                              &now.eye.y, &now.eye.z, &now.angles.x, &now.angles.y),
                  5);
        return now;
    }

    Image screenshot() {
        send("key F12");
        const Path file = folder.path / viewer->line().value();
        if (const char* keep = std::getenv("LEAFCAST_KEEP"))
            fs::copy(file, keep, fs::copy_options::overwrite_existing);
        return read_picture(read_file(file)).value();
    }

    /// Polls `test` up to 300 times. A fixed wait would not do, as a busy machine draws few frames.
    template <class Test>
    static bool comes_true(Test test) {
        for (int tries = 0; tries < 300; ++tries) {
            if (test()) return true;
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
        return false;
    }

    template <class Test>
    void hold_until(const std::string& key, Test test) {
        send("keydown " + key);
        EXPECT_TRUE(comes_true([&] { return test(camera()); })) << key << " " << options;
        send("keyup " + key);
    }

    Camera at_rest() {
        Camera last = camera();
        EXPECT_TRUE(comes_true([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
            const Camera before = std::exchange(last, camera());
            return before.eye == last.eye && before.angles == last.angles;
        }));
        return last;
    }

    [[nodiscard]] std::string errors() const {
        return std::string(as_text(read_file(folder.path / "errors")));
    }

    /// Checks that a screenshot is what the library draws from there, but for flames and water.
    void expect_view_from(const Camera& from, const Image& opened) const {
        const Image drawn =
            draw(Backend::Soft, scene_on_disk(folder.path / "game/maps/cloister.bsp"), from, 0,
                 {opened.width, opened.height});
        EXPECT_GT(psnr(shrunk(opened, 4), shrunk(drawn, 4)), 30);
    }

    void walk_and_look() {
        const Camera start = at_rest();
        EXPECT_LT(distance(start.eye, vec3(150, -372, 64)), 0.2F);
        const Image first = screenshot();
        expect_view_from(start, first);

        hold_until("w", [&](const Camera& now) { return now.eye.y > -300; });
        const Camera moved = at_rest();
        const Image second = screenshot();
        EXPECT_LT(moved.eye.x, 140);
        EXPECT_EQ(moved.angles, start.angles);
        EXPECT_LT(psnr(first, second), 20);
        expect_view_from(moved, second);

        send("key Tab");  // in so small a window, the panel is under the mouse
        EXPECT_TRUE(comes_true([&] {
            send(formatted("mousemove --window {} 100 100 click 1 mousemove_relative -- 40 0",
                           window));
            return camera().angles.y < start.angles.y - 10;
        }));
        send("key Escape");
        send(formatted("windowsize --sync {} 600 200", window));
        EXPECT_TRUE(comes_true([&] { return screenshot().width == 600; }));
        const Camera turned = at_rest();
        expect_view_from(turned, screenshot());
        send("key ctrl+q");
        EXPECT_EQ(viewer->finish(), 0);
        EXPECT_EQ(errors(), "");
    }

    TemporaryFolder folder;

private:
    Process server_;
    std::string display_;

protected:
    std::optional<Process> viewer;
    std::string window, options;
};

TEST_F(Window, TheExampleFliesByTheKeysAndStartsAgain) {
    Process game(on_display("SDL_AUDIODRIVER=dummy '" LEAFCAST_EXAMPLE "' --size 400x300"));
    find_window("^rings$");
    send("keydown space");
    EXPECT_EQ(game.line(), "score 1");
    send("key Return");
    std::optional<std::string> line = game.line();
    if (line == "score 2") line = game.line();
    EXPECT_EQ(line, "again");
    EXPECT_EQ(game.line(), "score 1");
    send("key Escape");
    EXPECT_EQ(game.finish(), 0);
}

TEST_F(Window, OnGlWalksLooksAndResizes) {
    open("--backend gl");
    walk_and_look();
}

TEST_F(Window, WithNoOpenGlDoesTheSame) {
    open("", "SDL_AUDIODRIVER=dummy SDL_VIDEO_GL_DRIVER=none.so");
    walk_and_look();
}

TEST_F(Window, PressesAButtonWithTheUseKeyAndStopsAtWalls) {
    open("--walk --at=-480,195,64 --angles=0,170,0");
    at_rest();
    const Image before = screenshot();
    send("key e");
    const auto greenness = [](const Image& image) {
        return std::ranges::count_if(image.pixels,
                                     [](Rgba pixel) { return pixel.g > pixel.r + 20; });
    };
    EXPECT_TRUE(comes_true([&] { return greenness(screenshot()) > greenness(before) + 1000; }))
        << "the button lights up";
    hold_until("w", [](const Camera& now) { return now.eye.x < -491; });
    EXPECT_GT(at_rest().eye.x, -496.1F);
}

TEST_F(Window, FliesFreezesThePvsAndCopiesTheCamera) {
    open("");
    at_rest();
    const Image plain = screenshot();
    send("key 3");
    EXPECT_TRUE(comes_true([&] { return psnr(plain, screenshot()) < 15; }));
    send("key 3 p f");
    hold_until("space", [](const Camera& now) { return now.eye.z > 900; });
    at_rest();
    EXPECT_THAT(options, HasSubstr("--pvs-at=150"));
    EXPECT_EQ(Process(on_display("xclip -o -selection clipboard")).line(), options);
    EXPECT_EQ(Process(on_display(formatted(
                          "'{}' render game/maps/cloister.bsp -o out.png --size 400x300 {}",
                          leafcast_program(), options)))
                  .finish(),
              0);
    EXPECT_GT(psnr(screenshot(), read_picture(read_file(folder.path / "out.png")).value()), 30);
}

TEST_F(Window, ReloadsAChangedFileAndOutlivesABadOne) {
    open("--backend gl --at=0,0,100 --angles=0,0,0");
    hold_until("Left", [](const Camera& now) { return now.angles.y > 5; });
    const Camera before = at_rest();
    folder.write("game/maps/cloister.bsp", bytes_of("VBSP...."));
    EXPECT_TRUE(comes_true(
        [&] { return errors().find("error: it is a Source map") != std::string::npos; }));
    folder.write("game/maps/cloister.bsp",
                 TestMap{.textures = {{"wall", {0, 200, 0, 255}}}}.bytes());
    EXPECT_TRUE(comes_true([&] { return screenshot().at(200, 150).r == 0; }));
    EXPECT_EQ(camera().eye, before.eye);
    expect_view_from(before, screenshot());
}

TEST_F(Window, SendsTheLevelsSoundToTheDevice) {
    open("", "SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard.raw");
    EXPECT_TRUE(comes_true([&] {
        const Buffer heard = read_from_disk(folder.path / "heard.raw", 0,
                                            size_on_disk(folder.path / "heard.raw").value_or(0))
                                 .value_or(Buffer());
        return std::set(heard.begin(), heard.end()).size() > 200;
    }));
}

TEST_F(Window, WithNoInputShowsTheSample) {
    viewer.emplace(on_display(formatted("'{}' view --mute --size 400x300", leafcast_program())));
    find_window();
    EXPECT_LT(distance(at_rest().eye, vec3(150, -372, 64)), 0.2F);
}

TEST_F(Window, WithNoSoundDeviceSaysSoAndGoesOn) {
    open("", "SDL_AUDIODRIVER=none");
    hold_until("w", [](const Camera& now) { return now.eye.y > -360; });
    EXPECT_THAT(errors(), HasSubstr("note: no sound device"));
}

TEST(View, SaysWhenThereIsNoDisplay) {
    Process viewer(formatted("exec env -i '{}' view '{}' --mute 2>&1", leafcast_program(),
                             sample_map().string()));
    std::string said;
    while (const std::optional<std::string> line = viewer.line()) said += *line;
    EXPECT_THAT(said, HasSubstr("no display"));
    EXPECT_EQ(viewer.finish(), 1);
}

TEST(View, LeavesTheCommandFreeOfDisplayAndSoundLibraries) {
    const Process libraries("exec ldd '" LEAFCAST_PROGRAM "'");
    ASSERT_TRUE(libraries.line());
    while (const std::optional<std::string> line = libraries.line())
        EXPECT_THAT(*line, testing::Not(testing::ContainsRegex("SDL|X11|wayland")));
}

}  // namespace
}  // namespace leafcast::test
