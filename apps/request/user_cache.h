#pragma once

#include "leafcast/compile/compile.h"
#include "leafcast/cook/land/bake.h"

namespace leafcast::cli {

/// Has the compiler keep its notes on a source in the user's cache, beside those of the last few
/// others. If they cannot be written, the next compile only takes longer.
void use_notes_cache(CompileOptions& options, const Path& source, bool recalls);

/// Keeps baked lands in the user's cache, in the same way.
LandCache land_cache();

}  // namespace leafcast::cli
