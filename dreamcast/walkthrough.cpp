#include "walkthrough.h"

#include "leafcast/game/text.h"

namespace leafcast::dreamcast {

Controls controls_of(const Pad& pad) {
    return {.move = {-pad.tilt().y, pad.squeeze().x - pad.squeeze().y, 0},
            .jump = pad.holds(Pad::kA),
            .crouch = pad.holds(Pad::kB),
            .use = pad.holds(Pad::kX)};
}

Walkthrough::Walkthrough(const Level& level, Arena& arena, pvr::TextureMemory textures,
                         float aspect)
    : session_(level, arena),
      renderer_(world().level(), arena),
      aspect_(aspect),
      still_(level.settings->starts_still) {
    world().draw_as_console();
    renderer_.load(world().build_frame(camera(), aspect_), textures);
    world().warm_up();
}

Camera Walkthrough::camera() const {
    Camera camera = still_ ? start_camera(level()) : play().camera();
    camera.fov = level().settings->start_fov;
    return camera;
}

GameEvents Walkthrough::steer(const Pad& pad, const Inputs& others, uint32_t pressed,
                              float seconds) {
    constexpr float kDegreesASecond = 150, kDegreesAPixel = 0.15F;
    const auto axis = [&](Key more, Key less) {
        return static_cast<float>(others.holds(more) - others.holds(less));
    };
    const vec2 turn =
        vec2((pad.axis(Pad::kDown, Pad::kUp) + axis(Key::Down, Key::Up)) / 2,
             pad.axis(Pad::kLeft, Pad::kRight) - pad.tilt().x + axis(Key::Left, Key::Right)) *
            (kDegreesASecond * seconds) +
        vec2(others.mouse.motion.y, -others.mouse.motion.x) * kDegreesAPixel;
    Controls controls = controls_of(pad);
    controls.move =
        clamp(controls.move + vec3(axis(Key::W, Key::S), axis(Key::A, Key::D), 0), -1.0F, 1.0F);
    controls.jump |= others.holds(Key::Space);
    controls.crouch |= others.holds(Key::LeftControl) || others.holds(Key::C);
    controls.use |= others.holds(Key::E) || others.mouse.left;
    still_ =
        still_ && (pad.buttons & ~Pad::kStart) == 0 && turn == vec2(0) && controls.move == vec3(0);
    if (still_) return {};

    Player& player = play().player();
    player.turn(turn.x, turn.y);
    if ((pressed & Pad::kY) != 0)
        player.flying ? void(play().land()) : play().fly_to({player.eye(), player.angles});
    return session_.advance(seconds, controls);
}

void Walkthrough::show_counters(float seconds, uint32_t cycles, const ChipReport* chip) {
    // Televisions hide their edges.
    const vec2 corner(40, 32);
    const pvr::Counters& counters = renderer_.counters();
    const Text lines(static_cast<uint32_t>(std::round(1 / std::max(seconds, 0.001F))),
                     " frames a second, ", cycles / 1000, "k cycles\n", surfaces_, " surfaces, ",
                     counters.vertices, " vertices, ", counters.headers, " headers\n",
                     "vertex buffer ", 100 * counters.wanted.bytes / pvr::kFrameBudget.bytes,
                     "%, tile lists ", 100 * counters.wanted.pointers / pvr::kFrameBudget.pointers,
                     "%\n", counters.dropped + shortfall_, " dropped\n", counters.relit_luxels,
                     " luxels relit, ", counters.late_lightmaps, " lightmaps late");
    const vec2 size = world().overlay().text(corner, lines.view());
    if (!chip) return;
    const Text more("chip: ", chip->cycles / 1000, "k cycles, ", chip->vertex_bytes / 1024,
                    " KB, errors ", chip->errors, ", ", chip->time_outs, " time-outs");
    world().overlay().text(corner + vec2(0, size.y), more.view());
}

GameEvents Walkthrough::play_on(const Pad& pad, float seconds, const Inputs& others) {
    const uint32_t pressed = pad.buttons & ~held_;
    held_ = pad.buttons;
    if ((pressed & Pad::kStart) != 0) shows_counters_ = !shows_counters_;
    return steer(pad, others, pressed, std::min(seconds, kLongestFrame));
}

const Frame& Walkthrough::prepare(float seconds, uint32_t cycles, const ChipReport* chip) {
    if (shows_counters_) show_counters(seconds, cycles, chip);

    const Frame& frame = world().build_frame(camera(), aspect_);
    world().overlay().clear();
    surfaces_ = static_cast<uint32_t>(frame.surfaces.size());
    shortfall_ = frame.shortfall;
    renderer_.prepare(frame);
    return frame;
}

}  // namespace leafcast::dreamcast
