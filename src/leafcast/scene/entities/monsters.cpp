#include "leafcast/scene/entities/monsters.h"

#include "leafcast/core/limits.h"

namespace leafcast {
namespace {

// Half-Life's numbers for activities, and for the events of sequences.
constexpr int32_t kWalkActivity = 3, kRunActivity = 4;
constexpr std::array kDeathActivities{36, 37, 38, 39};
constexpr int32_t kDiesEvent = 1000, kFiresEvent = 1003;
constexpr std::array kSoundEvents{1004, 1005, 1008};

float seconds_of(const Sequence& sequence) {
    return sequence.frames_per_second > 0
               ? std::min(static_cast<float>(sequence.frames - 1) / sequence.frames_per_second,
                          limits::kRunUpSeconds)
               : 0;
}

Gait gait_of(const SceneModel& model, int32_t activity, Gait otherwise) {
    const uint32_t sequence = model.find_activity(activity).value_or(kNone);
    if (sequence >= model.strides.size()) return otherwise;
    const float speed = length(model.strides[sequence]) /
                        std::max(seconds_of(model.tables.sequences[sequence]), 0.01F);
    return {sequence, speed > 1 ? speed : otherwise.speed};
}

uint32_t death_of(const SceneModel& model) {
    for (const int32_t activity : kDeathActivities) {
        if (const std::optional<uint32_t> sequence = model.find_activity(activity))
            return *sequence;
    }
    for (const char* name : {"death", "deatha", "die"}) {
        if (const std::optional<uint32_t> sequence = model.find_sequence(name)) return *sequence;
    }
    return kNone;
}

Monster::Alarm alarm_of(int condition) {
    using enum Monster::Alarm;
    return condition == 2                                         ? Pain
           : condition == 3                                       ? HalfHealth
           : condition == 4                                       ? Death
           : condition == 1 || condition == 10 || condition == 11 ? Sight
                                                                  : Never;
}

Range add_lines(EntityDraft& draft, std::string_view name) {
    std::vector<uint32_t>& lines = draft.scene.game_entities.lines;
    const uint32_t first = size_of(lines);
    if (!draft.has_effects()) return {first, 0};
    // Sven Co-op puts a + before a plain sound.
    const bool is_one =
        name.starts_with('!') || name.starts_with('+') || extension_of(name) == ".wav";
    for (const std::string& each :
         is_one ? std::vector{std::string(name.substr(name.starts_with('+') ? 1 : 0))}
                : draft.assets.sentences_of(name)) {
        if (const uint32_t sound = draft.effect_sound(each); sound != kNone) lines.push_back(sound);
    }
    return {first, size_of(lines) - first};
}

class CastingAgent {
public:
    CastingAgent(Scene& scene, EntityNames& names, bool with_sounds)
        : scene_(scene), tables_(scene.game_entities), names_(names), with_sounds_(with_sounds) {
        for (uint32_t row = 0; row < tables_.monsters.size(); ++row) {
            const Entity& entity = entity_of(tables_.monsters[row].owner);
            if (entity.has("targetname")) by_name_.emplace(entity.text("targetname"), row);
            by_class_.emplace(entity.class_name(), row);
        }
    }

    /// Lists the monsters whose name is that key's value, and then those whose class is.
    Range cast(uint32_t owner, std::string_view key) {
        const Entity& script = entity_of(owner);
        const uint32_t first = size_of(tables_.castings);
        for (const auto* monsters : {&by_name_, &by_class_}) {
            for (auto [at, end] = monsters->equal_range(script.text(key)); at != end; ++at) {
                Casting casting{.monster = at->second, .by_name = monsters == &by_name_};
                rehearse(script, casting);
                tables_.castings.push_back(casting);
                check_limit(tables_.castings.size() + tables_.cues.size(), limits::kCastings,
                            "pairs of a script and a monster, with their events");
            }
        }
        return {first, size_of(tables_.castings) - first};
    }

private:
    [[nodiscard]] const Entity& entity_of(uint32_t owner) const {
        return scene_.entities[tables_.all[owner].number];
    }

    void rehearse(const Entity& script, Casting& casting) {
        const uint32_t actor = tables_.all[tables_.monsters[casting.monster].owner].actor;
        if (actor == kNone) return;
        const SceneModel& model = scene_.models[scene_.actors[actor].model];
        if (model.tables.sequences.empty()) return;
        // As in the game, a sequence that the model lacks gives its first.
        const auto sequence_in = [&](std::string_view key) {
            return script.has(key) ? model.find_sequence(script.text(key)).value_or(0) : kNone;
        };
        casting.idle = sequence_in("m_iszIdle");
        casting.play = sequence_in("m_iszPlay");
        if (casting.play == kNone) return;
        const Sequence& sequence = model.tables.sequences[casting.play];
        casting.seconds = seconds_of(sequence);
        casting.cues.first = size_of(tables_.cues);
        for (const Event& event :
             std::span(model.tables.events).subspan(sequence.events.first, sequence.events.count)) {
            const float at = std::min(
                static_cast<float>(event.frame) / std::max(sequence.frames_per_second, 0.01F),
                casting.seconds);
            if (event.code == kDiesEvent) tables_.cues.push_back({at, kNone, Cue::Kind::Die});
            if (event.code == kFiresEvent)
                tables_.cues.push_back({at, names_.name(event.options.data()), Cue::Kind::Fire});
            if (with_sounds_ && std::ranges::count(kSoundEvents, event.code) > 0)
                tables_.cues.push_back({at, names_.sound(event.options.data()), Cue::Kind::Sound});
        }
        casting.cues.count = size_of(tables_.cues) - casting.cues.first;
    }

    Scene& scene_;
    GameEntityTables<Vector>& tables_;
    EntityNames& names_;
    bool with_sounds_;
    std::multimap<std::string_view, uint32_t> by_name_, by_class_;
};

}  // namespace

void make_monster(EntityDraft& draft) {
    constexpr float kUsualHealth = 100;
    const Entity& entity = draft.entity;
    const EntityClass::Build& build = draft.row.build;
    Monster& monster = draft.add(draft.scene.game_entities.monsters);
    monster.body = {
        {-build.half_width, -build.half_width, draft.quake ? -24 : std::min(build.top, 0.0F)},
        {build.half_width, build.half_width, std::max(build.top, 0.0F)}};
    monster.walk.speed = 60;
    monster.run.speed = 200;
    monster.alarm =
        draft.quake ? Monster::Alarm::Death : alarm_of(entity.integer("TriggerCondition"));
    draft.traits.health =
        build.health > 0 ? build.health : std::abs(draft.number_or("health", kUsualHealth));
    draft.quake ? draft.send_to_targets() : draft.send(entity.text("TriggerTarget"));
    if (draft.record.actor == kNone) return;
    const Actor& actor = draft.scene.actors[draft.record.actor];
    const SceneModel& model = draft.scene.models[actor.model];
    draft.record.origin = actor.origin;
    monster.idle = actor.playback.sequence;
    monster.death = death_of(model);
    monster.walk = gait_of(model, kWalkActivity, monster.walk);
    monster.run =
        gait_of(model, kRunActivity, monster.walk.sequence != kNone ? monster.walk : monster.run);
}

void make_script(EntityDraft& draft) {
    constexpr int kRepeats = 4;
    constexpr int kStaysPut = 128;
    using enum Script::Approach;
    const Entity& entity = draft.entity;
    Script& script = draft.add(draft.scene.game_entities.scripts);
    const int way = entity.integer("m_fMoveTo");
    script.approach = way == 1 ? Walk : way == 2 ? Run : way == 4 ? Jump : Stay;
    script.radius = entity.number("m_flRadius");
    script.has_idle = entity.has("m_iszIdle");
    script.repeats = entity.has_flag(kRepeats);
    script.stays_put = entity.has_flag(kStaysPut);
    draft.send_to_targets();
}

void make_sentence(EntityDraft& draft) {
    constexpr int kOnce = 1;
    const Entity& entity = draft.entity;
    Speech& speech = draft.add(draft.scene.game_entities.speeches);
    speech.lines = add_lines(draft, entity.text("sentence"));
    speech.radius = entity.number("radius");
    speech.duration = std::max(entity.number("duration"), 0.0F);
    speech.refire = std::max(entity.number("refire"), 0.0F);
    speech.repeats = !entity.has_flag(kOnce);
    draft.record.starts_on = !entity.has("targetname");
    draft.record.sounds = {.volume = draft.number_or("volume", 10) / 10,
                           .attenuation = speech_attenuation(entity.integer("attenuation"))};
    draft.send_to_targets();
}

void make_announcer(EntityDraft& draft) {
    constexpr int kStartsSilent = 1;
    constexpr std::array kPresets{"C1A0_", "C1A1_", "C1A2_", "C1A3_", "C1A4_", "C2A1_",
                                  "C2A2_", "C2A3_", "C2A4_", "C2A5_", "C3A1_", "C3A2_"};
    const Entity& entity = draft.entity;
    const auto preset = static_cast<size_t>(entity.integer("preset") - 1);
    const std::string_view name =
        preset < kPresets.size() ? kPresets.at(preset) : entity.text("message");
    Speech& speech = draft.add(draft.scene.game_entities.speeches);
    speech.lines = add_lines(draft, name);
    speech.is_announcer = true;
    speech.repeats = !name.starts_with('!');
    draft.record.starts_on = !entity.has_flag(kStartsSilent);
    draft.record.obeys = true;
    draft.record.sounds = {.volume = entity.number("health") / 10, .attenuation = 0.3F};
}

void cast_monsters(Scene& scene, EntityNames& names, bool with_sounds) {
    CastingAgent agent(scene, names, with_sounds);
    for (Script& script : scene.game_entities.scripts)
        script.castings = agent.cast(script.owner, "m_iszEntity");
    for (Speech& speech : scene.game_entities.speeches)
        speech.castings = agent.cast(speech.owner, "entity");
}

}  // namespace leafcast
