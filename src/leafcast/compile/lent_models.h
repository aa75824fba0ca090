// `zhlt_usemodel`: an entity may use the model of another, to stay under the game's limit on them.
#pragma once

#include "leafcast/formats/map_source.h"

namespace leafcast::compiler {

/// The game loads a model as its lender spawns. It refuse()s a lender that is not there.
void put_borrowers_after_lenders(std::vector<MapEntity>& entities);

/// Once the lenders have their own.
void lend_models(std::span<Entity> entities);

}  // namespace leafcast::compiler
