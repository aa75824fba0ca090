// Every command's options.
#pragma once

#include <CLI/CLI.hpp>

#include "request.h"

namespace leafcast::cli {

/// Adds the subcommands to the app, and returns them. Parsing the app then fills in the request.
std::vector<std::pair<CLI::App*, Command>> add_commands(CLI::App& app, Request& request);

}  // namespace leafcast::cli
