#pragma once

#include <span>

#include "leafcast/compile/brush.h"

namespace leafcast::compiler {

/// An editor rounds the corners of turned brushes, so sides that were meant to lie in one plane
/// cross at a hair's angle. Each could then hide the other, and leave slivers in the tree. This
/// gives such sides of brushes that touch the plane of the largest.
void weld_planes(std::span<Brush> brushes);

}  // namespace leafcast::compiler
