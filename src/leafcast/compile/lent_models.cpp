#include "leafcast/compile/lent_models.h"

#include <algorithm>
#include <map>

#include "leafcast/base/text.h"

namespace leafcast::compiler {
namespace {

constexpr std::string_view kLenderKey = "zhlt_usemodel";

/// By targetname, the first entity that borrows nothing itself.
template <class Entities>
std::map<std::string, size_t, std::less<>> lenders_in(const Entities& entities) {
    std::map<std::string, size_t, std::less<>> lenders;
    for (size_t i = 0; i < entities.size(); ++i) {
        if (!entities[i].has(kLenderKey) && entities[i].has("targetname"))
            lenders.try_emplace(std::string(entities[i].text("targetname")), i);
    }
    return lenders;
}

}  // namespace

void put_borrowers_after_lenders(std::vector<MapEntity>& entities) {
    const auto lenders = lenders_in(entities);
    std::vector<MapEntity> sorted;
    std::vector<MapEntity> late;
    for (size_t i = 0; i < entities.size(); ++i) {
        const std::string_view name = entities[i].text(kLenderKey);
        const auto lender = lenders.find(name);
        if (!name.empty() && lender == lenders.end() && !same_name(name, "null"))
            refuse(Code::BadMapText,
                   "{}: it uses the model of {:.64}, but no entity with a model of its own "
                   "has that name",
                   entities[i].place.text(), name);
        (lender != lenders.end() && lender->second > i ? late : sorted)
            .push_back(std::move(entities[i]));
    }
    std::ranges::move(late, std::back_inserter(sorted));
    entities = std::move(sorted);
}

void lend_models(std::span<Entity> entities) {
    const auto lenders = lenders_in(entities);
    for (Entity& entity : entities) {
        if (!entity.has(kLenderKey)) continue;
        const auto lender = lenders.find(entity.text(kLenderKey));
        entity.set(
            "model",
            std::string(lender == lenders.end() ? "" : entities[lender->second].text("model")));
    }
}

}  // namespace leafcast::compiler
