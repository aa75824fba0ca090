#include "leafcast/scene/entities/triggers.h"

#include <algorithm>

#include "leafcast/core/limits.h"
#include "leafcast/scene/entities/brush_placement.h"
#include "leafcast/scene/entities/emitters.h"
#include "leafcast/scene/entities/screens.h"

namespace leafcast {
namespace {

bool is_for_monsters(const EntityDraft& draft) {
    constexpr int kNoPlayers = 2;
    return !draft.quake && draft.entity.has_flag(kNoPlayers);
}

/// Keys that every entity may have. A multi_manager takes all others for its targets.
bool is_common_key(std::string_view key) {
    constexpr std::string_view kKeys =
        "classname globalname targetname target origin angle angles spawnflags wait netname "
        "message model "
        "rendermode renderamt rendercolor renderfx effects skin body sequence frame framerate "
        "scale health speed "
        "movetype solid flags velocity avelocity gravity friction dmg frags noise mapversion";
    return key.starts_with('_') || key.starts_with("zhlt_") || is_among(lower_case(key), kKeys);
}

}  // namespace

std::string_view managed_name(std::string_view key) {
    // Editors allow a key only once, so a target that is named again ends in "#1", "#2"...
    return is_common_key(key) ? "" : key.substr(0, key.find('#'));
}

void make_relay(EntityDraft& draft) {
    constexpr int kFiresOnce = 1;
    draft.record.become(Relay());
    if (draft.quake) return draft.send_to_targets();
    const int state = draft.entity.integer("triggerstate");
    if (draft.entity.has_flag(kFiresOnce)) draft.record.wait = kForever;
    draft.send_to_targets(OutputEvent::Fired, state == 0   ? Signal::Off
                                              : state == 2 ? Signal::Toggle
                                                           : Signal::On);
}

void make_starter(EntityDraft& draft) {
    draft.traits.global_state = global_key(draft.entity.text("globalstate"));
    make_relay(draft);
    draft.record.starts_on = true;
}

void make_counter(EntityDraft& draft) {
    constexpr int kSaysNothing = 1;
    const float count = draft.number_or("count", 2);
    if (count < 1) return;
    draft.record.become(Relay{static_cast<uint32_t>(count)});
    draft.record.wait = kForever;
    draft.send_to_targets();
    if (!draft.quake || draft.entity.has_flag(kSaysNothing)) return;
    // The texts are in the order of how many signals are left.
    add_centre_print(
        draft, draft.entity.has("message") ? draft.entity.text("message") : "Sequence completed!");
    for (const char* words : {"Only 1 more to go...", "Only 2 more to go...",
                              "Only 3 more to go...", "There are more to go..."})
        add_centre_print(draft, words);
}

void make_game_counter(EntityDraft& draft) {
    constexpr int kFiresOnce = 1;
    constexpr int kResets = 2;
    const Entity& entity = draft.entity;
    draft.record.become(
        Counter{entity.integer("frags"), entity.integer("health"), entity.has_flag(kResets)});
    draft.record.obeys = true;
    if (entity.has_flag(kFiresOnce)) draft.record.wait = kForever;
    draft.send(entity.text("target"));
}

void make_counter_set(EntityDraft& draft) {
    constexpr int kFiresOnce = 1;
    draft.record.become(CounterSet{draft.entity.integer("frags")});
    draft.traits.target = draft.name_of(draft.entity.text("target"));
    if (draft.entity.has_flag(kFiresOnce)) draft.record.wait = kForever;
}

/// A single player is of every team, so the masters that it sets have nothing to do.
void make_team_set(EntityDraft& draft) {
    draft.record.become(Relay());
}

void make_manager(EntityDraft& draft) {
    constexpr int kOverlaps = 1;
    draft.record.become(Relay());
    for (const auto& [key, value] : draft.entity.keys) {
        if (managed_name(key).empty()) continue;
        const float delay = parse_numbers(value).x;
        draft.send(managed_name(key), OutputEvent::Fired, Signal::Toggle, delay);
        if (!draft.entity.has_flag(kOverlaps))
            draft.record.wait = std::max(draft.record.wait, delay);
    }
}

void make_multi_source(EntityDraft& draft) {
    draft.record.become(MultiSource());
    draft.traits.global_state = global_key(draft.entity.text("globalstate"));
    draft.send_to_targets();
}

void make_trigger(EntityDraft& draft) {
    constexpr int kNoTouch = 1;
    constexpr int kFeelsMonsters = 1, kFeelsPushables = 4;
    const Entity& entity = draft.entity;

    draft.quake ? draft.record.become(Relay()) : draft.record.become(Trigger());
    draft.record.wait = kForever;
    draft.record.by_hand = draft.quake && entity.number("health") > 0;  // for a shot
    draft.send_to_targets();
    draft.play(trigger_sounds(entity, draft.scene.game));
    if (draft.quake) draft.traits.health = std::max(entity.number("health"), 0.0F);
    if (!draft.quake)
        draft.add_sensor(entity.has_flag(kFeelsMonsters), entity.has_flag(kFeelsPushables));
    if (draft.record.by_hand || is_for_monsters(draft) ||
        (draft.quake && entity.has_flag(kNoTouch)))
        return;
    Zone& zone = draft.add_zone();
    if (draft.quake && entity.angles() != vec3(0)) zone.vector = heading_of(entity);
}

void make_repeating_trigger(EntityDraft& draft) {
    make_trigger(draft);
    if (const float wait = draft.number_or("wait", 0.2F); wait > 0) draft.record.wait = wait;
}

void make_secret(EntityDraft& draft) {
    make_trigger(draft);
    if (!draft.entity.has("message")) add_centre_print(draft, "You found a secret area!");
}

/// It acts as in registered Quake, which never prints its message.
void make_registered_trigger(EntityDraft& draft) {
    make_trigger(draft);
}

void make_census(EntityDraft& draft) {
    draft.record.become(Census());
    draft.send(draft.entity.text("intarget"));
    draft.send(draft.entity.text("outtarget"), OutputEvent::Home);
}

void make_retarget(EntityDraft& draft) {
    // With no new target it takes the old one away.
    const std::string_view target = draft.entity.text("m_iszNewTarget");
    draft.record.become(Retarget{draft.name_of(draft.entity.text("target")),
                                 draft.name_of(target.empty() ? "\"" : target)});
}

void make_foreign(EntityDraft& draft) {
    constexpr float kReach = 16;
    draft.record.become(Foreign());
    if (draft.record.brush == kNone) {
        draft.add_zone(Box{draft.record.origin, draft.record.origin}.grown(kReach));
    } else if (draft.brush().blocks) {
        draft.add_zone(draft.placed_bounds());
    } else {
        draft.add_zone();
    }
}

void make_teleport(EntityDraft& draft) {
    const Entity* destination = draft.index.target_of(draft.entity);
    if (!destination) return;
    draft.record.become(Teleport());
    draft.add_sensor(draft.entity.has_flag(1) != draft.quake, false);
    if (draft.quake) {
        add_splash(draft);
        draft.send_to_targets();
    }
    Zone& zone = is_for_monsters(draft) ? draft.add_zone(Box()) : draft.add_zone();
    zone.vector = destination->vector("origin") + vec3(0, 0, draft.quake ? 3 : 1);
    zone.angles = {vec2(destination->angles()), 0};
    zone.speed = draft.quake ? 300 : 0;
    zone.on_cue = draft.quake && draft.entity.has("targetname");
}

void make_push(EntityDraft& draft) {
    constexpr int kOnce = 1;
    constexpr int kStartsOff = 2;
    const Entity& entity = draft.entity;
    const bool once = entity.has_flag(kOnce);
    draft.quake ? draft.record.become(PushSet())
    : once      ? draft.record.become(PushOnce())
                : draft.record.become(Push());
    Zone& zone = draft.add_zone();
    zone.vector = heading_of(entity) * (draft.quake ? 10 * draft.number_or("speed", 1000)
                                                    : draft.number_or("speed", 100));
    draft.record.wait = once ? kForever : 0;
    draft.record.starts_on = draft.quake || !entity.has_flag(kStartsOff);
}

void link_multi_sources(Scene& scene, const EntityIndex& index) {
    GameEntityTables<Vector>& game_entities = scene.game_entities;
    std::vector<std::vector<uint32_t>> senders(scene.target_names.size());
    for (uint32_t i = 0; i < game_entities.all.size(); ++i) {
        const Range outputs = game_entities.all[i].outputs;
        for (const Output& output :
             std::span(game_entities.outputs).subspan(outputs.first, outputs.count)) {
            std::vector<uint32_t>& list = senders[output.name];
            if (output.signal != Signal::Remove && (list.empty() || list.back() != i))
                list.push_back(i);
        }
    }
    for (GameEntity& record : game_entities.all) {
        if (record.kind == EntityKind::MultiSource && record.name != kNone) {
            const Range inputs{size_of(game_entities.inputs), size_of(senders[record.name])};
            record.become(MultiSource{.inputs = inputs});
            check_limit(inputs.end(), limits::kTargets, "inputs of multisources");
            std::ranges::copy(senders[record.name], std::back_inserter(game_entities.inputs));
        }
        const Entity* master = index.find(scene.entities[record.number].text("master"));
        if (master && class_of(*master, scene.game).acts_as(make_multi_source))
            record.master =
                game_entities.of_entity(static_cast<uint32_t>(master - scene.entities.data()));
    }
}

}  // namespace leafcast
