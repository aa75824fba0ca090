#include "leafcast/runtime/entities/logic.h"

#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {
namespace {

/// By the player. One that is locked, or is not worked that way, only makes its sound.
void work(EntityStates& game, uint32_t index, bool is_its_way) {
    constexpr float kComplaintsApart = 3;
    const GameEntity& entity = game.entity(index);
    EntityState& state = game.states[index];
    if (state.gone) return;
    if (is_its_way && game.allows(entity))
        return signal_entity(game, {index, Signal::Toggle, kNone});
    if (state.complains_at > game.signals.now()) return;
    state.complains_at = game.signals.after(kComplaintsApart);
    game.strike(index, entity.sounds.locked);
    if (is_its_way || entity.kind == EntityKind::Door) game.tell(GameEvent::Kind::Locked, index);
}

}  // namespace

void start_entities(EntityStates& game) {
    for (uint32_t i = 0; i < game.states.size(); ++i)
        game.states[i] = {.on = game.entity(i).starts_on};
    std::ranges::fill(game.world.tables().on_their_way, 0);
    std::ranges::fill(game.world.tables().inputs, 0);
    std::ranges::copy(game.game_entities.renders, game.world.tables().renders.begin());
    start_doors(game);
    start_trains(game);
    start_rotors(game);
    start_ambients(game);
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
    step_doors(game);
    step_trains(game);
    step_rotors(game);
    step_ambients(game);
    step_beams(game);
}

void signal_entity(EntityStates& game, Message message) {
    const GameEntity& entity = game.entity(message.entity);
    if (game.states[message.entity].gone) return;
    if (message.signal == Signal::Remove) return game.remove(message.entity);
    if (!game.allows(entity)) return;
    if (!entity.obeys) message.signal = Signal::Toggle;
    with_record_of(entity, [&](auto record) { receive(game, record, message); });
}

bool deliver_signals(EntityStates& game) {
    size_t count = 0;
    // Entities may feed each other with no delay. What is left over then waits for the next step.
    for (; count < game.signals.capacity(); ++count) {
        const std::optional<SentSignal> sent = game.signals.take_due();
        if (!sent) break;
        const Output& output = game.game_entities.outputs[sent->output];
        for (const uint32_t index : game.game_entities.named(output.name))
            signal_entity(game, {index, output.signal, sent->sender});
    }
    return count > 0;
}

bool feel_player(EntityStates& game, const Contacts& contacts) {
    for (const uint32_t brush : contacts.brushes()) {
        const uint32_t index = game.game_entities.of_entity(game.world.brushes()[brush].entity);
        if (index == kNone) continue;
        const GameEntity& entity = game.entity(index);
        if (entity.by_touch || !entity.by_hand) work(game, index, entity.by_touch);
    }
    const Box box = game.player_box();
    bool is_elsewhere = false;
    for (const Zone& zone : game.game_entities.zones) {
        if (!zone.bounds.overlaps(box)) continue;
        const GameEntity& entity = game.entity(zone.owner);
        const bool inside =
            zone.is_a_box ||
            game.collision().overlaps(entity.brush, game.player.hull(), game.player.origin);
        if (!inside || game.states[zone.owner].gone || !game.allows(entity)) continue;
        with_record_of(entity, [&](auto record) { is_elsewhere = enter(game, record, zone); });
        if (is_elsewhere) break;
    }
    return is_elsewhere;
}

void use_entity(EntityStates& game) {
    constexpr float kReach = 64;
    constexpr float kAround = 0.71F;  // for what the player is in, or rides: it comes last
    const Player& player = game.player;
    const vec3 facing = Transform::from(vec3(0), player.angles).forward;
    uint32_t chosen = kNone;
    float best = 0.7F;  // the cosine of the angle off the line of sight
    for (uint32_t i = 0; i < game.states.size(); ++i) {
        if (!game.entity(i).by_hand || game.states[i].gone) continue;
        const Box box = game.bounds_of(i);
        const auto way_from = [&](vec3 point) { return clamp(point, box.min, box.max) - point; };
        if (length(way_from(player.origin)) > kReach) continue;
        const vec3 way = way_from(player.eye());
        // What is looked straight at goes before the corner of something large.
        float aim = way == vec3(0) ? kAround : dot(normalize(way), facing);
        if (const auto seen = box.passage(player.eye(), player.eye() + facing * (2 * kReach));
            seen && seen->enters > 0)
            aim = 2 - seen->enters;
        if (game.entity(i).kind == EntityKind::Train && player.ground == game.entity(i).brush)
            aim = std::max(aim, kAround);
        if (aim > best) {
            best = aim;
            chosen = i;
        }
    }
    if (chosen != kNone) work(game, chosen, true);
}

}  // namespace leafcast
