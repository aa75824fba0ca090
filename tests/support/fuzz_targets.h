// One target for each reader. Each puts its bytes in a small game, and goes on as the commands do.
#pragma once

#include "support/game.h"

namespace leafcast::test {

struct FuzzTarget {
    std::string name;
    std::vector<Buffer> seeds;
    /// Returns whether it got as far as a picture, or whatever else the reader is for.
    std::function<bool(Bytes)> run;
};

const std::vector<FuzzTarget>& fuzz_targets();

}  // namespace leafcast::test
