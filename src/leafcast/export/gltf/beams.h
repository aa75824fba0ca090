#pragma once

#include "leafcast/export/gltf/materials.h"
#include "leafcast/runtime/state_tables.h"

namespace leafcast::gltf {

/// A mesh cannot turn to the eye, so a steady beam is two straight ribbons that cross. -1 if it has
/// no area.
int beam_mesh(Document& document, Materials& materials, const Frame& frame, const Beam& beam,
              const BeamState& state);

}  // namespace leafcast::gltf
