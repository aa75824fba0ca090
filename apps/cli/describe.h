#pragma once

#include <nlohmann/json.hpp>

#include "leafcast/files/game_files.h"
#include "terminal/terminal.h"

namespace leafcast::cli {

/// Adds what the input of `files` holds to `facts`. It refuses(): call it in attempt().
void describe(GameFiles& files, Json& facts, Warnings& warnings);

}  // namespace leafcast::cli
