#pragma once

#include "map_scene.h"
#include "materials.h"
#include "surface_arrays.h"

namespace leafcast::godot {

/// Draws a frame of beams, particles and pieces, as one mesh with a surface for each kind of paint.
class ShownEffects {
public:
    /// `frame` is the one that each follow() will be given. The mesh becomes a child of `holder`.
    ShownEffects(const MapScene& map, const Frame& frame, const Variant& holder);

    void follow(const Frame& frame);
    [[nodiscard]] const Variant& texture(uint32_t index) { return materials_.texture(index); }

private:
    struct Group {
        DrawState paint;  ///< less its tint and amount, which are in the vertices
        Variant material;
        SurfaceArrays arrays{};
    };

    SurfaceArrays& arrays_for(const DrawState& draw_state);
    void add(SurfaceArrays& arrays, const DrawState& draw_state, const MeshVertex& vertex) const;
    void add(const Frame& frame, const Polygon& polygon);

    Space space_;
    Materials materials_;
    Variant mesh_;
    std::vector<Group> groups_;
    bool is_empty_ = true;
};

}  // namespace leafcast::godot
