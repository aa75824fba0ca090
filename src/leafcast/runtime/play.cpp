#include "leafcast/runtime/play.h"

#include <numbers>

#include "leafcast/runtime/entities/behaviours.h"
#include "leafcast/runtime/entities/damage.h"
#include "leafcast/runtime/entities/logic.h"

namespace leafcast {
namespace {

/// Zeroes movement that is huge or NaN, as a host gets by normalising a zero vector.
Controls sane(Controls controls) {
    for (int axis = 0; axis < 3; ++axis) {
        if (!(std::abs(controls.move[axis]) <= limits::kCoordinate)) controls.move[axis] = 0;
    }
    return controls;
}

}  // namespace

Play::Scratch::Scratch(const Level& level, Arena& arena)
    : events(level, arena),
      heard(arena.take<Heard>(Voices::kMostHeard)),
      nearby(arena.take<uint32_t>(level.brushes.size())) {}

Play::Play(LevelState& world, Arena& arena)
    : scratch_(world.level(), arena),
      counters_(world.tables().play[0]),
      is_frozen_(world.level().how_it_starts().is_frozen),
      game_(world, scratch_.events, scratch_.heard) {
    counters_ = {};
    counters_.start_time = world.time();
    player() = {.flying = true};
    start_entities(game_);
    if (world.level().how_it_starts().runs_up) run_up(world.time());
    go_to_start();
}

void Play::run_up(float seconds) {
    set_time(0);
    if (game_.world.level().settings->game == Game::HalfLife) lead_entities(game_);
    run_to(seconds);
}

void Play::run_to(float seconds) {
    const bool was_flying = std::exchange(player().flying, true);
    const bool runs = !is_frozen_ && !game_.states.empty();
    const auto steps =
        static_cast<int>(std::min((seconds - game_.world.time()) / kStep + 0.5F, 1e9F));
    for (int step = 0; runs && step < steps; ++step) {
        begin_step();
        deliver_signals(game_);
    }
    player().flying = was_flying;
    set_time(seconds);
    forget_events();
}

size_t Play::bytes_needed(const Level& level) {
    Arena measure;
    const Scratch scratch(level, measure);
    return measure.used();
}

void Play::fly_to(const Camera& camera) {
    const float eye_height = standing_eye_height(game_.world.level().settings->game);
    player() = {.origin = camera.eye - vec3(0, 0, eye_height),
                .angles = camera.angles,
                .eye_height = eye_height,
                .flying = true,
                .vitals = player().vitals};
    counters_.last_move = vec3(0);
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
    fly_to(second_start(game_).value_or(start_camera(level)));
    if (level.settings->has_player_start) land();
}

void Play::restart() {
    counters_.restarts_at = kNone;
    counters_.requests.restart = true;
    game_.tell(GameEvent::Kind::Restart, kNone);
    game_.screen.fade = {};
    player().vitals = {.carried = player().vitals.carried};
    go_to_start();
}

Traveller Play::depart(std::string_view landmark) const {
    return leafcast::depart(game_, landmark);
}

void Play::arrive(const Traveller& traveller) {
    game_.settle();
    const bool is_back = std::exchange(counters_.has_begun, false);
    const std::optional<vec3> landmark = unpack(game_, traveller);
    if (is_back) {
        game_.screen = {};
        start_relays(game_);  // the game's trigger_auto fires at each arrival
    }
    counters_.driven = counters_.in_hand = counters_.restarts_at = kNone;
    counters_.last_move = vec3(0);
    counters_.use_held = true;
    player() = traveller.player;
    player().origin += landmark.value_or(vec3(0));
    player().ground = kNone;
    if (!landmark || !(player().flying || (can_be_walked(game_.world.level()) && find_room())))
        go_to_start();
}

bool Play::signal(uint32_t entity, Signal signal) {
    const uint32_t index = game_.game_entities.of_entity(entity);
    if (index == kNone || is_frozen_) return false;
    signal_entity(game_, {index, signal, kNone});
    return true;
}

uint32_t Play::fire(std::string_view name, Signal signal) {
    const uint32_t number = is_frozen_ ? kNone : name_in(game_, name);
    signal_named(game_, number, signal, kNone);
    return static_cast<uint32_t>(game_.game_entities.named(number).size());
}

bool Play::damage(uint32_t entity, float amount) {
    const uint32_t index = game_.game_entities.of_entity(entity);
    return index != kNone && !is_frozen_ && damage_entity(game_, index, amount);
}

uint32_t Play::shoot(vec3 from, vec3 to, float amount) {
    const uint32_t index = entity_in_line(game_, from, to);
    const uint32_t entity = index == kNone ? kNone : game_.entity(index).number;
    return damage(entity, amount) ? entity : kNone;
}

std::optional<Box> Play::bounds_of(uint32_t entity) const {
    const uint32_t index = game_.game_entities.of_entity(entity);
    return index == kNone ? std::nullopt : std::optional(game_.bounds_of(index));
}

void Play::hurt_player(float amount) {
    leafcast::hurt_player(game_, amount, kNone);
}

void Play::set_time(float seconds) {
    game_.world.set_time(seconds);
    counters_.start_time =
        game_.world.time() - (static_cast<float>(counters_.step) + counters_.owed) * kStep;
}

void Play::set_clock(float steps) const {
    game_.world.set_time(counters_.start_time + steps * kStep);
}

void Play::keep_player_in_play(const Collision& near) {
    constexpr float kLost = 4096;  // below the lowest face
    const Player& walker = player();
    const Level& level = game_.world.level();
    const Sphere& land = level.land.settings.bounds;
    const float lowest = level.brush_models[kWorld].bounds.min.z;
    const bool lost =
        walker.origin.z <
        (level.land.empty() ? lowest : std::min(lowest, land.centre.z - land.radius)) - kLost;
    if (walker.flying || game_.body ||
        (!lost && (near.fits(walker.hull(), walker.origin) || find_room())))
        return;
    ++counters_.rescues;
    game_.tell(GameEvent::Kind::Rescued, kNone);
    go_to_start();
}

void Play::begin_step() {
    game_.settle();
    game_.signals.tick();
    set_clock(static_cast<float>(game_.signals.now()));
    game_.voices.advance(kStep);
    if (!is_frozen_) step_entities(game_);
}

/// The controls that are left for walking: none if the player is dead, or is held by a camera.
Controls Play::allowed(const Controls& controls) {
    const uint32_t rig = game_.world.tables().camera[0].rig;
    const bool is_held = rig != kNone && game_.game_entities.cameras[rig].holds_player;
    return is_held || !player().vitals.is_alive() ? Controls() : drive(game_, controls);
}

Contacts Play::walk(const Controls& controls) {
    Player& walker = player();
    // A program may have moved a brush, or the player, since the last step.
    const vec3 origin = walker.origin;
    const Collision near =
        walker.flying ? collision()
                      : collision().within(Box{origin, origin}.grown(kStepReach), scratch_.nearby);
    keep_player_in_play(near);
    return move_player(walker, controls,
                       (walker.origin == origin ? near : collision()).with(obstacles_), movement_);
}

void Play::take_step(const Controls& asked) {
    if (counters_.restarts_at <= game_.signals.now()) restart();
    const Controls controls = allowed(asked);
    Player& walker = player();
    const vec3 eye = walker.eye();
    begin_step();

    const Contacts contacts =
        game_.body ? place_body(walker, *game_.body, collision()) : walk(controls);
    counters_.last_move = walker.eye() - eye;
    counters_.shown = 1;

    if (is_frozen_) return;
    const bool is_felt = !walker.flying && walker.vitals.is_alive();
    if (is_felt) step_vitals(game_, contacts);
    const bool teleported = is_felt && feel_player(game_, contacts);
    if (teleported) counters_.last_move = vec3(0);
    use_entities(game_, controls);
    if (deliver_signals(game_) || teleported) keep_player_in_play(collision());
}

void Play::release_keys() {
    counters_.use_held = player().jump_held = false;
    counters_.lever = 0;
}

GameEvents Play::step(const Controls& controls) {
    take_step(sane(controls));
    return scratch_.events.take();
}

GameEvents Play::advance(float seconds, const Controls& asked) {
    const Controls controls = sane(asked);
    counters_.missed = {controls.move, controls.jump || counters_.missed.jump, controls.crouch,
                        controls.use || counters_.missed.use, controls.use_shoots};
    for (counters_.owed += seconds > 0 ? std::min(seconds, kLongestFrame) / kStep : 0;
         counters_.owed >= 1; counters_.owed -= 1) {
        take_step(counters_.missed);
        counters_.missed = counters_.owed >= 2 ? controls : Controls();
    }
    counters_.shown = counters_.owed;
    game_.show_between(counters_.shown);
    set_clock(static_cast<float>(game_.signals.now()) + counters_.owed);
    return scratch_.events.take();
}

/// The shake dies away, and takes a new random direction at its frequency.
vec3 Play::shaking() const {
    const Shown& shown = game_.screen.shake;
    if (shown.row == kNone) return vec3(0);
    const Shake& shake = game_.game_entities.shakes[shown.row];
    const float age = game_.world.time() - shown.began;
    if (!(age >= 0 && age < shake.duration)) return vec3(0);
    const float left = 1 - age / shake.duration;
    const float beats = std::min(age * shake.frequency, 1e6F);
    Random random{scrambled(static_cast<uint32_t>(beats))};
    return random.within(vec3(-1), vec3(1)) *
           (shake.amplitude * left * left *
            sine_and_cosine(glm::fract(beats) * std::numbers::pi_v<float>).sine);
}

Camera Play::camera() const {
    const CameraState& rig = game_.world.tables().camera[0];
    const OriginAngles place =
        rig.rig != kNone
            ? rig.before.toward(rig.place, counters_.shown)
            : OriginAngles{game_.player.eye() - counters_.last_move * (1 - counters_.shown),
                           game_.player.angles};
    return {.eye = place.origin + shaking(), .angles = place.angles, .is_players = true};
}

uint32_t Play::room() const {
    constexpr uint32_t kUnderWater = 14;
    if (game_.player.depth == Depth::Eyes && !game_.is_quake()) return kUnderWater;
    return game_.screen.room == kNone ? 0 : game_.game_entities.rooms[game_.screen.room].type;
}

std::span<const Heard> Play::heard() {
    return game_.voices.heard_from(Transform::from(player().eye(), player().angles));
}

}  // namespace leafcast
