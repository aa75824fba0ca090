// Meshes that stand in many places.
#pragma once

#include "leafcast/cook/land/fragments.h"

namespace leafcast::baker {

struct PrototypeDraft {
    Soup soup;                  ///< at the size of its largest copy
    std::vector<Draft> drafts;  ///< one for each part
    std::array<float, kDetails - 1> errors{};
    Sphere sphere{};
    std::vector<Instance> instances;  ///< with no prototype or colours yet

    /// `coats` has one for each of `parts`. Some part must have a triangle, and no placement may
    /// mirror.
    PrototypeDraft(std::span<const MeshPart> parts, std::span<const uint32_t> coats,
                   std::span<const Transform> placements);

    [[nodiscard]] Sphere sphere_of(const Instance& instance) const;
};

}  // namespace leafcast::baker
