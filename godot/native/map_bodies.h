// A map's collision, as Godot's own bodies, areas and shapes.
#pragma once

#include "leafcast/level/level.h"
#include "space.h"

namespace leafcast::godot {

class MapBodies {
public:
    MapBodies(const Level& level, Space space, uint32_t clip_layers)
        : level_(level), space_(space), clip_layers_(clip_layers) {}

    /// Adds the world's bodies: WorldCollision, WorldSkyCollision, WorldClips and WaterVolumes.
    void add_world(const Variant& worldspawn) const;
    /// Gives a brush entity's body its shape, and its Clips as a child.
    void fill(const Variant& body, const BrushEntity& brush) const;
    /// Adds a brush entity's Volume area: the convex cells of water, a ladder or a trigger, or else
    /// the brush's bounding box.
    void add_volume(const Variant& entity, const BrushEntity& brush) const;

private:
    void add_shell(const Variant& body, uint32_t model, std::span<const vec3> triangles) const;
    void add_clips(const Variant& parent, const char* name, uint32_t model, bool blocks) const;
    void add_cells(const Variant& area, const std::vector<std::vector<vec3>>& cells) const;

    const Level& level_;
    Space space_;
    uint32_t clip_layers_;
};

}  // namespace leafcast::godot
