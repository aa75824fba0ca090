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
/// Returns nothing if the notes are damaged, or if `shape` is not their Fingerprints::shape. Only a
/// checksum guards them, so they must come from where nobody else writes.
std::optional<Notes> read_notes(Bytes bytes, std::string_view shape);

}  // namespace leafcast::compiler
