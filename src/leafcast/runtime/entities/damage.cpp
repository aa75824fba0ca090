#include "leafcast/runtime/entities/damage.h"

#include "leafcast/core/limits.h"
#include "leafcast/runtime/entities/logic.h"
#include "leafcast/runtime/entities/monsters.h"

namespace leafcast {
namespace {

bool can_be_damaged(const EntityStates& game, uint32_t index) {
    const EntityState& state = game.states[index];
    return state.health > 0 && !state.gone &&
           (game.entity(index).kind != EntityKind::Train || state.on);
}

/// What is left of a blow. Half-Life's armour takes four fifths, at half a point each.
float past_armor(Vitals& vitals, float amount, bool is_quake) {
    const float cost = is_quake ? 1 : 0.5F;
    const float saved =
        std::min(amount * (is_quake ? vitals.armor_share : 0.8F), vitals.armor / cost);
    vitals.armor -= saved * cost;
    return amount - saved;
}

void feel_liquid(const EntityStates& game) {
    const Player& player = game.player;
    const Vitals& vitals = player.vitals;
    if (player.depth == Depth::Dry || game.counters.next_pain > game.signals.now()) return;
    const std::optional<Contents> liquid =
        game.collision().liquid_at({vec2(player.origin), game.player_box().min.z + 1});
    const auto depth = static_cast<float>(player.depth);
    float pause = 1;
    if (liquid == Contents::Lava) {
        hurt_player(game, 10 * depth, kNone);
        if (vitals.suit == 0) pause = game.is_quake() ? 0.2F : 0;
    } else if (liquid == Contents::Slime && vitals.suit == 0) {
        hurt_player(game, 4 * depth, kNone);
    } else if (vitals.air < 0) {
        const float seconds = std::floor(-vitals.air);
        hurt_player(
            game, game.is_quake() ? std::min(4 + 2 * seconds, 10.0F) : std::min(2 + seconds, 5.0F),
            kNone, Wound::Inward);
    } else {
        pause = 0.1F;
    }
    game.counters.next_pain = game.signals.after(pause);
}

}  // namespace

void hurt_player(const EntityStates& game, float amount, uint32_t by, Wound wound) {
    constexpr float kLiesDead = 2;
    Vitals& vitals = game.player.vitals;
    if (!(amount > 0) || game.player.flying || !vitals.is_alive() || vitals.shield > 0) return;
    amount = std::min(amount, limits::kCoordinate);
    vitals.health -= wound == Wound::Blow ? past_armor(vitals, amount, game.is_quake()) : amount;
    game.tell(GameEvent::Kind::Hurt, by);
    if (vitals.is_alive()) return;
    vitals.health = 0;
    game.counters.restarts_at = game.signals.after(kLiesDead);
    game.tell(GameEvent::Kind::Died, kNone);
}

bool heal_player(const EntityStates& game, float amount, float most) {
    Vitals& vitals = game.player.vitals;
    if (!vitals.is_alive() || vitals.health >= most) return false;
    vitals.health = std::min(vitals.health + amount, most);
    return true;
}

/// A train's blows come half a second apart, and spare one who rides it.
void crush_player(const EntityStates& game, uint32_t index) {
    if (game.entity(index).kind == EntityKind::Train) {
        uint32_t& next = game.states[index].complains_at;
        if (next > game.signals.now() || game.player.ground == game.entity(index).brush) return;
        next = game.signals.after(0.5F);
    }
    hurt_player(game, game.traits(index).damage, index);
}

void step_vitals(const EntityStates& game, const Contacts& contacts) {
    constexpr float kSafeFall = 580, kDeadlyFall = 1024, kQuakesSafeFall = 650;
    Vitals& vitals = game.player.vitals;
    const float speed = contacts.landing_speed;
    hurt_player(game,
                game.is_quake() ? (speed > kQuakesSafeFall ? 5.0F : 0.0F)
                                : Vitals::kFull * (speed - kSafeFall) / (kDeadlyFall - kSafeFall),
                kNone, game.is_quake() ? Wound::Blow : Wound::Inward);
    vitals.suit = std::max(vitals.suit - kStep, 0.0F);
    vitals.shield = std::max(vitals.shield - kStep, 0.0F);
    vitals.air =
        game.player.depth == Depth::Eyes && vitals.suit == 0 ? vitals.air - kStep : Vitals::kBreath;
    feel_liquid(game);
}

bool is_living(const EntityStates& game, uint32_t index) {
    if (game.states[index].gone) return false;
    const GameEntity& entity = game.entity(index);
    return entity.kind != EntityKind::Monster ||
           !game.world.tables().monsters[entity.as<RowOf<Monster>>().row].is_dead;
}

void shatter(EntityStates& game, uint32_t index) {
    game.fire(index);
    game.emit(index);
    game.make_child(index);
    game.remove(index);
}

bool damage_entity(EntityStates& game, uint32_t index, float amount) {
    if (!can_be_damaged(game, index) || !(amount > 0)) return false;
    const GameEntity& entity = game.entity(index);
    EntityState& state = game.states[index];
    state.health = std::max(state.health - amount, 0.0F);
    if (entity.kind == EntityKind::Monster) {
        wound_monster(game, entity.as<RowOf<Monster>>().row);
    } else if (state.health > 0) {
        return true;
    } else if (entity.kind == EntityKind::Breakable || entity.kind == EntityKind::Pushable) {
        shatter(game, index);
    } else {
        state.health = game.traits(index).health;
        if (entity.kind == EntityKind::Train) game.fire(index);
        signal_entity(game, {index, Signal::Toggle, kNone});
    }
    return true;
}

uint32_t entity_in_line(const EntityStates& game, vec3 from, vec3 to) {
    const Sweep wall = game.collision().sweep(Hull::Point, from, to);
    uint32_t found = kNone;
    float nearest = 1;
    for (uint32_t index = 0; index < game.states.size(); ++index) {
        if (!can_be_damaged(game, index)) continue;
        const uint32_t brush = game.entity(index).brush;
        if (brush != kNone && game.brush_of(index).blocks) {
            if (brush == wall.brush && found == kNone) found = index;
        } else if (const auto passage = game.bounds_of(index).passage(from, wall.end);
                   passage && passage->enters < nearest) {
            nearest = passage->enters;
            found = index;
        }
    }
    return found;
}

void damage_round(EntityStates& game, vec3 middle, float amount, uint32_t by) {
    constexpr float kUnitsAPoint = 2.5F;
    const auto reaching = [&](const Box& box, uint32_t brush) {
        const float most = amount - box.distance_to(middle) / kUnitsAPoint;
        if (most <= 0) return 0.0F;
        const Sweep ray = game.collision().sweep(Hull::Point, middle, box.center());
        return ray.hit() && ray.brush != brush ? 0
                                               : amount - distance(ray.end, middle) / kUnitsAPoint;
    };
    hurt_player(game, reaching(game.player_box(), kNone), by);
    for (uint32_t index = 0; index < game.states.size(); ++index) {
        if (can_be_damaged(game, index))
            damage_entity(game, index, reaching(game.bounds_of(index), game.entity(index).brush));
    }
}

}  // namespace leafcast
