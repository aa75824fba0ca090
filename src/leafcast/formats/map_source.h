// A map as its editor saves it: Valve 220 or the standard form.
#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/formats/entities.h"
#include "leafcast/partition/winding.h"

namespace leafcast {

struct MapSide {
    ExactPlane plane;  ///< facing out of the brush
    std::string texture;
    /// From space to texels, in either form: a direction in xyz and an offset in w.
    std::array<dvec4, 2> texels;
};

struct MapBrush {
    std::vector<MapSide> sides;
    uint32_t line;
    uint32_t lost_side_line = 0;  ///< of a side that was left out, as its points lie in one line
};

struct MapEntity : Entity {
    std::vector<MapBrush> brushes;
    uint32_t line = 0;
};

struct MapSource {
    std::vector<MapEntity> entities;
    std::string game;  ///< as TrenchBroom's opening comment names it
    bool is_valve_220 = false;
    Warnings warnings;
};

/// Whether it starts as one: with a brace or a comment. Give it kTextStartBytes.
bool is_map_source(Bytes start);

/// An error gives its line.
Result<MapSource> read_map_source(Bytes file);

/// The standard form's mapping of a plane, before any turn, scale or shift.
std::array<dvec4, 2> upright_texels(dvec3 normal);

}  // namespace leafcast
