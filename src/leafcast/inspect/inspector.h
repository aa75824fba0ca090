// Ways to see how a level is made, and how it is drawn.
#pragma once

#include <map>

#include "leafcast/inspect/cells.h"
#include "leafcast/inspect/sketch.h"
#include "leafcast/runtime/world.h"

namespace leafcast {

/// What an Inspector adds to a frame.
struct Show {
    bool wireframe = false;   ///< the edges of all that is drawn; faint where they are hidden
    bool lightmaps = false;   ///< lightmaps alone, in place of textures
    bool leaves = false;      ///< a colour on the world's faces for each leaf
    bool order = false;       ///< from red for the first surface drawn to violet for the last
    bool hidden = false;      ///< triggers, ladders, and entities that are only a point
    Hull hull = Hull::Point;  ///< the clip hull to draw; Hull::Point for none

    friend bool operator==(const Show&, const Show&) = default;
};

/// An entity that is only a point.
struct Marker {
    uint32_t entity;  ///< its number in the map
    vec3 origin;
};

/// What Inspector::pick() finds under a place in the picture.
struct Pick {
    uint32_t entity = 0;       ///< its number in the map; 0 is the world
    uint32_t surface = kNone;  ///< the surface that was met; kNone for a box or a model
    vec3 point{0};             ///< where it was met, in the world
};

/// Shows and picks the parts of one world, which must outlive it.
class Inspector {
public:
    explicit Inspector(World& world) : world_(world) {}

    /// Returns the frame with what `show` asks for added, for a picture `width` pixels wide. The
    /// result is valid as long as `frame` is, and until the next call.
    const Frame& apply(const Frame& frame, const Show& show, uint32_t width);

    /// Finds the nearest thing at a place in the picture. `place` runs from -1 to 1, left to right
    /// and bottom to top. Hidden entities count only if `show` shows them.
    std::optional<Pick> pick(const Frame& frame, const Show& show, vec2 place);

private:
    void wash_surfaces(const Frame& frame, const Show& show);
    void draw_edges(const Frame& frame);
    void draw_volume(const Frame& frame, const BrushEntity& brush, Hull hull, Rgba color);
    std::span<const vec3> placed(const Frame& frame, const VisibleSurface& visible);

    /// The level's point entities, which are found when they are first asked for.
    const std::vector<Marker>& markers();

    World& world_;
    std::optional<std::vector<Marker>> markers_;
    Sketch sketch_;
    std::vector<vec3> points_;
    std::map<std::pair<uint32_t, Hull>, std::vector<Patch>> boundaries_;  ///< by model and hull
    std::map<uint32_t, std::vector<Patch>> pieces_;  ///< cut_by_leaves(), by surface
};

}  // namespace leafcast
