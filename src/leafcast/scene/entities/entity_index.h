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
            if (entity.has("targetname")) named_.try_emplace(entity.text("targetname"), &entity);
        }
    }

    /// The first of that name, or none.
    [[nodiscard]] const Entity* find(std::string_view name) const {
        const auto found = named_.find(name);
        return found == named_.end() ? nullptr : found->second;
    }
    [[nodiscard]] const Entity* target_of(const Entity& entity) const {
        return find(entity.text("target"));
    }

private:
    std::unordered_map<std::string_view, const Entity*> named_;
};

}  // namespace leafcast
