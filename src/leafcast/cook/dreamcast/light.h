// All of a level's lightmaps, coded.
#pragma once

#include "leafcast/cook/dreamcast/light_encoder.h"
#include "leafcast/formats/lt2.h"
#include "leafcast/level/level.h"

namespace leafcast::dreamcast {

struct LightOptions {
    std::optional<LightCodec> codec{};  ///< with none, whichever is shortest
    int bound = kDefaultLightError;

    friend bool operator==(const LightOptions&, const LightOptions&) = default;
};

struct CookedLight {
    std::vector<Surface> surfaces;
    Buffer light;
    LightTally tally;
};

/// Encodes a desktop's level's lightmaps. One that the asked codec cannot keep within the bound
/// stays raw.
CookedLight cook_light(const Level& level, const LightOptions& options);

/// Encodes them as an `.lt2` file, which has one codec for the whole map: rows or grids.
Result<Lt2> cook_lt2(const Level& level, const LightOptions& options, LightTally& tally);

}  // namespace leafcast::dreamcast
