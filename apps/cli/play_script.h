// The scripts of `leafcast play`: a step a line.
#pragma once

#include "leafcast/base/diagnostics.h"
#include "leafcast/runtime/physics/player.h"

namespace leafcast::cli {

struct ScriptStep {
    enum class Verb : uint8_t { At, Face, Hold, Fire, Save, Load };

    uint32_t line = 0;
    Verb verb = Verb::Hold;  ///< `wait` holds nothing
    vec3 numbers{0};         ///< a place; a pitch and a yaw; or seconds
    Controls controls{};
    std::string name{};  ///< of an entity or a file
};

/// The first wrong line is an error, with its number.
Result<std::vector<ScriptStep>> read_play_script(std::string_view text);

}  // namespace leafcast::cli
