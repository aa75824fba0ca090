#include "leafcast/runtime/play.h"

namespace leafcast {

Play::Play(World& world, Arena& arena)
    : game_(world, arena),
      logic_(game_, arena),
      nearby_(arena.take<uint32_t>(world.brushes().size())),
      start_time_(world.time()) {
    go_to_start();
}

size_t Play::bytes_needed(World& world) {
    Arena measure;
    const Play play(world, measure);
    return measure.used();
}

void Play::fly_to(const Camera& camera) {
    const float eye_height = standing_eye_height(game_.world.level().settings->game);
    player() = {.origin = camera.eye - vec3(0, 0, eye_height),
                .angles = camera.angles,
                .eye_height = eye_height,
                .flying = true};
    last_move_ = vec3(0);
}

/// Mappers set starts and destinations a little into floors, and walls appear round a player.
bool Play::find_room() {
    constexpr float kReach = 96;
    const std::optional<vec3> room =
        collision().room_near(player().hull(), player().origin, kReach);
    if (room) player().origin = *room;
    return room.has_value();
}

bool Play::land() {
    game_.show_between(1);
    if (!can_be_walked(game_.world.level()) || !find_room()) return false;
    player().flying = false;
    player().velocity = vec3(0);
    player().angles.z = 0;
    return true;
}

void Play::go_to_start() {
    const Level& level = game_.world.level();
    fly_to(start_camera(level));
    if (level.settings->has_player_start) land();
}

bool Play::signal(uint32_t entity, Signal signal) {
    const uint32_t index = game_.game_entities.of_entity(entity);
    if (index != kNone) logic_.receive(index, signal);
    return index != kNone;
}

void Play::set_clock(float steps) const {
    game_.world.set_time(start_time_ + steps * kStep);
}

void Play::keep_player_in_play(const Collision& near) {
    constexpr float kLost = 4096;  // below the lowest face
    const Player& walker = player();
    const bool lost =
        walker.origin.z < game_.world.level().brush_models[kWorld].bounds.min.z - kLost;
    if (walker.flying || (!lost && (near.fits(walker.hull(), walker.origin) || find_room())))
        return;
    ++rescues_;
    go_to_start();
}

void Play::step(const Controls& controls) {
    Player& walker = player();
    const vec3 eye = walker.eye();
    game_.settle();
    game_.signals.tick();
    set_clock(static_cast<float>(game_.signals.now()));
    game_.voices.advance(kStep);
    logic_.run_machines();

    // A program may have moved a brush, or the player, since the last step.
    const vec3 origin = walker.origin;
    const Collision near = walker.flying
                               ? collision()
                               : collision().within(Box{origin, origin}.grown(kStepReach), nearby_);
    keep_player_in_play(near);
    const Contacts contacts =
        move_player(walker, controls, walker.origin == origin ? near : collision());
    last_move_ = walker.eye() - eye;
    shown_ = 1;

    const bool teleported = !walker.flying && logic_.feel_player(contacts);
    if (teleported) last_move_ = vec3(0);
    if (controls.use && !use_held_) logic_.use();
    use_held_ = controls.use;
    if (logic_.deliver() || teleported) keep_player_in_play(collision());
}

void Play::advance(float seconds, const Controls& controls) {
    missed_ = {controls.move, controls.jump || missed_.jump, controls.crouch,
               controls.use || missed_.use};
    for (owed_ += seconds > 0 ? std::min(seconds, kLongestFrame) / kStep : 0; owed_ >= 1;
         owed_ -= 1) {
        step(missed_);
        missed_ = owed_ >= 2 ? controls : Controls();
    }
    shown_ = owed_;
    game_.show_between(shown_);
    set_clock(static_cast<float>(game_.signals.now()) + owed_);
}

Camera Play::camera() const {
    return {game_.player.eye() - last_move_ * (1 - shown_), game_.player.angles};
}

std::span<const Heard> Play::heard() {
    return game_.voices.heard_from(Transform::from(player().eye(), player().angles));
}

}  // namespace leafcast
