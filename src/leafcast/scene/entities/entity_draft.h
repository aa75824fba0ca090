#pragma once

#include <map>

#include "leafcast/scene/entities/entity_class.h"
#include "leafcast/scene/entities/entity_index.h"
#include "leafcast/scene/entities/stock_sounds.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// Numbers the names that a map's entities go by, and the sounds that they play.
class EntityNames {
public:
    explicit EntityNames(Scene& scene) : scene_(scene) {}

    /// kNone for an empty one. As in the games, letter case matters.
    uint32_t name(std::string_view text);
    uint32_t sound(std::string_view text);

private:
    Scene& scene_;
    std::map<std::string, uint32_t, std::less<>> names_, sounds_;
};

/// The entity that is being made of one entity.
class EntityDraft {
public:
    EntityDraft(Scene& into, EntityNames& names, const EntityIndex& entities,
                const GameEntity& start);

    /// A number that is not 0, or the default.
    [[nodiscard]] float number_or(std::string_view key, float otherwise) const;
    [[nodiscard]] BrushEntity& brush() const { return scene.brushes.at(record.brush - 1); }
    /// In the model's space.
    [[nodiscard]] Box bounds() const { return scene.brush_models[brush().model].game_bounds(); }

    void send(std::string_view name, OutputEvent event = OutputEvent::Fired,
              Signal signal = Signal::Toggle, float delay = 0);
    /// The keys `target` and `killtarget`, after `delay`.
    void send_to_targets(OutputEvent event = OutputEvent::Fired, Signal signal = Signal::Toggle);
    void play(const SoundNames& sounds);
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

    Scene& scene;
    const EntityIndex& index;
    const Entity& entity;
    const EntityClass& row;
    const bool quake;
    GameEntity record;

private:
    EntityNames& names_;
};

}  // namespace leafcast
