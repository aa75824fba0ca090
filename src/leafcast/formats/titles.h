// Half-Life's `titles.txt`: the texts that an env_message shows.
#pragma once

#include <map>
#include <string>

#include "leafcast/level/entities/effects.h"

namespace leafcast {

struct Title {
    std::string words;  ///< lines, with `\n` between them
    ScreenText style;   ///< all but its letters and its channel
};

/// By their names in lower case.
std::map<std::string, Title> read_titles(std::string_view text);

/// `effect` 2 types it out, and `fade_in` is then the time for a letter.
ScreenText with_effect(ScreenText style, int effect);

}  // namespace leafcast
