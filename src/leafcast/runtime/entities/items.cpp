#include "leafcast/runtime/entities/behaviours.h"

#include "leafcast/runtime/entities/damage.h"

namespace leafcast {
namespace {

/// Returns whether the player had a use for it.
bool take_armor(Vitals& vitals, Item item) {
    const auto points = static_cast<float>(item.armor);
    const float share = static_cast<float>(item.armor_percent) / 100;
    if (share == 0 ? vitals.armor >= Vitals::kFull
                   : vitals.armor * vitals.armor_share >= points * share)
        return false;
    vitals.armor = share == 0 ? std::min(vitals.armor + points, Vitals::kFull) : points;
    vitals.armor_share = share;
    return true;
}

}  // namespace

bool enter(EntityStates& game, Item item, const Zone& zone) {
    constexpr float kPowerLasts = 30;
    Vitals& vitals = game.player.vitals;
    if (!game.is_ready(zone.owner) ||
        (item.health > 0 && !heal_player(game, item.health, item.most_health)) ||
        (item.armor > 0 && !take_armor(vitals, item)) ||
        (vitals.carried & item.carried & ~Carried::kRunes) != 0)
        return false;
    vitals.carried |= item.carried;
    if (item.power == Item::Power::Suit) vitals.suit = kPowerLasts;
    if (item.power == Item::Power::Shield) vitals.shield = kPowerLasts;
    if (item.power == Item::Power::Air) vitals.air = Vitals::kBreath;
    game.strike(zone.owner, game.entity(zone.owner).sounds.start);
    game.tell(GameEvent::Kind::PickedUp, zone.owner);
    game.fire(zone.owner);
    const float wait = game.entity(zone.owner).wait;
    game.states[zone.owner].ready = game.signals.after(wait);
    if (wait == 0) game.remove(zone.owner);
    return false;
}

void hold(EntityStates& game, Charger charger, uint32_t index) {
    EntityState& state = game.states[index];
    if (!game.is_ready(index)) return;
    const EntitySounds& sounds = game.entity(index).sounds;
    const bool gives =
        state.count < charger.points &&
        (charger.gives_armor ? take_armor(game.player.vitals, {.armor = 1}) : heal_player(game, 1));
    const bool is_new = state.ready != game.signals.now();
    if (is_new || !gives) game.strike(index, gives ? sounds.start : sounds.locked);
    state.count += gives ? 1 : 0;
    state.ready = game.signals.after(gives ? 0.1F : 0.62F);
    game.brush_of(index).toggled = state.count >= charger.points;
}

}  // namespace leafcast
