#include "leafcast/scene/entities/items.h"

#include "leafcast/scene/entities/screens.h"

namespace leafcast {
namespace {

void add_charger(EntityDraft& draft, Charger charger, std::string_view gives,
                 std::string_view refuses) {
    draft.record.become(charger);
    draft.record.by_hand = true;
    draft.record.sounds = {.start = draft.effect_sound(gives),
                           .locked = draft.effect_sound(refuses),
                           .attenuation = 0.8F};
}

}  // namespace

void make_item(EntityDraft& draft) {
    GameEntity& record = draft.record;
    record.become(draft.row.gives);
    record.origin = record.actor != kNone   ? draft.scene.actors[record.actor].origin
                    : record.brush != kNone ? draft.brush().placement.origin
                                            : record.origin;
    record.sounds = {.start = draft.effect_sound(draft.row.pickup_sound),
                     .attenuation = draft.quake ? 1 : 0.8F};
    // Quake's items reach 15 units farther each way, and its boxes have their origin at a corner.
    const float depth = draft.row.rests.value_or(0);
    const Box box = !draft.quake ? Box{{-16, -16, 0}, {16, 16, 16}}
                    : draft.row.models.ends_with(".bsp")
                        ? Box{{-15, -15, 0}, {47, 47, 56}}
                        : Box{{-31, -31, -depth}, {31, 31, 56 - depth}};
    draft.add_zone(box.moved(record.origin).grown(1));
    draft.send_to_targets();
}

void make_rune(EntityDraft& draft) {
    make_item(draft);
    draft.record.become(Item{.carried = static_cast<uint8_t>(
                                 (draft.entity.integer("spawnflags") & 15) * Carried::kFirstRune)});
    add_centre_print(draft, "You got the rune!");
}

/// It fires as it is used, and again when it is full.
void make_air_tank(EntityDraft& draft) {
    constexpr float kFillsIn = 30;
    draft.record.become(Item{.power = Item::Power::Air});
    draft.record.wait = kFillsIn;
    draft.record.sounds = {.start = draft.effect_sound("doors/aliendoor3.wav"),
                           .attenuation = 0.8F};
    draft.add_zone(Box{{-16, -16, 0}, {16, 16, 36}}.moved(draft.record.origin).grown(1));
    for (const float delay : {0.0F, kFillsIn})
        draft.send(draft.entity.text("target"), OutputEvent::Fired, Signal::Toggle, delay);
}

// As at medium skill.
void make_health_charger(EntityDraft& draft) {
    add_charger(draft, {40, false}, "items/medshot4.wav", "items/medshotno1.wav");
}

void make_armor_charger(EntityDraft& draft) {
    add_charger(draft, {50, true}, "items/suitchargeok1.wav", "items/suitchargeno1.wav");
}

void make_hurt(EntityDraft& draft) {
    constexpr int kFiresOnce = 1;
    constexpr int kStartsOff = 2;
    constexpr int kSparesPlayers = 8;
    constexpr int kOnlyPlayers = 32;
    const Entity& entity = draft.entity;
    const auto has = [&](int flag) { return !draft.quake && entity.has_flag(flag); };
    draft.record.wait = draft.quake ? 1 : 0.5F;
    draft.record.become(
        Hurt{draft.quake ? draft.number_or("dmg", 5) : entity.number("dmg") / 2, has(kFiresOnce)});
    draft.record.starts_on = !has(kStartsOff);
    if (draft.quake) draft.record.name = kNone;
    if (!draft.quake) draft.send_to_targets();
    if (!has(kSparesPlayers)) draft.add_zone();
    draft.add_sensor(!has(kOnlyPlayers), false);
}

void make_player_hurt(EntityDraft& draft) {
    draft.record.become(Hurt{draft.entity.number("dmg")});
    draft.send_to_targets();
}

void make_gravity(EntityDraft& draft) {
    draft.record.become(Gravity{draft.number_or("gravity", 1)});
    draft.add_zone();
}

void make_friction(EntityDraft& draft) {
    draft.record.become(Friction{std::max(draft.entity.number("modifier") / 100, 0.0F)});
    draft.add_zone();
}

}  // namespace leafcast
