#pragma once

#include "leafcast/compile/incremental.h"
#include "leafcast/compile/light/light_notes.h"
#include "leafcast/compile/shape.h"

namespace leafcast::compiler {

/// What a compile keeps for the next, besides the map.
struct Notes {
    Fingerprints prints;
    Shape shape;
    LightNotes light;
};

Buffer write_notes(const Notes& notes);
/// None if they are damaged, or are not of that shape. Only their checksum guards them, so they
/// must come from where nobody else writes.
std::optional<Notes> read_notes(Bytes bytes, std::string_view shape);

}  // namespace leafcast::compiler
