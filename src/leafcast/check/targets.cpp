#include <map>
#include <set>

#include "leafcast/check/parts.h"
#include "leafcast/scene/entities/entity_class.h"
#include "leafcast/scene/entities/triggers.h"

namespace leafcast {
namespace {

/// The keys that name another entity, in any class.
constexpr std::string_view kNamingKeys = "target killtarget master TriggerTarget";

/// Each key with the name that it gives.
std::vector<std::pair<std::string_view, std::string_view>> targets_of(const Entity& entity,
                                                                      Game game) {
    const EntityClass& row = class_of(entity, game);
    std::vector<std::pair<std::string_view, std::string_view>> targets;
    for (const std::string_view keys : {kNamingKeys, row.naming_keys}) {
        for (const std::string_view key : split(keys, " ")) {
            if (entity.has(key)) targets.emplace_back(key, entity.text(key));
        }
    }
    if (!row.keys_are_targets) return targets;
    for (const auto& [key, value] : entity.keys) {
        // Editors leave these on entities of any class.
        const bool is_leftover =
            std::ranges::count(split("delay light style triggerstate", " "), key) > 0;
        if (const std::string_view name = managed_name(key); !name.empty() && !is_leftover)
            targets.emplace_back(key, name);
    }
    return targets;
}

}  // namespace

std::vector<LooseTarget> loose_targets_of(const Scene& scene) {
    std::set<std::string_view> names;
    std::set<std::string_view> classes;
    std::map<std::string, std::string_view> by_lower_case;
    for (const Entity& entity : scene.entities) {
        classes.insert({entity.class_name(), entity.text("monstertype")});
        // A maker gives that name to what it makes.
        for (const std::string_view name :
             {entity.text("targetname"),
              entity.class_name().ends_with("maker") ? entity.text("netname") : ""}) {
            names.insert(name);
            by_lower_case.emplace(lower_case(name), name);
        }
    }
    std::vector<LooseTarget> loose;
    for (uint32_t i = 0; i < scene.entities.size(); ++i) {
        for (const auto& [key, name] : targets_of(scene.entities[i], scene.game)) {
            // Later engines have names such as !activator, for whoever set a thing off.
            if (names.contains(name) || name.starts_with('!')) continue;
            if (key == "m_iszEntity" && classes.contains(name)) continue;
            const auto near = by_lower_case.find(lower_case(name));
            loose.push_back({i, std::string(scene.entities[i].class_name()), std::string(key),
                             std::string(name),
                             near == by_lower_case.end() ? "" : std::string(near->second)});
        }
    }
    return loose;
}

}  // namespace leafcast
