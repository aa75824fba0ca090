#pragma once

#include "leafcast/geometry/camera.h"
#include "leafcast/runtime/collision.h"
#include "leafcast/runtime/draw/collector.h"
#include "leafcast/runtime/draw/overlay.h"
#include "leafcast/runtime/land/landscape.h"
#include "leafcast/runtime/land/sky_dome.h"
#include "leafcast/runtime/models/actors.h"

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
    [[nodiscard]] std::span<BrushEntity> brushes() const { return brushes_; }

    /// To move, hide, restyle or animate.
    [[nodiscard]] std::span<Actor> actors() const { return actors_.all; }

    [[nodiscard]] Overlay& overlay() { return overlay_; }

    /// In an actor's own space, through all of its sequence.
    Box bounds_of(const Actor& actor) {
        return actors_.bounds_of(level_, actor.model, actor.playback.sequence);
    }

    void set_look(const Look& look) {
        if (look != look_.made_for) look_ = LookTables(look, level_.settings->rules);
    }

    /// Overviews are always made by Culling::PvsAndFrustum.
    void set_culling(Culling culling) { culling_ = culling; }

    /// Whether what lies behind one wall of the world is left out. At first it is only on the
    /// console, since a wall that lacks some of its faces would hide what the game shows.
    void set_occlusion(bool occludes) { occludes_ = occludes; }

    /// Puts one of the level's textures on the faces within four units of a point, and returns on
    /// how many. Past Decals::kAddedPieces, the oldest that were added this way go.
    size_t add_decal(uint32_t texture, vec3 origin);

    /// It shines until clear_lights(). Returns false, and does nothing, if kPointLights already do.
    bool add_light(const PointLight& light);
    void clear_lights() { lights_.clear(); }

    /// In seconds since the level started; held between 0 and kLatestTime.
    void set_time(float seconds);
    [[nodiscard]] float time() const { return time_; }

    /// The time of day on the land, from 0 to 24.
    void set_hour(float hour) { frame_.daylight = Daylight::at(hour); }
    [[nodiscard]] float hour() const { return frame_.daylight.hour; }

    /// At 1, simpler meshes stray by up to two pixels of a picture 640 wide; at 2, by half that.
    /// Infinity is for full detail. It starts at 1, or at 0.5 in an open world on the console.
    void set_detail(float detail) { detail_ = detail; }

    /// Has the land of another level, in the same space, drawn and traced with this one's; or with
    /// none, no longer. `slot` is from 1 to kMostLevels - 1. `pvr` must be given its textures.
    void set_neighbour(uint32_t slot, Landscape* land) {
        landscapes_[slot] = land;
        ++editions_[slot];
    }

    /// Moves a sphere, or a point, until it meets any land or the map. Against a map, a sphere is
    /// the box of hull_for().
    [[nodiscard]] Sweep trace(vec3 from, vec3 to, float radius = 0) const;

    /// Gives one of the kLightStyles a pattern, as in style_value(), that must outlive the world.
    void set_style(uint32_t style, std::string_view pattern);

    /// Does now what the frame that first shows each actor would have to. Call it after a frame.
    void warm_up() { find_light_sources(frame_, actors_); }

    /// `aspect` is the picture's width over its height.
    const Frame& build_frame(const Camera& camera, float aspect);

private:
    [[nodiscard]] View view_of(const Camera& camera, float aspect, bool outside) const;
    void collect_land();

    Level level_;
    std::span<BrushEntity> brushes_;
    Visibility visibility_;
    Actors actors_;
    Decals decals_;
    Pool<PointLight> lights_;
    Overlay overlay_;
    FramePools pools_;
    KeptWorld kept_;
    Landscape landscape_;
    std::array<Landscape*, kMostLevels> landscapes_{&landscape_};
    std::array<uint32_t, kMostLevels> editions_{};
    SkyDome sky_dome_;
    std::array<LandFrame, kMostLevels + 1> lands_{};
    float detail_ = level_.is_for_console() && has_sky_dome(level_) ? 0.5F : 1;
    Culling culling_ = Culling::PvsAndFrustum;
    bool occludes_ = level_.is_for_console();
    LookTables look_;
    float time_;
    std::array<std::string_view, kLightStyles> patterns_;
    StyleValues styles_{};
    Frame frame_;
};

/// Where a player's eye is as the level starts.
inline Camera start_camera(const Level& level) {
    return {level.settings->start_eye, level.settings->start_angles, level.settings->start_fov};
}

/// The planes, normals, nodes, leaves and surfaces, with their per-frame marks.
size_t world_bytes(const Level& level);

}  // namespace leafcast
