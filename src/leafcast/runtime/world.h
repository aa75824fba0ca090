#pragma once

#include "leafcast/geometry/camera.h"
#include "leafcast/runtime/actors.h"
#include "leafcast/runtime/decals.h"
#include "leafcast/runtime/frame_pools.h"
#include "leafcast/runtime/visibility.h"

namespace leafcast {

/// What changes while a level runs. It takes all its memory from the arena, once.
class World {
public:
    /// The arena must have bytes_needed() left. It and the level's block must outlive the world.
    World(const Level& level, Arena& arena);
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    static size_t bytes_needed(const Level& level);

    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const Visibility& visibility() const { return visibility_; }
    /// To move, hide or restyle. The first is the world itself, which must stay as it is.
    [[nodiscard]] std::span<Brush> brushes() const { return brushes_; }

    /// To move, hide, restyle or animate.
    [[nodiscard]] std::span<Actor> actors() const { return actors_.all; }

    void set_look(const Look& look) { look_ = LookTables(look, level_.settings->rules); }

    /// Puts one of the level's textures on the faces within four units of a point, and returns on
    /// how many. Past Decals::kAddedPieces, the oldest that were added this way go.
    size_t add_decal(uint32_t texture, vec3 origin);

    /// It shines until clear_lights(). Returns false, and does nothing, if kPointLights already do.
    bool add_light(const PointLight& light);
    void clear_lights() { lights_.clear(); }

    /// In seconds since the level started; held between 0 and kLatestTime.
    void set_time(float seconds);

    /// `aspect` is the picture's width over its height.
    const Frame& build_frame(const Camera& camera, float aspect);

private:
    [[nodiscard]] View view_of(const Camera& camera, float aspect, bool outside) const;

    Level level_;
    std::span<Brush> brushes_;
    Visibility visibility_;
    Actors actors_;
    Decals decals_;
    Pool<PointLight> lights_;
    FramePools pools_;
    LookTables look_;
    float time_ = 0;
    StyleValues styles_{};
    Frame frame_;
};

/// Where a player's eye is as the level starts.
inline Camera start_camera(const Level& level) {
    return {level.settings->start_eye, level.settings->start_angles};
}

/// The planes, normals, nodes, leaves and surfaces, with their per-frame marks.
size_t world_bytes(const Level& level);

}  // namespace leafcast
