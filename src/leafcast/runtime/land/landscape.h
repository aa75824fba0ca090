#pragma once

#include "leafcast/runtime/land/land_painter.h"
#include "leafcast/runtime/land/tree_culler.h"
#include "leafcast/runtime/models/actors.h"

namespace leafcast {

/// What drawing one level's land needs from frame to frame. A World has its own, and may be lent
/// those of other levels.
class Landscape {
public:
    /// The arena must have bytes_needed() left. It and the level must outlive this.
    Landscape(const Level& level, Arena& arena);

    static size_t bytes_needed(const Level& level);

    [[nodiscard]] const Level& level() const { return level_; }

    /// Culls and paints the land. `frame` must already have its view, daylight, fog and tolerance,
    /// and `visibility` must be of the frame's level. The result is valid until the next call.
    LandFrame collect(Frame& frame, const Visibility& visibility, uint32_t slot);

    /// Lists, in `actors.in_view`, the actors whose bounding spheres are in view. It is only for
    /// the World's own land.
    void cull_actors(const Frame& frame, Actors& actors);

private:
    void blend_palette(const Daylight& daylight);
    void seed(const Level& map, const Visibility& visibility);
    void sort_far_to_near(const View& view, std::span<LandMesh> meshes) const;

    const Level& level_;
    TreeCuller culler_;
    LandPools pools_;
    std::span<Argb> colors_;
    uint32_t blended_for_ = kNone;
    std::span<uint8_t> seeds_;  ///< the PVS's bits for each tree in turn
    uint32_t seeded_from_ = kNone;
    std::span<Sphere> actor_spheres_;
};

}  // namespace leafcast
