// `zhlt_usemodel`: an entity may use the model of another, to stay under the game's limit on them.
#pragma once

#include "leafcast/formats/map_source.h"

namespace leafcast::compiler {

/// Moves each borrower after its lender, since the game loads a model as its lender spawns. It
/// refuse()s a borrower whose lender is not there.
void put_borrowers_after_lenders(std::vector<MapEntity>& entities);

/// Gives each borrower its lender's `model` key. The lenders must have theirs already.
void lend_models(std::span<Entity> entities);

}  // namespace leafcast::compiler
