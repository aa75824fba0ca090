#include "open_file.h"

#include "leafcast/runtime/pose.h"

namespace leafcast::viewer {
namespace {

/// One that does not loop starts again after a moment, or it could be watched only once.
void repeat_sequence(const World& world) {
    constexpr float kPause = 0.6F;
    Playback& playback = world.actors()[0].playback;
    const Model model = world.level().model(0);
    if (model.sequences.empty()) return;
    const Sequence sequence = sequence_of(model, playback);
    const float speed = playback.rate * sequence.frames_per_second;
    if (!sequence.loops &&
        playback.start_frame + (world.time() - kPause) * speed > length_in_frames(model, sequence))
        playback.start_frame = -world.time() * speed;
}

OpenedLevel opened_from(const Path& input, const cli::Request& request, Warnings& warnings) {
    const cli::RunFiles disk(request);
    GameFiles files = disk.open(input, warnings);
    return require(open_level(files, request.to_open(), warnings));
}

std::string text_of(vec3 vector) {
    return formatted("{:.2f},{:.2f},{:.2f}", vector.x, vector.y, vector.z);
}

}  // namespace

OpenFile::OpenFile(const Path& input, const cli::Request& request)
    : path(input), first_path_(input), maps_(request, input) {
    OpenedLevel opened = opened_from(input, request, warnings);
    start_ = opened.camera;
    model_ = std::move(opened.model);
    Play& first = opened.level.session().play();
    first.fly_to(start_);
    const bool walks =
        is_map() && request.starts_on_foot(opened.level.level().settings->has_player_start);
    // Before the campaign begins, since that is its first save.
    if (walks) first.land();
    shown_ =
        &campaign_.emplace(std::move(opened.level), input.stem().string(), maps_.opener()).level();
    entities = entities_of(world().level());
    inspector.emplace(world());
    restart();
    if (walks) land();
}

bool OpenFile::take_up_level() {
    if (shown_ == &campaign_->level()) return false;
    shown_ = &campaign_->level();
    mixer_.reset();
    path = maps_.path_of(campaign_->map());
    warnings = std::exchange(maps_.warnings, {});
    entities = entities_of(world().level());
    inspector.emplace(world());
    const Camera next = start_camera(world().level());
    start_ = {next.eye, next.angles, start_.fov};
    return true;
}

void OpenFile::start_sound() {
    const Level& level = world().level();
    const auto is_silent = [](const SoundEntry& each) { return each.sound.frames == 0; };
    if (mixer_ || std::ranges::all_of(level.sounds, is_silent)) return;
    Result<std::unique_ptr<Mixer>> mixer = Mixer::open(level, warnings);
    if (mixer) {
        mixer_ = std::move(*mixer);
    } else {
        warnings.push_back(mixer.error());
    }
}

void OpenFile::restart() {
    const bool walked = !play().player().flying;
    play().fly_to(start_);
    if (walked) land();
    if (is_map()) return;
    orbit_ = std::max(distance(start_.eye, world().bounds_of(world().actors()[0]).center()), 1.0F);
}

void OpenFile::land() {
    std::erase_if(warnings, [](const Diagnostic& each) { return each.code == Code::CannotWalk; });
    if (play().land()) return;
    warnings.push_back(diagnose(Code::CannotWalk, "you are flying: {}",
                                can_be_walked(world().level())
                                    ? "there is no room to stand here"
                                    : "the map was compiled without collision hulls"));
}

void OpenFile::resume(const OpenFile& earlier) {
    if (is_map() != earlier.is_map()) return;
    world().set_hour(earlier.world().hour());
    const Player& before = earlier.play().player();
    play().fly_to({before.eye(), before.angles});
    play().player().origin = before.origin;
    play().player().eye_height = before.eye_height;
    play().player().crouching = before.crouching;
    if (!before.flying) land();
    start_.fov = earlier.start_.fov;
    start_.pvs_at = earlier.start_.pvs_at;
    orbit_ = earlier.orbit_;
    if (is_map()) return;
    const Actor& dressed = earlier.world().actors()[0];
    Actor& actor = world().actors()[0];
    actor.playback = dressed.playback;
    actor.playback.start_frame = 0;  // it counted by the old clock
    actor.body = dressed.body;
    actor.skin = dressed.skin;
}

void OpenFile::toggle_flying() {
    if (!is_map()) return;
    play().player().flying ? land()
                           : play().fly_to({play().player().eye(), play().player().angles});
}

void OpenFile::toggle_frozen_pvs() {
    start_.pvs_at = start_.pvs_at ? std::nullopt : std::optional(camera().eye);
}

Result<void> OpenFile::update(const window::Wishes& wishes, float seconds) {
    constexpr float kZoomANotch = 0.87F;
    constexpr float kOrbitOfFullPace = 1000;
    Player& player = play().player();
    const auto to_pivot = [&] { return Transform::from(vec3(0), player.angles).forward * orbit_; };
    const vec3 pivot = to_pivot();
    player.turn(wishes.turn.x, wishes.turn.y);
    Controls controls = wishes.controls;
    if (!is_map()) {
        orbit_ = std::clamp(orbit_ * std::pow(kZoomANotch, wishes.zoom), 1.0F, 1e6F);
        player.origin += pivot - to_pivot();
        const float rise = static_cast<float>(controls.jump) - static_cast<float>(controls.crouch);
        controls = {.move = (controls.move + vec3(0, 0, rise)) * (orbit_ / kOrbitOfFullPace)};
    }
    controls.use_shoots = true;
    campaign_->session().advance(seconds, controls);
    if (!is_map()) repeat_sequence(world());
    if (mixer_) mixer_->update(play().heard(), play().room());
    return campaign_->follow().map([](Campaign::Turn /*turn*/) {});
}

Camera OpenFile::camera() const {
    Camera camera = start_;
    camera.eye = play().camera().eye;
    camera.angles = play().camera().angles;
    camera.is_players = true;
    return camera;
}

std::string OpenFile::camera_options() const {
    const Camera now = camera();
    return formatted("--at={} --angles={} --fov {:.4g}{}", text_of(now.eye), text_of(now.angles),
                     now.fov, now.pvs_at ? " --pvs-at=" + text_of(*now.pvs_at) : "");
}

}  // namespace leafcast::viewer
