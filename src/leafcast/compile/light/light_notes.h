#pragma once

#include "leafcast/compile/light/direct.h"
#include "leafcast/compile/light/outlook.h"

namespace leafcast::compiler {

/// What a bake keeps for the next. It holds while only the lamps change, the textures' colours, or
/// what is done with the sums of light.
struct LightNotes {
    std::vector<Outlook> outlooks;
    DirectNotes direct;
};

}  // namespace leafcast::compiler
