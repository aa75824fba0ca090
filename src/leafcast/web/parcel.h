// A level as it travels to a page. Only the player of the same leafcast need read one.
#pragma once

#include "leafcast/cook/cooked_input.h"

namespace leafcast::web {

/// Packs a level, with its tables laid out so that Deflate compresses them better.
Buffer pack_parcel(const CookedInput& input);

/// Unpacks a level, and checks it as a `.leaf` is checked. The camera is the level's own start.
Result<CookedInput> unpack_parcel(Bytes parcel);

/// What the map calls itself, as one line of UTF-8; or nothing.
std::string title_of(const Level& level);

/// The maps that its exits lead to, in lower case, each once.
std::vector<std::string> exits_of(const Level& level);

}  // namespace leafcast::web
