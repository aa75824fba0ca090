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

/// Returns the titles by their names in lower case.
std::map<std::string, Title> read_titles(std::string_view text);

/// Applies Half-Life's text effect. Number 2 types the text out, and takes `fade_in` as the time
/// for each letter.
ScreenText with_effect(ScreenText style, int effect);

}  // namespace leafcast
