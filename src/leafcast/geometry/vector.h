// Coordinates are as in the games: Z is up, and a unit is about an inch.
#pragma once

#include <array>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <glm/vector_relational.hpp>

#include "leafcast/core/color.h"

namespace leafcast {

using glm::vec2;
using glm::vec3;
using glm::vec4;

/// The axis of the component with the largest magnitude; the first, if several are equal.
template <class Vector3>
int main_axis_of(const Vector3& vector) {
    const Vector3 size = abs(vector);
    if (size.x >= size.y && size.x >= size.z) return 0;
    return size.y >= size.z ? 1 : 2;
}

/// Turns three small integers into a vector, without scaling them.
template <class Byte>
vec3 widened(const std::array<Byte, 3>& bytes) {
    return {bytes[0], bytes[1], bytes[2]};
}

/// A colour's red, green and blue, each from 0 to 255.
inline vec3 widened(Rgba color) {
    return glm::ivec3(color.r, color.g, color.b);  // the SH-4 converts only signed numbers itself
}

/// The scale at which glTF files are written and read.
inline constexpr float kMetresAUnit = 0.0254F;

}  // namespace leafcast
