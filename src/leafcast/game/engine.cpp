#include "leafcast/game/engine.h"

#include "leafcast/runtime/pose.h"

namespace leafcast {
namespace {

/// The whole name, or what comes before a dot: an editor's number, or a file's extension.
bool answers_to(std::string_view label, std::string_view name) {
    return label.starts_with(name) && (label.size() == name.size() || label[name.size()] == '.');
}

/// What the first label of that kind and name stands for, of those that pass `test`; or kNone.
template <class Test>
uint32_t first_named(const Session* session, Label::Kind kind, std::string_view name, Test test) {
    if (!session) return kNone;
    const Level& level = session->level();
    for (const Label& label : level.labels) {
        if (label.kind == kind && answers_to(level.name_of(label), name) && test(label))
            return label.index;
    }
    return kNone;
}

}  // namespace

bool Engine::load(std::string_view name) {
    events_ = {};
    session_ = platform_.load(name);
    has_failed_ |= session_ == nullptr;
    if (session_) camera = start_camera(world().level());
    return session_ != nullptr;
}

bool Engine::next_frame() {
    if (!session_ || has_failed_ || has_quit_) return false;
    const std::optional<Platform::Tick> tick = platform_.present(
        world().build_frame(camera, platform_.aspect()),
        machinery().voices().heard_from(Transform::from(camera.eye, camera.angles)));
    has_quit_ = !tick;
    if (!tick) return false;
    world().overlay().clear();
    last_pad_ = pad_;
    pad_ = tick->pad;
    seconds_ = std::min(tick->seconds, kLongestFrame);
    events_ = session_->advance(seconds_, controls);
    return true;
}

void Engine::look_at(vec3 eye, vec3 target) {
    const vec3 way = target - eye;
    camera.eye = eye;
    camera.angles =
        degrees(vec3(std::atan2(-way.z, length(vec2(way))), std::atan2(way.y, way.x), 0));
}

void Engine::fail(std::string_view kind, std::string_view name) {
    if (!has_failed_) log({"the level has no ", kind, " named ", name});
    has_failed_ = true;
}

Actor& Engine::actor(std::string_view name, uint32_t number) {
    const uint32_t index =
        first_named(session_, Label::Kind::Actor, name,
                    [left = number](const Label& /*label*/) mutable { return left-- == 0; });
    if (index != kNone) return world().actors()[index];
    fail(number == 0 ? "actor" : "further actor", name);
    return nobody_;
}

uint32_t Engine::count(std::string_view name) const {
    uint32_t found = 0;
    first_named(session_, Label::Kind::Actor, name, [&](const Label& /*label*/) {
        ++found;
        return false;
    });
    return found;
}

Actor* Engine::spawn(std::string_view name, vec3 origin) {
    const uint32_t index = first_named(session_, Label::Kind::Spare, name, [&](const Label& label) {
        return !world().actors()[label.index].visible;
    });
    if (index == kNone) {
        if (count(name) == 0) fail("actor", name);
        return nullptr;
    }
    Actor& spare = world().actors()[index];
    spare.visible = true;
    spare.origin = origin;
    return &spare;
}

void Engine::animate(Actor& actor, std::string_view sequence, float rate, bool loops) {
    const uint32_t index =
        first_named(session_, Label::Kind::Sequence, sequence,
                    [&](const Label& label) { return label.model == actor.model; });
    if (index == kNone) return fail("animation", sequence);
    Playback& playback = actor.playback;
    playback.sequence = index;
    playback.rate = rate;
    playback.once = !loops;
    playback.start_frame =
        -world().time() * rate *
        sequence_of(world().level().model(actor.model), playback).frames_per_second;
}

Sweep Engine::trace(vec3 from, vec3 to, float radius) const {
    return session_ ? world().trace(from, to, radius) : Sweep{.end = to};
}

VoiceId Engine::play(std::string_view sound, float pitch, float volume) {
    const uint32_t index = first_named(session_, Label::Kind::Sound, sound,
                                       [](const Label& /*label*/) { return true; });
    if (index != kNone)
        return machinery().voices().play({.sound = index, .volume = volume, .pitch = pitch});
    fail("sound", sound);
    return kNone;
}

void Engine::tune(VoiceId voice, float pitch, float volume) {
    if (Voice* playing = session_ ? machinery().voices().find(voice) : nullptr) {
        playing->pitch = pitch;
        playing->volume = volume;
    }
}

void Engine::stop(VoiceId voice) {
    if (session_) machinery().voices().stop(voice);
}

void Engine::write(vec2 corner, const Text& text, Rgba color, float scale) {
    if (session_) world().overlay().text(corner, text.view(), color, scale);
}

void Engine::write_centred(float top, const Text& text, Rgba color, float scale) {
    if (session_)
        write({(width() - world().overlay().width_of(text.view(), scale)) / 2, top}, text, color,
              scale);
}

void Engine::set_hour(float hour) {
    if (session_) world().set_hour(hour);
}

}  // namespace leafcast
