// What a page's panel shows. web/page/player.ts has the same shapes, as types.
#pragma once

#include <nlohmann/json.hpp>

#include "visit/visit.h"

namespace leafcast::web {

/// The facts that stay the same until the next level.
nlohmann::json report_level(const Visit& visit);

/// The facts that change as the player moves. Each warning is given only once.
nlohmann::json report_player(const Visit& visit);

/// The entity and the face at a place in the picture, as rows of a label and a value.
nlohmann::json report_pick(Visit& visit, vec2 place);

}  // namespace leafcast::web
