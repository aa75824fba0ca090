#pragma once

#include <map>

#include "leafcast/scene/entities/assets.h"
#include "leafcast/scene/entities/entity_class.h"
#include "leafcast/scene/entities/entity_index.h"
#include "leafcast/scene/entities/stock_sounds.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// Numbers the names that a map's entities go by, and the sounds that they play.
class EntityNames {
public:
    /// Unless it `speaks`, a sentence is no sound.
    EntityNames(Scene& scene, bool speaks) : scene_(scene), speaks_(speaks) {}

    /// kNone for an empty one. As in the games, letter case matters.
    uint32_t name(std::string_view text);
    uint32_t sound(std::string_view text);

private:
    Scene& scene_;
    bool speaks_;
    std::map<std::string, uint32_t, std::less<>> names_, sounds_;
};

/// As a health: any damage is enough.
inline constexpr float kAnyDamage = 0.001F;

/// The entity that is being made of one entity.
class EntityDraft {
public:
    EntityDraft(Scene& into, EntityNames& names, const EntityIndex& entities, EntityAssets& files,
                const GameEntity& start);

    /// A number that is not 0, or the default.
    [[nodiscard]] float number_or(std::string_view key, float otherwise) const;
    [[nodiscard]] BrushEntity& brush() const { return scene.brushes.at(record.brush - 1); }
    /// The bounds of its brush, in the model's space.
    [[nodiscard]] Box bounds() const { return scene.brush_models[brush().model].game_bounds(); }
    /// The bounds of its brush in the world, as the level starts.
    [[nodiscard]] Box placed_bounds() const { return brush().placement.to_world(bounds()); }

    void send(std::string_view name, OutputEvent event = OutputEvent::Fired,
              Signal signal = Signal::Toggle, float delay = 0);
    /// The keys `target` and `killtarget`, after `delay`.
    void send_to_targets(OutputEvent event = OutputEvent::Fired, Signal signal = Signal::Toggle);
    void play(const SoundNames& sounds);
    /// A sound that is looked for only if the level is to run, or else kNone.
    uint32_t effect_sound(std::string_view name) {
        return has_effects() ? names_.sound(name) : kNone;
    }
    [[nodiscard]] bool has_effects() const { return assets.options.effects; }
    /// The number by which outputs know a name.
    uint32_t name_of(std::string_view name) { return names_.name(name); }

    /// Gives the entity a record of its kind, and returns that.
    template <class Record>
    Record& add(std::vector<Record>& table) {
        record.become(RowOf<Record>{size_of(table)});
        return table.emplace_back(Record{.owner = size_of(scene.game_entities.all)});
    }
    /// The space of its brush, for the player to touch.
    Zone& add_zone();
    /// A box for the player to touch.
    Zone& add_zone(const Box& box);
    /// The box of its brush, for others to touch.
    void add_sensor(bool feels_monsters, bool feels_pushables);
    Range add_letters(std::string_view text);
    /// With `\n` spelt out for a new line, as maps have it. An empty one is left out.
    void add_text(std::string_view words, ScreenText style);
    Emitter& add_emitter(const Emitter& emitter);

    Scene& scene;
    const EntityIndex& index;
    EntityAssets& assets;
    const Entity& entity;
    const EntityClass& row;
    const bool quake;
    GameEntity record;
    EntityTraits traits;

private:
    EntityNames& names_;
    std::string target_;
};

}  // namespace leafcast
