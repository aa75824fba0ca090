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
    /// Unless `speaks` is set, sound() gives kNone for a sentence.
    EntityNames(Scene& scene, bool speaks) : scene_(scene), speaks_(speaks) {}

    /// Returns a name's index, or kNone for an empty name. As in the games, letter case matters.
    uint32_t name(std::string_view text);
    uint32_t sound(std::string_view text);

private:
    Scene& scene_;
    bool speaks_;
    std::map<std::string, uint32_t, std::less<>> names_, sounds_;
};

/// A health so low that any damage is enough.
inline constexpr float kAnyDamage = 0.001F;

/// A game entity in the making, from one of the map's entities. Its class's behaviour fills it in.
class EntityDraft {
public:
    EntityDraft(Scene& into, EntityNames& names, const EntityIndex& entities, EntityAssets& files,
                const GameEntity& start);

    /// Returns the key's number, or `otherwise` if that is 0 or absent.
    [[nodiscard]] float number_or(std::string_view key, float otherwise) const;
    [[nodiscard]] BrushEntity& brush() const { return scene.brushes.at(record.brush - 1); }
    /// The bounds of its brush, in the model's space.
    [[nodiscard]] Box bounds() const { return scene.brush_models[brush().model].game_bounds(); }
    /// The bounds of its brush in the world, as the level starts.
    [[nodiscard]] Box placed_bounds() const { return brush().placement.to_world(bounds()); }

    /// Adds an output: at `event`, the entities of that name get `signal`, after `delay` seconds.
    void send(std::string_view name, OutputEvent event = OutputEvent::Fired,
              Signal signal = Signal::Toggle, float delay = 0);
    /// Adds outputs for the keys `target` and `killtarget`, which wait for the key `delay`.
    void send_to_targets(OutputEvent event = OutputEvent::Fired, Signal signal = Signal::Toggle);
    void play(const SoundNames& sounds);
    /// Returns a sound's index, or kNone if effects are turned off.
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
    /// Adds the space of its brush as a zone, for the player to touch.
    Zone& add_zone();
    /// Adds a box as a zone, for the player to touch.
    Zone& add_zone(const Box& box);
    /// Adds the box of its brush as a sensor, for monsters or pushables to touch.
    void add_sensor(bool feels_monsters, bool feels_pushables);
    Range add_letters(std::string_view text);
    /// Adds a screen text, unless it is empty. As in maps, the two letters `\n` start a new line.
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
