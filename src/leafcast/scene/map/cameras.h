#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

/// Ranks an entity class as a player's start, where lower is better; nothing if it is not a start.
/// It also knows the names that mods use, such as info_player_allies and info_vampire_start.
std::optional<int> rank_as_start(std::string_view name);

/// Returns a camera at eye height for each of the map's starts, the single player's first.
std::vector<Camera> player_starts(const Scene& scene);

/// Returns the first of player_starts(). If the map has none, the camera is in the middle of the
/// largest empty leaf; or, for an unsealed map such as a lone object, outside it and looking at it.
Camera start_camera(const Scene& scene);

/// Whether a player can begin on foot at Scene::start. It is false if the map has no start, or if
/// the first of a Half-Life map's several hangs high in the air: in team games, observers watch
/// from that one.
bool starts_on_foot(const Scene& scene);

/// What a view from above must take in, and where it cuts roofs away.
struct Overview {
    Box bounds;
    float cut = 0;  ///< the height for Camera::roof_cut

    /// A parallel view from straight above with +Y up, fitted to a picture `aspect` times as wide
    /// as it is high.
    [[nodiscard]] Camera camera(float aspect) const {
        constexpr float kMargin = 1.04F;
        return {
            .eye = {vec2(bounds.center()), bounds.max.z + 64},
            .angles = {90, 90, 0},
            .parallel_width = kMargin * std::max({bounds.size().x, bounds.size().y * aspect, 1.0F}),
            .roof_cut = cut};
    }
};

/// The overview of a whole map, cut just above the storey with the most starts, items and monsters.
Overview overview_of(const Scene& scene);

}  // namespace leafcast
