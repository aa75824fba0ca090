#pragma once

#include <span>
#include <unordered_map>

#include "leafcast/formats/entities.h"

namespace leafcast {

/// Finds entities by their `targetname`. They must outlive it.
class EntityIndex {
public:
    explicit EntityIndex(std::span<const Entity> entities) {
        for (const Entity& entity : entities) {
            if (entity.has("targetname")) named_[entity.text("targetname")].push_back(&entity);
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

private:
    std::unordered_map<std::string_view, std::vector<const Entity*>> named_;
};

}  // namespace leafcast
