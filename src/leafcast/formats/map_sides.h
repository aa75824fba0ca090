// The arithmetic of a brush's side, which all kinds of source share.
#pragma once

#include "leafcast/formats/map_source.h"

namespace leafcast {

using SidePoints = std::array<dvec3, 3>;

/// None if they lie in one line.
std::optional<ExactPlane> plane_through(const SidePoints& points);

/// The standard form's mapping of a plane, before any turn, scale or shift.
std::array<dvec4, 2> upright_texels(dvec3 normal);
/// Turns that about the axis that it looks along.
void turn_texels(std::array<dvec4, 2>& texels, double degrees);
/// It refuse()s a mapping that is then beyond all use.
void scale_texels(std::array<dvec4, 2>& texels, dvec2 scale, SourcePlace place);

}  // namespace leafcast
