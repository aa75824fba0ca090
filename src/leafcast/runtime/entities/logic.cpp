#include "leafcast/runtime/entities/logic.h"

namespace leafcast {

Logic::Logic(EntityStates& game, Arena& arena)
    : game_(game),
      doors_(game, arena),
      trains_(game, arena),
      rotors_(game, arena),
      ambients_(game, arena) {
    for (uint32_t i = 0; i < game.states.size() && !arena.is_measuring(); ++i) {
        if (game.entity(i).kind == EntityKind::Relay && game.entity(i).starts_on) count(i);
    }
}

void Logic::run_machines() {
    doors_.step();
    trains_.step();
    rotors_.step();
    ambients_.step();
}

bool Logic::deliver() {
    Signals& signals = game_.signals;
    size_t count = 0;
    // GameEntities may feed each other with no delay. What is left over then waits for the next
    // step.
    for (; count < signals.capacity(); ++count) {
        const std::optional<Signals::Sent> sent = signals.take_due();
        if (!sent) break;
        const Output& output = game_.game_entities.outputs[sent->output];
        for (const uint32_t index : game_.game_entities.named(output.name))
            receive(index, output.signal, sent->sender);
    }
    return count > 0;
}

void Logic::remove(uint32_t index) {
    const GameEntity& entity = game_.entity(index);
    game_.states[index].gone = true;
    game_.voices.stop(game_.states[index].running);
    if (entity.actor != kNone) game_.world.actors()[entity.actor].visible = false;
    if (entity.brush == kNone) return;
    BrushEntity& brush = game_.brush_of(index);
    brush.visible = brush.blocks = false;
    brush.contents = Contents::Empty;
}

void Logic::count(uint32_t index) {
    const GameEntity& entity = game_.entity(index);
    EntityState& state = game_.states[index];
    if (!game_.is_ready(index) || ++state.count < entity.detail) return;
    state.count = 0;
    state.ready = game_.signals.after(entity.wait);
    game_.sound(index, entity.sounds.start);
    game_.signals.fire(index);
}

/// For the kinds that are only on or off.
void Logic::switch_over(uint32_t index, bool on) {
    const GameEntity& entity = game_.entity(index);
    World& world = game_.world;
    if (game_.states[index].on == on) return;
    game_.states[index].on = on;
    if (entity.kind == EntityKind::Light) {
        const std::span<const char> letters =
            game_.game_entities.letters.subspan(entity.list.first, entity.list.count);
        world.set_style(entity.detail,
                        on ? std::string_view(letters.data(), letters.size()) : kStyleOff);
    } else if (entity.kind == EntityKind::Toggled && entity.actor != kNone) {
        Actor& sprite = world.actors()[entity.actor];
        sprite.visible = on;
        sprite.playback.start_frame = -world.time() * sprite.playback.rate;
    } else if (entity.kind == EntityKind::Toggled) {
        BrushEntity& wall = game_.brush_of(index);
        wall.blocks = on;
        wall.visible = on && entity.detail != 0;
    } else if (entity.kind == EntityKind::TextureToggle) {
        game_.brush_of(index).toggled = on;
        game_.signals.fire(index, on ? OutputEvent::Fired : OutputEvent::Home);
    } else if (entity.kind == EntityKind::Conveyor) {
        BrushEntity& conveyor = game_.brush_of(index);
        conveyor.conveyor_velocity = -conveyor.conveyor_velocity;
        conveyor.scroll_speed = -conveyor.scroll_speed;
    }
}

void Logic::receive(uint32_t index, Signal signal, uint32_t sender) {
    constexpr float kCueLasts = 0.2F;
    const GameEntity& entity = game_.entity(index);
    EntityState& state = game_.states[index];
    if (state.gone) return;
    if (signal == Signal::Remove) return remove(index);
    if (!game_.signals.allows(entity)) return;
    if (!entity.obeys) signal = Signal::Toggle;
    switch (entity.kind) {
    case EntityKind::Relay: return count(index);
    case EntityKind::Trigger: return sender == kNone ? count(index) : void();
    case EntityKind::MultiSource: return game_.signals.flip_input(index, sender);
    case EntityKind::Door: return doors_.receive(entity.detail, signal);
    case EntityKind::Train: return trains_.receive(entity.detail, signal);
    case EntityKind::Ambient: return ambients_.receive(entity.detail, signal);
    case EntityKind::Teleport: state.ready = game_.signals.after(kCueLasts); return;
    case EntityKind::Breakable: game_.signals.fire(index); return remove(index);
    case EntityKind::Decal:
        game_.world.add_decal(entity.detail, entity.origin);
        return remove(index);
    default: return switch_over(index, switched(state.on, signal));
    }
}

/// By the player. One that is locked, or is not worked that way, only makes its sound.
void Logic::work(uint32_t index, bool is_its_way) {
    constexpr float kComplaintsApart = 3;
    const GameEntity& entity = game_.entity(index);
    EntityState& state = game_.states[index];
    if (state.gone) return;
    if (is_its_way && game_.signals.allows(entity)) return receive(index, Signal::Toggle);
    if (state.complains_at > game_.signals.now()) return;
    state.complains_at = game_.signals.after(kComplaintsApart);
    game_.sound(index, entity.sounds.locked);
}

/// Returns whether it is a teleport that took the player.
bool Logic::enter(const Zone& zone) {
    Player& player = game_.player;
    const GameEntity& entity = game_.entity(zone.owner);
    if (entity.kind == EntityKind::Relay || entity.kind == EntityKind::Trigger) {
        if (dot(zone.vector, Transform::from(vec3(0), player.angles).forward) >= 0)
            count(zone.owner);
    } else if (entity.kind == EntityKind::Teleport) {
        if (zone.on_cue && game_.is_ready(zone.owner)) return false;
        player.origin = zone.vector + vec3(0, 0, player.origin.z - game_.player_box().min.z);
        player.angles = zone.angles;
        player.velocity = Transform::from(vec3(0), zone.angles).forward * zone.speed;
        player.current = player.lent = vec3(0);
        player.ground = kNone;
        return true;
    } else if (!game_.states[zone.owner].on) {
        return false;
    } else if (entity.kind == EntityKind::Push) {
        player.current += zone.vector;
    } else {
        player.velocity =
            zone.vector + (entity.kind == EntityKind::PushOnce ? player.velocity : vec3(0));
        if (entity.wait == kForever) remove(zone.owner);
    }
    return false;
}

bool Logic::feel_player(const Contacts& contacts) {
    const GameEntities& game_entities = game_.game_entities;
    const Player& player = game_.player;
    for (const uint32_t brush : contacts.brushes()) {
        const uint32_t index = game_entities.of_entity(game_.world.brushes()[brush].entity);
        if (index == kNone) continue;
        const GameEntity& entity = game_entities.all[index];
        if (entity.by_touch || !entity.by_hand) work(index, entity.by_touch);
    }
    const Box box = game_.player_box();
    for (const Zone& zone : game_entities.zones) {
        if (!zone.bounds.overlaps(box)) continue;
        const GameEntity& entity = game_entities.all[zone.owner];
        const bool inside =
            zone.is_a_box || game_.collision().overlaps(entity.brush, player.hull(), player.origin);
        if (inside && !game_.states[zone.owner].gone && game_.signals.allows(entity) && enter(zone))
            return true;
    }
    return false;
}

void Logic::use() {
    constexpr float kReach = 64;
    constexpr float kAround = 0.71F;  // for what the player is in, or rides: it comes last
    const Player& player = game_.player;
    const vec3 facing = Transform::from(vec3(0), player.angles).forward;
    uint32_t chosen = kNone;
    float best = 0.7F;  // the cosine of the angle off the line of sight
    for (uint32_t i = 0; i < game_.states.size(); ++i) {
        if (!game_.entity(i).by_hand || game_.states[i].gone) continue;
        const Box box = game_.bounds_of(i);
        const auto way_from = [&](vec3 point) { return clamp(point, box.min, box.max) - point; };
        if (length(way_from(player.origin)) > kReach) continue;
        const vec3 way = way_from(player.eye());
        // What is looked straight at goes before the corner of something large.
        float aim = way == vec3(0) ? kAround : dot(normalize(way), facing);
        if (const auto seen = box.passage(player.eye(), player.eye() + facing * (2 * kReach));
            seen && seen->enters > 0)
            aim = 2 - seen->enters;
        if (game_.entity(i).kind == EntityKind::Train && player.ground == game_.entity(i).brush)
            aim = std::max(aim, kAround);
        if (aim > best) {
            best = aim;
            chosen = i;
        }
    }
    if (chosen != kNone) work(chosen, true);
}

}  // namespace leafcast
