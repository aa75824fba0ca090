#pragma once

#include "map_light.h"
#include "space.h"
#include "surface_arrays.h"

namespace leafcast::godot {

/// Values of the world's shader that a running level may change.
float light_gain_of(const Frame& frame, const DrawState& draw_state);
float scroll_speed_of(const BrushEntity& brush, const Material& material);

/// The MeshInstance3Ds of the world and of brush entities: one for each material, named by its
/// texture.
class MapMeshes {
public:
    MapMeshes(const Frame& frame, Materials& materials, const MapLight& light, Space space,
              float overbright)
        : frame_(frame),
          level_(*frame.level),
          materials_(materials),
          light_(light),
          space_(space),
          overbright_(overbright) {}

    /// Adds the world's meshes, under a `spatial_N` node for each region of the BSP tree. Regions
    /// and meshes have `pvs_leaves` metadata.
    void add_world(const Variant& worldspawn);
    /// Adds a brush entity's meshes. With `changes`, a running level can give them any other render
    /// mode.
    void add_brush(uint32_t brush, const Variant& parent, bool changes);
    /// Adds a hidden decal, which a running level shows when it is triggered. `parents` has a node
    /// for each brush, or nil.
    void add_waiting_decal(uint32_t texture, vec3 origin, std::span<const Variant> parents);

private:
    struct Group {
        DrawState draw_state;
        uint32_t first_surface = 0;
        bool is_decal = false;
        bool changes = false;
        SurfaceArrays arrays;
        std::vector<uint32_t> surfaces;
    };
    /// By texture, whether it has a lightmap, and whether it is a decal.
    using Groups = std::map<std::tuple<uint32_t, bool, bool>, Group>;

    [[nodiscard]] Variant material_of(const BrushEntity& brush, const Group& group) const;
    void add_polygon(Group& group, uint32_t surface, std::span<const vec3> points,
                     const Projection& texture) const;
    [[nodiscard]] DrawState draw_state_of(uint32_t brush, uint32_t surface) const;
    void add_face(Group& group, uint32_t surface, std::span<const vec3> points) const;
    void add_decal(Group& group, const DecalPiece& piece) const;
    [[nodiscard]] Groups groups_of(uint32_t brush, std::span<const uint32_t> surfaces,
                                   bool changes) const;
    Variant add_instance(const BrushEntity& brush, const Group& group, const Variant& parent);

    const Frame& frame_;
    const Level& level_;
    Materials& materials_;
    const MapLight& light_;
    Space space_;
    float overbright_;
};

}  // namespace leafcast::godot
