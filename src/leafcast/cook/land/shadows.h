// The light of sun, moon and sky on the land's points.
#pragma once

#include <memory>

#include "leafcast/cook/land/ray_share.h"

namespace leafcast::baker {

class Shadows {
public:
    static constexpr uint32_t kMostSkyRays = 12;

    /// `coats` must outlive it.
    Shadows(const Soup& ground, std::span<const CoatTraits> coats);
    ~Shadows();

    /// Adds more things that cast shadows. Call it before commit().
    void add_copies(const Soup& prototype, std::span<const Transform> placements);
    void commit();

    /// For each point, 1 if it is under the ground and an edge of it comes out, as a sea's does at
    /// the shore. Its darkness would show along that edge.
    [[nodiscard]] Buffer just_buried(const Soup& ground) const;

    /// Casts those of a point's rays that can bring it light, and returns the ones that meet
    /// nothing. It has `sky_rays` toward the sky from each side, and one toward each key's sun or
    /// moon.
    [[nodiscard]] RaySet cast(const SoupPoint& point, uint32_t sky_rays, RaySet rays) const;

    /// The colours of a point whose `clear` rays meet nothing. With no `sky_rays`, nothing shades
    /// it.
    [[nodiscard]] DayColors colors_of(const SoupPoint& point, uint32_t sky_rays,
                                      RaySet clear) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace leafcast::baker
