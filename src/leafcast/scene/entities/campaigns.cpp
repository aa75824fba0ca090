#include "leafcast/scene/entities/campaigns.h"

namespace leafcast {

void make_exit(EntityDraft& draft) {
    constexpr int kOnlyBySignal = 2;
    const Entity& entity = draft.entity;
    if (!entity.has("map")) return;
    Exit& exit = draft.add(draft.scene.game_entities.exits);
    exit.map = draft.add_letters(entity.text("map"));
    draft.send_to_targets();
    if (draft.quake || !entity.has_flag(kOnlyBySignal)) draft.add_zone();
    if (draft.quake) return;
    exit.landmark = draft.add_letters(entity.text("landmark"));
    exit.greeting = draft.add_letters(entity.text("changetarget"));
    exit.delay = std::max(entity.number("changedelay"), 0.0F);
}

void make_landmark(EntityDraft& draft) {
    draft.record.become(Waymark{Waymark::Role::Landmark});
}

void make_transition(EntityDraft& draft) {
    draft.record.become(Waymark{Waymark::Role::Transition});
}

void make_second_start(EntityDraft& draft) {
    draft.record.become(Waymark{Waymark::Role::SecondStart});
}

void make_autosave(EntityDraft& draft) {
    draft.record.become(Autosave());
    draft.add_zone();
}

void make_ending(EntityDraft& draft) {
    constexpr int kOnlyBySignal = 1;
    draft.record.become(Ending());
    if (draft.record.brush != kNone && !draft.entity.has_flag(kOnlyBySignal)) draft.add_zone();
}

void make_global(EntityDraft& draft) {
    constexpr int kSetsFirst = 1;
    const Entity& entity = draft.entity;
    if (!entity.has("globalstate")) return;
    const auto state_in = [&](std::string_view key) {
        return static_cast<GlobalState>(std::clamp(entity.integer(key), 0, 2));
    };
    const int mode = entity.integer("triggermode");
    draft.record.become(GlobalSwitch{state_in("triggermode"), state_in("initialstate"),
                                     mode < 0 || mode > 2, entity.has_flag(kSetsFirst)});
    draft.traits.global_state = global_key(entity.text("globalstate"));
}

void make_episode_gate(EntityDraft& draft) {
    draft.record.become(RuneGate{
        static_cast<uint8_t>((draft.entity.integer("spawnflags") & 15) * Carried::kFirstRune),
        false});
}

void make_boss_gate(EntityDraft& draft) {
    draft.record.become(RuneGate{Carried::kRunes, true});
}

}  // namespace leafcast
