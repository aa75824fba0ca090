// From a desktop's level to the Dreamcast's.
#pragma once

#include "leafcast/cook/dreamcast/budgets.h"
#include "leafcast/cook/dreamcast/light.h"
#include "leafcast/cook/dreamcast/textures.h"

namespace leafcast::dreamcast {

/// What the cooking gave up.
struct Losses {
    LightTally light;
    double texture_psnr = 0;
    std::vector<ShrunkTexture> shrunk;
    uint32_t slowed_sounds = 0;
    uint32_t shrunk_lightmaps = 0;
};

struct ConsoleLevel {
    std::vector<std::byte> block;
    Losses losses;
};

/// Shrinks textures, lightmaps and sounds as far as they must be to fit. The rest may be too large
/// even so: ask budgets_of(), with the same `kept`.
ConsoleLevel cook_for_console(const Level& desktop, const LightOptions& options, Warnings& warnings,
                              KeptRam kept = {});

}  // namespace leafcast::dreamcast
