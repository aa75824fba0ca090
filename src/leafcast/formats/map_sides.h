// The arithmetic of a brush's side, which all kinds of source share.
#pragma once

#include "leafcast/formats/map_source.h"

namespace leafcast {

using SidePoints = std::array<dvec3, 3>;

/// Returns nothing if the points lie in one line.
std::optional<ExactPlane> plane_through(const SidePoints& points);

/// The texture axes that the standard `.map` format gives a plane, before rotation, scale or shift.
std::array<dvec4, 2> upright_texels(dvec3 normal);
/// Rotates those texture axes about the world axis that they are projected along.
void turn_texels(std::array<dvec4, 2>& texels, double degrees);
/// Divides texture axes by their scales. It refuse()s a result past the limit on coordinates.
void scale_texels(std::array<dvec4, 2>& texels, dvec2 scale, SourcePlace place);

}  // namespace leafcast
