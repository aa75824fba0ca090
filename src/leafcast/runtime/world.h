#pragma once

#include "leafcast/runtime/draw/collector.h"
#include "leafcast/runtime/draw/overlay.h"
#include "leafcast/runtime/land/landscape.h"
#include "leafcast/runtime/land/sky_dome.h"
#include "leafcast/runtime/models/actors.h"
#include "leafcast/runtime/state.h"

namespace leafcast {

/// A level's state, together with the pools and caches that building frames of it needs. It takes
/// all its memory from the arena, once.
class World : public LevelState {
public:
    /// The arena must have bytes_needed() left. It and the level's block must outlive the world.
    World(const Level& level, Arena& arena);

    static size_t bytes_needed(const Level& level);

    [[nodiscard]] const Visibility& visibility() const { return visibility_; }

    [[nodiscard]] Overlay& overlay() { return overlay_; }

    /// An actor's bounds in its model's space, over the whole of its current sequence.
    Box bounds_of(const Actor& actor) {
        return actors_.bounds_of(level(), actor.model, actor.playback.sequence);
    }

    /// Sets the gamma, brightness and overbright of later frames.
    void set_look(const Look& look) {
        if (look != look_.made_for) look_ = LookTables(look, level().settings->rules);
    }

    /// Sets how the world's surfaces are chosen. Overviews always use Culling::PvsAndFrustum.
    void set_culling(Culling culling) { culling_ = culling; }

    /// Sets whether things that one wall of the world hides are left out. By default this is on
    /// only for the console, since a wall that lacks some of its faces would hide what the game
    /// shows.
    void set_occlusion(bool occludes) { occludes_ = occludes; }

    /// Sets the level of detail. At 1, simplified meshes are off by up to two pixels in a picture
    /// 640 wide; at 2, by half that. Infinity gives full detail. It starts at 1, or at 0.5 in an
    /// open world on the console.
    void set_detail(float detail) { detail_ = detail; }

    /// Builds frames for `pvr`, if the level was cooked for the console. They are quicker to build,
    /// and their faces are in no strict order. If `is_thrifty`, detail is dropped to keep them on
    /// time.
    void draw_as_console(bool is_thrifty = true) {
        is_for_chip_ = level().is_for_console();
        is_thrifty_ = is_thrifty;
    }
    /// Tells the budget how many CPU cycles of the next frame go on everything but drawing, by the
    /// console's clock.
    void set_other_cycles(uint32_t cycles) { other_cycles_ = cycles; }

    /// Draws and traces another level's land, in the same coordinates, together with this one's.
    /// Null empties the slot. `slot` is from 1 to kMostLevels - 1. `pvr` must be given that land's
    /// textures.
    void set_neighbour(uint32_t slot, Landscape* land) {
        landscapes_[slot] = land;
        ++land_editions_[slot];
    }

    /// The neighbouring lands, with null for an empty slot.
    [[nodiscard]] std::span<Landscape* const> neighbours() const {
        return std::span(landscapes_).subspan(1);
    }

    /// Traces as LevelState::trace() does, but the neighbours' land stops it too.
    [[nodiscard]] Sweep trace(vec3 from, vec3 to, float radius = 0) const;

    /// Computes every actor's bounds and light now, so that the frame which first shows it need
    /// not. Call it after a frame has been built.
    void warm_up() { warm_up_actors(frame_, actors_); }

    /// Builds what a camera sees, which is valid until the next frame is built. `aspect` is the
    /// picture's width over its height.
    const Frame& build_frame(const Camera& camera, float aspect);
    /// Builds a frame of only particles, beams and the listed actors, for a host that draws the map
    /// by itself. No actor may be listed twice.
    const Frame& build_effects(const Camera& camera, float aspect,
                               std::span<const uint32_t> actors);

private:
    World(const Level& level, const Capacities& most, Arena& arena);
    [[nodiscard]] View view_of(const Camera& camera, float aspect, bool outside) const;
    void follow_state();
    uint32_t begin_frame(const Camera& camera, float aspect, bool keeps);
    void add_effects();
    void end_frame();
    void collect_land();
    void begin_budget(bool keeps, bool is_in_new_leaf);

    Visibility visibility_;
    Actors actors_;
    Decals decals_;
    Editions followed_;
    uint32_t style_letter_ = kNone;  ///< the letter of the patterns that `styles_` were made for

    Overlay overlay_;
    FramePools pools_;
    KeptWorld kept_;
    Clusters clusters_;
    Landscape landscape_;
    std::array<Landscape*, kMostLevels> landscapes_{&landscape_};
    std::array<uint32_t, kMostLevels> land_editions_{};
    SkyDome sky_dome_;
    std::array<LandFrame, kMostLevels + 1> lands_{};
    float detail_ = level().is_for_console() && has_sky_dome(level()) ? 0.5F : 1;
    Culling culling_ = Culling::PvsAndFrustum;
    bool occludes_ = level().is_for_console();
    bool is_for_chip_ = false, is_thrifty_ = false;
    uint32_t other_cycles_ = 0;
    float land_thrift_ = 1;    ///< multiplies the land's tolerance, to keep within the budget
    bool is_outside_ = false;  ///< the frame's eye is in solid, outside the map
    LookTables look_;

    StyleValues styles_{};
    Frame frame_;
};

/// The bytes that a level's planes, normals, nodes, leaves and surfaces take, with their per-frame
/// marks.
size_t world_bytes(const Level& level);

}  // namespace leafcast
