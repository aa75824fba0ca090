#include "leafcast/scene/entities/entity_class.h"

#include <unordered_map>

namespace leafcast {
namespace {

/// The table's rows, by their names.
struct ClassIndex {
    ClassIndex() {
        for (const EntityClass& row : entity_classes())
            (row.name.ends_with('*') ? families : by_name[row.name]).push_back(&row);
    }

    std::unordered_map<std::string_view, std::vector<const EntityClass*>> by_name;
    std::vector<const EntityClass*> families;
};

bool fits(const EntityClass& row, const Entity& entity, Game game) {
    return row.game.value_or(game) == game &&
           (row.needs_flags == 0 ||
            (entity.integer("spawnflags") & row.needs_flags) == row.needs_flags) &&
           (row.needs_key.empty() || entity.integer(row.needs_key) == row.needs_value);
}

}  // namespace

std::string_view EntityClass::model_in(const Entity& worldspawn) const {
    if (models.find(' ') == std::string_view::npos) return models;
    const std::vector<std::string_view> choices = split(models, " ");
    return choices[std::min(static_cast<size_t>(std::max(worldspawn.integer("worldtype"), 0)),
                            choices.size() - 1)];
}

bool EntityClass::starts_blocking(const Entity& entity) const {
    return entity.has_flag(solid_flag) ||
           (passable_flag != kAlways && !entity.has_flag(passable_flag));
}

const EntityClass& class_of(const Entity& entity, Game game) {
    static const ClassIndex index;
    static constexpr EntityClass kUnknown{};
    const std::string_view name = entity.class_name();
    if (const auto found = index.by_name.find(name); found != index.by_name.end()) {
        for (const EntityClass* row : found->second) {
            if (fits(*row, entity, game)) return *row;
        }
    }
    for (const EntityClass* row : index.families) {
        if (name.starts_with(row->name.substr(0, row->name.size() - 1)) && fits(*row, entity, game))
            return *row;
    }
    return kUnknown;
}

}  // namespace leafcast
