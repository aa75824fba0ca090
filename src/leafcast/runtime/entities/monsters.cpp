#include "leafcast/runtime/entities/monsters.h"

#include "leafcast/runtime/entities/behaviours.h"
#include "leafcast/runtime/entities/damage.h"
#include "leafcast/runtime/entities/emitters.h"
#include "leafcast/runtime/entities/logic.h"
#include "leafcast/runtime/pose.h"

namespace leafcast {
namespace {

void raise_alarm(EntityStates& game, uint32_t row) {
    if (!std::exchange(game.world.tables().monsters[row].has_fired, true))
        game.fire(game.game_entities.monsters[row].owner);
}

bool sees_player(const EntityStates& game, const Monster& monster) {
    constexpr float kSightReach = 2048;
    const Box box = game.bounds_of(monster.owner);
    const vec3 eye(vec2(box.center()), box.max.z);
    const vec3 way = game.player.eye() - eye;
    return !game.player.flying && length(way) < kSightReach &&
           dot(way, game.states[monster.owner].place.placement().forward) > 0 &&
           !game.collision().sweep(Hull::Point, eye, game.player.eye()).hit();
}

void teleport_monster(EntityStates& game, uint32_t owner, uint32_t index) {
    const Monster& monster =
        game.game_entities.monsters[game.entity(index).as<RowOf<Monster>>().row];
    const auto zone = std::ranges::find(game.game_entities.zones, owner, &Zone::owner);
    if (zone == game.game_entities.zones.end() || (zone->on_cue && game.is_ready(owner))) return;
    const vec3 feet = floor_near(game, zone->vector, 256).value_or(zone->vector);
    place_monster(game, monster, {feet - vec3(0, 0, monster.body.min.z), zone->angles});
    splash(game, owner, zone->vector);
}

void feel(EntityStates& game, const Sensor& sensor, uint32_t index) {
    const GameEntity& owner = game.entity(sensor.owner);
    const bool is_monster = game.entity(index).kind == EntityKind::Monster;
    if (!(is_monster ? sensor.feels_monsters : sensor.feels_pushables) ||
        game.states[sensor.owner].gone || !game.allows(owner))
        return;
    if (owner.kind == EntityKind::Trigger) {
        signal_entity(game, {sensor.owner, Signal::Toggle, kNone});
    } else if (owner.kind == EntityKind::Teleport && is_monster) {
        teleport_monster(game, sensor.owner, index);
    } else if (owner.kind == EntityKind::Hurt && game.states[sensor.owner].on &&
               game.is_ready(index)) {
        game.states[index].ready = game.signals.after(owner.wait);
        damage_entity(game, index, owner.as<Hurt>().amount);
    }
}

}  // namespace

void animate_monster(const EntityStates& game, const Monster& monster, uint32_t sequence,
                     bool once) {
    const uint32_t index = game.entity(monster.owner).actor;
    if (sequence == kNone || index == kNone) return;
    Actor& actor = game.world.actors()[index];
    actor.playback.sequence = sequence;
    actor.playback.rate = 1;
    actor.playback.once = once;
    actor.playback.start_frame =
        -game.world.time() *
        sequence_of(game.world.level().model(actor.model), actor.playback).frames_per_second;
}

void place_monster(const EntityStates& game, const Monster& monster, const OriginAngles& place) {
    game.states[monster.owner].place = place;
    if (const uint32_t index = game.entity(monster.owner).actor; index != kNone) {
        game.world.actors()[index].origin = place.origin;
        game.world.actors()[index].angles.y = place.angles.y;
    }
}

std::optional<vec3> floor_near(const EntityStates& game, vec3 point, float reach) {
    const Sweep down = game.collision().sweep(Hull::Point, point + vec3(0, 0, kStairHeight),
                                              point - vec3(0, 0, reach));
    return down.hit() && !down.starts_solid ? std::optional(down.end) : std::nullopt;
}

void wound_monster(EntityStates& game, uint32_t row) {
    const Monster& monster = game.game_entities.monsters[row];
    const float health = game.states[monster.owner].health;
    if (monster.alarm == Monster::Alarm::Pain ||
        (monster.alarm == Monster::Alarm::Death && health == 0) ||
        (monster.alarm == Monster::Alarm::HalfHealth &&
         health <= game.traits(monster.owner).health / 2))
        raise_alarm(game, row);
    if (health > 0) return;
    game.world.tables().monsters[row].is_dead = true;
    game.voices.stop(game.states[monster.owner].struck);
    game.tell(GameEvent::Kind::Died, monster.owner);
    animate_monster(game, monster, monster.death, true);
    if (const uint32_t actor = game.entity(monster.owner).actor;
        actor != kNone && monster.death == kNone)
        game.world.actors()[actor].visible = false;
}

uint32_t cast_from(const EntityStates& game, Range castings, vec3 origin, float radius,
                   bool must_be_free) {
    for (uint32_t i = castings.first; i < castings.end(); ++i) {
        const Casting& casting = game.game_entities.castings[i];
        const MonsterState& state = game.world.tables().monsters[casting.monster];
        const uint32_t index = game.game_entities.monsters[casting.monster].owner;
        if (game.states[index].gone || state.is_dead || (must_be_free && state.script != kNone))
            continue;
        if (casting.by_name || game.bounds_of(index).distance_to(origin) <= radius) return i;
    }
    return kNone;
}

void sense(EntityStates& game, uint32_t index) {
    const Box box = game.bounds_of(index);
    for (const Sensor& sensor : game.game_entities.sensors) {
        if (sensor.bounds.overlaps(box)) feel(game, sensor, index);
    }
}

void sense_standing_monsters(EntityStates& game, uint32_t owner) {
    const auto sensor = std::ranges::find(game.game_entities.sensors, owner, &Sensor::owner);
    if (sensor == game.game_entities.sensors.end()) return;
    for (const Monster& monster : game.game_entities.monsters) {
        if (is_living(game, monster.owner) &&
            sensor->bounds.overlaps(game.bounds_of(monster.owner)))
            feel(game, *sensor, monster.owner);
    }
}

void step_monsters(EntityStates& game) {
    constexpr uint32_t kStepsALook = 30;
    const std::span<const Monster> monsters = game.game_entities.monsters;
    for (uint32_t row = game.signals.now() % kStepsALook; row < monsters.size();
         row += kStepsALook) {
        const MonsterState& state = game.world.tables().monsters[row];
        if (monsters[row].alarm == Monster::Alarm::Sight && !state.has_fired && !state.is_dead &&
            !game.states[monsters[row].owner].gone && sees_player(game, monsters[row]))
            raise_alarm(game, row);
    }
}

void receive(EntityStates& game, RowOf<Monster> /*monster*/, Message message) {
    game.tell(GameEvent::Kind::Signalled, message.entity);
}

}  // namespace leafcast
