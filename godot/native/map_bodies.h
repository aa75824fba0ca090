// A map's collision, as Godot's own bodies, areas and shapes.
#pragma once

#include "leafcast/level/level.h"
#include "space.h"

namespace leafcast::godot {

class MapBodies {
public:
    MapBodies(const Level& level, Space space) : level_(level), space_(space) {}

    /// WorldCollision, WorldSkyCollision, WaterVolumes and the hulls.
    void add_world(const Variant& worldspawn) const;
    /// Gives a brush entity's body its shape, and its hulls as children.
    void fill(const Variant& body, const BrushEntity& brush) const;
    /// Its Volume: the convex cells of water, a ladder or a trigger, or else its box.
    void add_volume(const Variant& entity, const BrushEntity& brush) const;

private:
    void add_shell(const Variant& body, std::span<const vec3> triangles,
                   std::string_view name = "CollisionShape3D") const;
    void add_hulls(const Variant& parent, uint32_t model, bool blocks) const;
    void add_cells(const Variant& area, const std::vector<std::vector<vec3>>& cells) const;

    const Level& level_;
    Space space_;
};

}  // namespace leafcast::godot
