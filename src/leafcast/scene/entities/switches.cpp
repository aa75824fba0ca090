#include "leafcast/scene/entities/switches.h"

#include "leafcast/scene/entities/entity_class.h"
#include "leafcast/scene/map/light_styles.h"

namespace leafcast {

void make_light(EntityDraft& draft) {
    const std::optional<SwitchedLight> light = switched_light(draft.entity);
    if (!light) return;
    std::vector<char>& letters = draft.scene.game_entities.letters;
    draft.record.become(Light{light->style, {size_of(letters), size_of(light->pattern)}});
    draft.record.starts_on = light->starts_on;
    draft.record.obeys = true;
    letters.insert(letters.end(), light->pattern.begin(), light->pattern.end());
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
    draft.send_to_targets(OutputEvent::Fired, Signal::On);
    draft.send_to_targets(OutputEvent::Home, Signal::Off);
}

void make_conveyor(EntityDraft& draft) {
    if (draft.record.name != kNone) draft.record.become(Conveyor());
}

/// With no weapons, the hand breaks what a crowbar would.
void make_breakable(EntityDraft& draft) {
    constexpr int kOnlyBySignal = 1;
    constexpr int kByTouchOrWeight = 2 | 4;
    constexpr int kUnbreakableGlass = 7;
    if (draft.entity.integer("material") == kUnbreakableGlass) return;
    draft.record.become(Breakable());
    draft.record.by_hand = !draft.entity.has_flag(kOnlyBySignal);
    draft.record.by_touch = draft.record.by_hand && draft.entity.has_flag(kByTouchOrWeight);
    draft.send_to_targets();
}

}  // namespace leafcast
