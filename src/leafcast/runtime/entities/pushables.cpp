#include "leafcast/runtime/entities/behaviours.h"

#include "leafcast/runtime/entities/damage.h"
#include "leafcast/runtime/entities/monsters.h"

namespace leafcast {
namespace {

constexpr float kCrateGravity = 800;
/// It rests this far above a floor, and is probed from as far again.
constexpr float kClearance = 2 * kGap;

/// Its hull stands in the middle of its box's floor.
vec3 hull_origin(const EntityStates& game, const Pushable& pushable, Hull hull) {
    const Box box = game.bounds_of(pushable.owner);
    return {vec2(box.center()), box.min.z - box_of(hull, Game::HalfLife).min.z + kClearance};
}

/// How much of its height is under water.
float draught_of(const Collision& collision, const Box& box) {
    constexpr int kHalvings = 6;
    float wet = 0;
    float dry = box.size().z;
    const auto is_wet = [&](float height) {
        return collision.is_in_liquid({vec2(box.center()), box.min.z + height});
    };
    if (!is_wet(kClearance)) return 0;
    for (int i = 0; i < kHalvings; ++i) (is_wet((wet + dry) / 2) ? wet : dry) = (wet + dry) / 2;
    return wet;
}

void ride_ground(EntityStates& game, const Pushable& pushable, PushableState& state) {
    if (state.ground == kNone || state.ground == kWorld) return;
    const vec3 now = game.world.brushes()[state.ground].placement.origin;
    const vec3 way = now - std::exchange(state.ground_origin, now);
    const OriginAngles& place = game.states[pushable.owner].place;
    // A crate that is pushed from under another leaves it behind.
    const uint32_t under = game.game_entities.of_entity(game.world.brushes()[state.ground].entity);
    if (way == vec3(0) || (under != kNone && game.entity(under).kind == EntityKind::Pushable))
        return;
    game.move(pushable.owner, {place.origin + way, place.angles});
}

void step_pushable(EntityStates& game, const Pushable& pushable, PushableState& state) {
    constexpr float kFriction = 4, kStopSpeed = 100;
    const Collision others = game.collision().without(game.entity(pushable.owner).brush);
    // One that was built where its hull has no room moves as a point.
    const Hull hull = others.fits(pushable.hull, hull_origin(game, pushable, pushable.hull))
                          ? pushable.hull
                          : Hull::Point;
    const vec3 origin = hull_origin(game, pushable, hull);
    const Sweep down = others.sweep(hull, origin, origin - vec3(0, 0, 4 * kClearance));
    const float draught = draught_of(others, game.bounds_of(pushable.owner));
    const float rise = pushable.lift * draught - kCrateGravity;
    const bool stands = down.starts_solid || (down.normal.z >= kLeastGroundZ && rise <= 0);
    state.ground = stands ? down.brush : kNone;
    if (stands) state.ground_origin = others.brush(down.brush).placement.origin;

    vec3& velocity = state.velocity;
    velocity.z = stands ? 0 : velocity.z + rise * kStep;
    if (const float speed = length(velocity); speed > 0 && (stands || draught > 0))
        velocity *= std::max(
            1 - std::max(speed, stands ? kStopSpeed : 0) / speed * kFriction * kStep, 0.0F);
    if (velocity == vec3(0)) return;
    Contacts ignored;
    const Motion next =
        slide(others, hull, {origin, clamp(velocity, -2000.0F, 2000.0F)}, kStep, ignored);
    const OriginAngles& place = game.states[pushable.owner].place;
    velocity = game.move(pushable.owner, {place.origin + next.origin - origin, place.angles})
                   ? next.velocity
                   : vec3(0);
    sense(game, pushable.owner);
    if (next.origin.z < game.world.level().brush_models[kWorld].bounds.min.z)
        game.remove(pushable.owner);
}

/// The player goes no faster than it does.
void set_going(EntityStates& game, uint32_t row, vec2 velocity) {
    const Pushable& pushable = game.game_entities.pushables[row];
    vec3& own = game.world.tables().pushables[row].velocity;
    if (velocity == vec2(0)) return;
    own = {velocity * std::min(pushable.fastest / length(velocity), 1.0F), own.z};
    game.player.velocity = {vec2(own), game.player.velocity.z};
    if (!game.is_ready(pushable.owner)) return;
    game.states[pushable.owner].ready = game.signals.after(0.7F);
    game.strike(pushable.owner, game.entity(pushable.owner).sounds.start);
}

bool can_move_it(const EntityStates& game, uint32_t row) {
    const Player& player = game.player;
    return player.ground != game.entity(game.game_entities.pushables[row].owner).brush &&
           (player.ground != kNone || player.depth >= Depth::Waist);
}

}  // namespace

void step_pushables(EntityStates& game) {
    constexpr uint32_t kStepsAsleep = 30;
    for (uint32_t i = 0; i < game.game_entities.pushables.size(); ++i) {
        const Pushable& pushable = game.game_entities.pushables[i];
        PushableState& state = game.world.tables().pushables[i];
        if (game.states[pushable.owner].gone) continue;
        ride_ground(game, pushable, state);
        if (state.velocity != vec3(0) || game.is_turn_of(i, kStepsAsleep))
            step_pushable(game, pushable, state);
    }
}

void push(EntityStates& game, RowOf<Pushable> pushable, vec3 thrust) {
    if (can_move_it(game, pushable.row)) set_going(game, pushable.row, thrust);
}

void hold(EntityStates& game, RowOf<Pushable> pushable, uint32_t /*index*/) {
    if (can_move_it(game, pushable.row)) set_going(game, pushable.row, game.player.velocity);
}

void receive(EntityStates& game, RowOf<Pushable> /*pushable*/, Message message) {
    if (game.traits(message.entity).health > 0) shatter(game, message.entity);
}

}  // namespace leafcast
