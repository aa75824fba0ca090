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

    /// `coats` is beside `parts`, of which some has a triangle. No placement mirrors.
    PrototypeDraft(std::span<const MeshPart> parts, std::span<const uint32_t> coats,
                   std::span<const Transform> placements);

    [[nodiscard]] Sphere sphere_of(const Instance& instance) const;
};

}  // namespace leafcast::baker
