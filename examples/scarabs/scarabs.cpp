// Scarabs: they have got into the cloister and the undercroft, and a wisp catches one.
#include "leafcast/core/random.h"
#include "leafcast/game/engine.h"

using namespace leafcast;

namespace {

constexpr std::string_view kSaveName = "SCARABS";
constexpr uint32_t kScarabsALevel = 5, kLevels = 2;
constexpr Rgba kGold{255, 214, 90, 255}, kGrey{170, 170, 170, 255};

/// All that a save needs besides the levels, which keep their actors themselves.
struct Progress {
    uint32_t caught = 0;
    uint32_t stocked = 0;  ///< a bit for each level
    Random random{7};
};

/// A list to choose from, with the d-pad or the stick.
class Menu {
public:
    explicit Menu(std::span<const std::string_view> choices) : choices_(choices) {}

    /// Call it in each frame. Returns what has been chosen, if anything.
    std::optional<size_t> offer(Engine& engine, float top) {
        const float push = engine.pad().stick.y;
        const int way = push < -0.5F ? 1 : push > 0.5F ? -1 : 0;
        if (std::exchange(last_way_, way) == 0)
            at_ = (at_ + choices_.size() + static_cast<size_t>(way)) % choices_.size();
        for (size_t i = 0; i < choices_.size(); ++i)
            engine.write_centred(top + 40 * static_cast<float>(i), choices_[i],
                                 i == at_ ? kGold : kGrey, 3);
        engine.write_centred(420, notice);
        return engine.pressed(Button::A) || engine.pressed(Button::Start) ? std::optional(at_)
                                                                          : std::nullopt;
    }

    std::string_view notice;

private:
    std::span<const std::string_view> choices_;
    size_t at_ = 0;
    int last_way_ = 0;
};

class Hunt {
public:
    Hunt(Engine& engine, Progress& progress) : engine_(engine), progress_(progress) {}

    /// Call it in each frame.
    void play() {
        if (engine_.has_arrived()) arrive();
        steer();
        throw_wisps();
        engine_.for_each_spawned("wisp", [&](Actor& wisp) { fly(wisp); });
        engine_.for_each_spawned("scarab", [&](Actor& scarab) { scuttle(scarab); });
        listen();
        show_tally();
        was_in_menu_ = false;
    }

    /// The press that ends a menu is not to be a jump.
    void leave_for_menu() { was_in_menu_ = true; }

private:
    void arrive() {
        const uint32_t level = engine_.level_name() == "cloister" ? 1 : 2;
        if ((progress_.stocked & level) == 0) stock();
        progress_.stocked |= level;
        engine_.for_each_spawned("scarab", [&](const Actor& scarab) { engine_.set_solid(scarab); });
        engine_.log({"in ", engine_.level_name(), " with ", progress_.caught});
    }

    /// Spawns the level's scarabs, in a fan in front of the player's start.
    void stock() {
        const LevelEntity start = engine_.entity("info_player_start");
        const float facing = engine_.world().level().settings->start_angles.y;
        for (uint32_t i = 0; i < kScarabsALevel; ++i) {
            const vec3 angles(0, facing + 20 * (static_cast<float>(i) - 2), 0);
            const vec3 way = Transform::from(vec3(0), angles).forward;
            const vec3 over = engine_.trace(start.origin, start.origin + way * 170.0F, 16).end;
            Actor& scarab =
                *engine_.spawn("scarab", engine_.trace(over, over - vec3(0, 0, 256)).end);
            scarab.angles = angles;
            scarab.scale = 0.6F;
            engine_.animate(scarab, "idle");
        }
    }

    /// The stick walks. The d-pad and the mouse look, and so does the stick with the left trigger.
    void steer() {
        constexpr float kDegreesASecond = 140, kDegreesAPixel = 0.12F;
        const GamePad& pad = engine_.pad();
        const bool stick_looks = pad.triggers.x > 0.5F;
        const vec2 look =
            (stick_looks ? pad.stick : pad.dpad) * (kDegreesASecond * engine_.seconds()) +
            engine_.mouse().motion * vec2(kDegreesAPixel, -kDegreesAPixel);
        const vec2 walk = stick_looks ? vec2(0) : pad.analog;
        engine_.machinery().player().turn(-look.y, -look.x);
        engine_.controls = {.move = {walk.y, -walk.x, 0},
                            .jump = engine_.pressed(Button::A) && !was_in_menu_,
                            .crouch = pad.holds(Button::B),
                            .use = pad.holds(Button::X)};
        engine_.camera = engine_.machinery().camera();
    }

    void throw_wisps() {
        constexpr float kSecondsBetween = 0.3F;
        wait_ -= engine_.seconds();
        if (wait_ > 0 || !(engine_.pad().triggers.y > 0.5F || engine_.pad().holds(Button::Y) ||
                           engine_.mouse().left))
            return;
        Actor* wisp = engine_.spawn("wisp", engine_.camera.eye - vec3(0, 0, 6));
        if (!wisp) return;
        wisp->angles = engine_.camera.angles;
        wisp->scale = 0.25F;
        wait_ = kSecondsBetween;
        engine_.play("throw");
    }

    void fly(Actor& wisp) {
        constexpr float kSpeed = 700;
        const vec3 from = wisp.origin;
        const vec3 to =
            from + Transform::from(from, wisp.angles).forward * (kSpeed * engine_.seconds());
        Actor* scarab = engine_.actor_between(from, to);
        wisp.origin = to;
        wisp.visible = !scarab && !engine_.trace(from, to).hit();
        // It breaks crates and presses buttons, as a shot would.
        engine_.machinery().shoot(from, to, 10);
        if (scarab) take(*scarab);
    }

    void take(Actor& scarab) {
        scarab.visible = false;
        engine_.play_at("catch", scarab.origin, 1 + static_cast<float>(progress_.caught++) / 20);
        engine_.rumble(0.6F, 0.15F);
        engine_.log({"caught ", progress_.caught});
    }

    /// It runs from a player who comes near, and turns at walls and edges.
    void scuttle(Actor& scarab) {
        constexpr float kShyness = 110, kSpeed = 70;
        const vec3 away = scarab.origin - engine_.camera.eye;
        const bool runs = length(vec2(away)) < kShyness;
        if (runs != (scarab.playback.sequence != 0))
            engine_.animate(scarab, runs ? "walk" : "idle");
        if (!runs) return;
        const vec3 back = scarab.origin + vec3(0, 0, 12);
        const vec3 way = Transform::from(vec3(0), scarab.angles).forward;
        const vec3 nose = back + way * 20.0F;
        if (dot(way, away) < 0 || engine_.trace(back, nose).hit() ||
            !engine_.trace(nose, nose - vec3(0, 0, 30)).hit()) {
            scarab.angles.y += progress_.random.between(200, 500) * engine_.seconds();
            return;
        }
        const vec3 over = back + way * (kSpeed * engine_.seconds());
        scarab.origin = engine_.trace(over, over - vec3(0, 0, 30)).end;
    }

    /// Rumbles the pad at some of what the map's own entities do.
    void listen() {
        for (const GameEvent& event : engine_.events()) {
            if (event.kind == GameEvent::Kind::Hurt) engine_.rumble(1, 0.3F);
            if (event.kind == GameEvent::Kind::Fired &&
                engine_.entity_of(event).kind == "func_button")
                engine_.rumble(0.3F, 0.1F);
        }
    }

    void show_tally() {
        // Televisions hide their edges.
        constexpr float kMargin = 36;
        engine_.draw("sight", vec2(engine_.width(), 480) / 2.0F - 8.0F);
        engine_.draw("tally", vec2(kMargin));
        engine_.write({kMargin + 42, kMargin + 2},
                      {progress_.caught, " / ", kScarabsALevel * kLevels}, kGold, 3);
        if (progress_.caught == kScarabsALevel * kLevels)
            engine_.write_centred(130, "That is all of them!", kGold, 4);
    }

    Engine& engine_;
    Progress& progress_;
    float wait_ = 0;
    bool was_in_menu_ = true;
};

/// Returns whether a level has been started.
bool show_title(Engine& engine, Progress& progress) {
    static constexpr std::array<std::string_view, 2> kChoices{"New hunt", "Go on from the save"};
    Menu menu(kChoices);
    engine.unload();
    engine.grab_mouse(false);
    while (engine.next_frame()) {
        engine.draw("emblem", {engine.width() / 2 - 64, 50});
        engine.write_centred(190, "SCARABS", kGold, 6);
        const std::optional<size_t> choice = menu.offer(engine, 300);
        if (choice == 0) {
            progress = {};
            return engine.load("cloister");
        }
        if (choice == 1) {
            const SaveOutcome outcome = engine.resume(kSaveName, progress);
            if (outcome == SaveOutcome::Done) return true;
            engine.log(menu.notice = words_for(outcome));
        }
    }
    return false;
}

/// Returns whether the hunt goes on.
bool show_pause(Engine& engine, const Progress& progress) {
    static constexpr std::array<std::string_view, 3> kChoices{"Go on", "Save", "Give up"};
    Menu menu(kChoices);
    std::optional<size_t> choice;
    engine.paused = true;
    engine.set_music_volume(0.4F);
    while (choice.value_or(1) == 1 && engine.next_frame()) {
        engine.fill(vec2(0), {engine.width(), 480}, {0, 0, 0, 150});
        choice = menu.offer(engine, 170);
        if (choice != 1) continue;
        const SaveOutcome outcome = engine.save(kSaveName, progress);
        engine.log(menu.notice = outcome == SaveOutcome::Done ? "Saved" : words_for(outcome));
    }
    engine.paused = false;
    engine.set_music_volume(1);
    return choice == 0;
}

}  // namespace

void leafcast::run_game(Engine& engine) {
    Progress progress;
    engine.follows_exits = true;
    engine.play_music("evening");
    while (show_title(engine, progress)) {
        Hunt hunt(engine, progress);
        engine.grab_mouse(true);
        for (hunt.play(); engine.next_frame(); hunt.play()) {
            if (engine.has_arrived() || !engine.pressed(Button::Start)) continue;
            hunt.leave_for_menu();
            if (!show_pause(engine, progress)) break;
        }
    }
}
