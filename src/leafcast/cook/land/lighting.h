#pragma once

#include "leafcast/cook/land/prototypes.h"

namespace leafcast::baker {

/// The lit colours of every point: the ground's, then the backdrop's, then each instance's. It
/// refuse()s instances that are too many or too far out.
std::vector<DayColors> light_land(const Soup& ground, const Soup& backdrop,
                                  std::span<const PrototypeDraft> prototypes,
                                  std::span<const CoatTraits> coats);

}  // namespace leafcast::baker
