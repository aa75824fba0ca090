// Inputs that are a map's source.
#pragma once

#include "commands.h"

namespace leafcast::cli {

/// On the request's threads. A terminal is shown how far it has got.
Result<CompiledMap> compile_with_meter(GameFiles& files, CompileOptions options,
                                       const Request& request, Warnings& warnings);

/// As load_scene(); but a map's source is compiled first, leaks and all. It refuse()s.
Scene load_input(GameFiles& files, const Request& request, Warnings& warnings);

}  // namespace leafcast::cli
