#pragma once

#include <span>
#include <unordered_map>
#include <unordered_set>

#include "leafcast/formats/entities.h"

namespace leafcast {

/// Finds entities by their `targetname`. They must outlive it.
class EntityIndex {
public:
    explicit EntityIndex(std::span<const Entity> entities) {
        for (const Entity& entity : entities) {
            if (entity.has("targetname")) named_[entity.text("targetname")].push_back(&entity);
            if (entity.class_name() == "trigger_changetarget")
                retargeted_.insert(entity.text("target"));
        }
    }

    /// The first of that name, or none.
    [[nodiscard]] const Entity* find(std::string_view name) const {
        const std::span<const Entity* const> all = all_named(name);
        return all.empty() ? nullptr : all[0];
    }
    [[nodiscard]] std::span<const Entity* const> all_named(std::string_view name) const {
        const auto found = named_.find(name);
        return found == named_.end() ? std::span<const Entity* const>() : found->second;
    }
    [[nodiscard]] const Entity* target_of(const Entity& entity) const {
        return find(entity.text("target"));
    }

    [[nodiscard]] bool is_retargeted(std::string_view name) const {
        return !name.empty() && retargeted_.contains(name);
    }

private:
    std::unordered_set<std::string_view> retargeted_;
    std::unordered_map<std::string_view, std::vector<const Entity*>> named_;
};

}  // namespace leafcast
