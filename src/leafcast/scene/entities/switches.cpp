#include "leafcast/scene/entities/switches.h"

#include "leafcast/scene/entities/emitters.h"
#include "leafcast/scene/entities/entity_class.h"
#include "leafcast/scene/map/light_styles.h"

namespace leafcast {

void make_light(EntityDraft& draft) {
    const std::optional<SwitchedLight> light = switched_light(draft.entity);
    if (!light) return;

    draft.record.become(Light{light->style, draft.add_letters(light->pattern)});
    draft.record.starts_on = light->starts_on;
    draft.record.obeys = true;
}

void make_sprite(EntityDraft& draft) {
    if (draft.record.actor == kNone || draft.record.name == kNone) return;
    const Actor& sprite = draft.scene.actors[draft.record.actor];
    draft.record.become(Toggled());
    draft.record.starts_on = sprite.visible;
    draft.record.obeys = true;
}

void make_toggled_wall(EntityDraft& draft) {
    draft.record.become(Toggled{draft.row.start != BrushStart::Hidden});
    draft.record.starts_on = draft.brush().blocks;
    draft.record.obeys = true;
}

void make_wall(EntityDraft& draft) {
    if (draft.record.name == kNone) return;
    draft.record.become(TextureToggle());
    draft.record.starts_on = draft.brush().toggled;
    draft.record.obeys = true;
}

/// A button that does not move. It is meant to be shot, or used.
void make_target(EntityDraft& draft) {
    constexpr int kStartsOn = 2;
    draft.record.become(TextureToggle());
    draft.record.starts_on = draft.brush().toggled |= draft.entity.has_flag(kStartsOn);
    draft.record.obeys = draft.record.by_hand = true;
    draft.traits.health = draft.entity.has_flag(1) ? 0 : kAnyDamage;
    draft.send_to_targets(OutputEvent::Fired, Signal::On);
    draft.send_to_targets(OutputEvent::Home, Signal::Off);
}

void make_conveyor(EntityDraft& draft) {
    if (draft.record.name != kNone) draft.record.become(Conveyor());
}

/// The player has no weapons, so the use key breaks what a crowbar would.
void make_breakable(EntityDraft& draft) {
    constexpr int kOnlyBySignal = 1;
    constexpr int kByImpact = 2;
    constexpr int kByWeight = 4;
    constexpr int kUnbreakableGlass = 7;
    if (draft.entity.integer("material") == kUnbreakableGlass) return;
    draft.record.become(
        Breakable{draft.entity.has_flag(kByImpact), draft.entity.has_flag(kByWeight)});
    draft.record.by_hand = !draft.entity.has_flag(kOnlyBySignal);
    draft.record.by_touch = draft.record.by_hand && draft.entity.has_flag(kByImpact | kByWeight);
    if (draft.record.by_hand)
        draft.traits.health = std::max(draft.entity.number("health"), kAnyDamage);
    draft.send_to_targets();
    add_debris(draft, draft.entity.number("explodemagnitude"));
}

void make_explosive_box(EntityDraft& draft) {
    draft.record.become(Breakable());
    draft.traits.health = 20;
    add_debris(draft, 160);
}

}  // namespace leafcast
