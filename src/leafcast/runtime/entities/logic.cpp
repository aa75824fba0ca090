#include "leafcast/runtime/entities/logic.h"

#include "leafcast/core/limits.h"
#include "leafcast/runtime/entities/behaviours.h"
#include "leafcast/runtime/entities/damage.h"
#include "leafcast/runtime/entities/movers.h"

namespace leafcast {
namespace {

/// The player works an entity. If it is locked, or is not worked that way, it only makes its sound.
void work(EntityStates& game, uint32_t index, bool is_its_way) {
    constexpr float kComplaintsApart = 3;
    const GameEntity& entity = game.entity(index);
    EntityState& state = game.states[index];
    if (state.gone) return;
    const EntityTraits& traits = game.traits(index);
    const bool is_untried = traits.prints_when_tried && state.count == 0;
    const uint8_t keys = is_untried ? traits.keys : 0;
    uint8_t& carried = game.player.vitals.carried;
    if (is_its_way && game.allows(entity) && (carried & keys) == keys) {
        carried = static_cast<uint8_t>(carried & ~keys);
        return signal_entity(game, {index, Signal::Toggle, kNone});
    }
    if (state.complains_at > game.signals.now()) return;
    state.complains_at = game.signals.after(kComplaintsApart);
    game.strike(index, entity.sounds.locked);
    if (is_untried) game.print(index);
    if (is_its_way || entity.kind == EntityKind::Door) game.tell(GameEvent::Kind::Locked, index);
}

void touch(EntityStates& game, uint32_t index, vec3 thrust) {
    const GameEntity& entity = game.entity(index);
    if (entity.kind == EntityKind::Pushable)
        return push(game, entity.as<RowOf<Pushable>>(), thrust);
    if (entity.kind == EntityKind::Breakable && !gives_way(game, index, thrust)) return;
    if (entity.by_touch || !entity.by_hand || game.traits(index).prints_when_tried)
        work(game, index, entity.by_touch);
}

constexpr float kHandsReach = 64;

bool is_in_reach(const EntityStates& game, uint32_t index) {
    return !game.states[index].gone &&
           game.bounds_of(index).distance_to(game.player.origin) <= kHandsReach;
}

uint32_t entity_at_hand(const EntityStates& game) {
    constexpr float kAround = 0.71F;  // for what the player is in, or rides: it comes last
    const Player& player = game.player;
    const vec3 facing = Transform::from(vec3(0), player.angles).forward;
    uint32_t chosen = kNone;
    float best = 0.7F;  // the cosine of the angle off the line of sight
    for (uint32_t i = 0; i < game.states.size(); ++i) {
        if (!game.entity(i).by_hand || !is_in_reach(game, i)) continue;
        const Box box = game.bounds_of(i);
        const vec3 way = clamp(player.eye(), box.min, box.max) - player.eye();
        // What is looked straight at goes before the corner of something large.
        float aim = way == vec3(0) ? kAround : dot(normalize(way), facing);
        if (const auto seen = box.passage(player.eye(), player.eye() + facing * (2 * kHandsReach));
            seen && seen->enters > 0)
            aim = 2 - seen->enters;
        if (has_controls(game.entity(i))) aim = player.ground == game.entity(i).brush ? kAround : 0;
        if (aim > best) {
            best = aim;
            chosen = i;
        }
    }
    return chosen;
}

void press(EntityStates& game, uint32_t index, bool shoots) {
    constexpr float kShotsReach = 8192;
    if (index == kNone) {
        const Transform eye = Transform::from(game.player.eye(), game.player.angles);
        const uint32_t victim =
            shoots ? entity_in_line(game, eye.origin, eye.origin + eye.forward * kShotsReach)
                   : kNone;
        if (victim != kNone) damage_entity(game, victim, limits::kCoordinate);
    } else if (has_controls(game.entity(index))) {
        game.counters.driven = game.counters.driven == index ? kNone : index;
    } else if (game.entity(index).kind != EntityKind::Pushable) {
        work(game, index, true);
    }
}

}  // namespace

void start_entities(EntityStates& game) {
    for (uint32_t i = 0; i < game.states.size(); ++i) {
        const GameEntity& entity = game.entity(i);
        const OriginAngles place =
            entity.kind == EntityKind::Pushable || entity.kind == EntityKind::Vehicle
                ? OriginAngles{game.brush_of(i).placement.origin,
                               game.brush_of(i).placement.angles()}
                : OriginAngles{entity.origin, game.traits(i).angles};
        game.states[i] = {.place = place, .health = game.traits(i).health, .on = entity.starts_on};
    }
    for (const EntityTraits& traits : game.game_entities.traits) {
        for (uint32_t child = traits.children.first; child < traits.children.end(); ++child)
            game.states[child].gone = true;
    }
    std::ranges::fill(game.world.tables().on_their_way, 0);
    std::ranges::fill(game.world.tables().inputs, 0);
    std::ranges::copy(game.game_entities.renders, game.world.tables().renders.begin());
    start_doors(game);
    start_trains(game);
    start_rotors(game);
    start_ambients(game);
    start_track_changes(game);
    start_scripts(game);
    start_makers(game);
    start_emitters(game);
    start_beams(game);
    start_relays(game);
}

void lead_entities(EntityStates& game) {
    constexpr int kSteps = 12;
    deliver_signals(game);
    for (int step = 0; step < kSteps; ++step) {
        game.settle();
        step_doors(game);
        step_rotors(game);
        if (step >= kSteps / 2) step_trains(game);  // they take the first tenth to find their paths
    }
}

void step_entities(EntityStates& game) {
    PlayCounters& counters = game.counters;
    if (!std::exchange(counters.has_begun, true)) start_globals(game);
    if (counters.greets_at <= game.signals.now()) {
        counters.greets_at = kNone;
        signal_named(game, counters.greeting, Signal::Toggle, kNone);
    }
    step_doors(game);
    step_trains(game);
    step_rotors(game);
    step_track_changes(game);
    step_pushables(game);
    step_vehicles(game);
    step_monsters(game);
    step_scripts(game);
    step_speeches(game);
    step_makers(game);
    step_camera(game);
    step_rooms(game);
    step_ambients(game);
    step_beams(game);
    step_emitters(game);
    step_pieces(game);
}

void signal_entity(EntityStates& game, Message message) {
    const GameEntity& entity = game.entity(message.entity);
    if (game.states[message.entity].gone) return;
    if (message.signal == Signal::Remove) return game.remove(message.entity);
    if (!game.allows(entity)) return;
    if (!entity.obeys) message.signal = Signal::Toggle;
    with_record_of(entity, [&](auto record) { receive(game, record, message); });
}

size_t signal_named(EntityStates& game, uint32_t name, Signal signal, uint32_t sender) {
    const std::span<const uint32_t> named = game.game_entities.named(name);
    for (const uint32_t index : named) signal_entity(game, {index, signal, sender});
    return named.size();
}

bool deliver_signals(EntityStates& game) {
    // Entities may feed each other with no delay. What is left over then waits for the next step.
    // Taking a signal out of the queue costs a pass over it, which counts toward the step's work
    // too.
    constexpr size_t kWaitingAReception = 64;
    size_t count = 0;
    for (size_t work = 0; count < game.signals.capacity() && work < limits::kReceptionsAStep;
         ++count) {
        const std::optional<SentSignal> sent = game.signals.take_due();
        if (!sent) break;
        work += 1 + game.signals.waiting() / kWaitingAReception;
        work += signal_named(game, sent->name, game.game_entities.outputs[sent->output].signal,
                             sent->sender);
    }
    return count > 0;
}

bool feel_player(EntityStates& game, const Contacts& contacts) {
    for (const uint32_t brush : contacts.brushes()) {
        const uint32_t index = game.game_entities.of_entity(game.world.brushes()[brush].entity);
        if (index != kNone) touch(game, index, contacts.thrust);
    }
    const Box box = game.player_box();
    bool is_elsewhere = false;
    for (const Zone& zone : game.game_entities.zones) {
        if (!zone.bounds.overlaps(box)) continue;
        const GameEntity& entity = game.entity(zone.owner);
        const bool inside = zone.is_a_box || game.has_player_in(zone.owner);
        if (!inside || game.states[zone.owner].gone || !game.allows(entity)) continue;
        with_record_of(entity, [&](auto record) { is_elsewhere = enter(game, record, zone); });
        if (is_elsewhere) break;
    }
    return is_elsewhere;
}

Controls drive(EntityStates& game, const Controls& controls) {
    PlayCounters& counters = game.counters;
    const float lever = std::abs(controls.move.x) > 0.5F ? glm::sign(controls.move.x) : 0;
    const bool is_pressed = std::exchange(counters.lever, lever) != lever && lever != 0;
    if (counters.driven == kNone) return controls;
    const GameEntity& entity = game.entity(counters.driven);
    const bool is_train = entity.kind == EntityKind::Train;
    if (game.player.ground != entity.brush || controls.jump ||
        (is_train && (std::abs(controls.move.y) > 0.5F ||
                      game.world.tables().trains[entity.as<RowOf<Train>>().row].is_locked))) {
        counters.driven = kNone;
        return controls;
    }
    if (!is_train) steer(game, entity.as<RowOf<Vehicle>>(), controls.move);
    if (is_train && is_pressed) throttle(game, entity.as<RowOf<Train>>(), lever);
    return {.crouch = controls.crouch, .use = controls.use};
}

void use_entities(EntityStates& game, const Controls& controls) {
    PlayCounters& counters = game.counters;
    if (!std::exchange(counters.use_held, controls.use) && controls.use) {
        counters.in_hand = counters.driven == kNone ? entity_at_hand(game) : counters.driven;
        press(game, counters.in_hand, controls.use_shoots);
    }
    if (!controls.use || (counters.in_hand != kNone && !is_in_reach(game, counters.in_hand)))
        counters.in_hand = kNone;
    if (counters.in_hand != kNone)
        with_record_of(game.entity(counters.in_hand),
                       [&](auto record) { hold(game, record, counters.in_hand); });
}

}  // namespace leafcast
