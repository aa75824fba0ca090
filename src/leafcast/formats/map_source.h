// A map as its editor saves it: as text, in Valve 220 or the standard form; or J.A.C.K.'s or
// Hammer's own file.
#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/core/indices.h"
#include "leafcast/formats/entities.h"
#include "leafcast/partition/winding.h"

namespace leafcast {

/// A place in a map's source, for messages. An editor's own file has no lines, but the editor can
/// go to a brush by its entity's number and its own.
struct SourcePlace {
    uint32_t line = 0;
    uint32_t entity = kNone, brush = kNone;

    [[nodiscard]] std::string text() const;
};

struct MapSide {
    ExactPlane plane;  ///< facing out of the brush
    std::string texture;
    /// From space to texels, in either form: a direction in xyz and an offset in w.
    std::array<dvec4, 2> texels;
};

struct MapBrush {
    std::vector<MapSide> sides;
    SourcePlace place;
    /// The place of a side that was left out, as its points lie in one line.
    std::optional<SourcePlace> lost_side{};
};

struct MapEntity : Entity {
    std::vector<MapBrush> brushes;
    SourcePlace place;
};

struct MapSource {
    std::vector<MapEntity> entities;
    std::string game;  ///< as TrenchBroom's opening comment names it
    bool is_valve_220 = false;
    Warnings warnings;
};

/// Whether a file starts as a map's source does: with a brace, a comment or an editor's signature.
/// Give it the first kTextStartBytes.
bool is_map_source(Bytes start);

/// Reads a `.map`, `.jmf` or `.rmf`. An error's message gives its place in the file.
Result<MapSource> read_map_source(Bytes file);

}  // namespace leafcast
