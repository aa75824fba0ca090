#pragma once

#include "variant.h"

namespace leafcast::godot {

/// One surface of an ArrayMesh, in Godot's space. Columns that stay empty are left out.
struct SurfaceArrays {
    std::vector<vec3> points, normals;
    std::vector<vec4> colors;
    std::vector<vec2> places, light_places;
    std::vector<int32_t> bones;    ///< four for each point
    std::vector<float> weights;    ///< four for each point
    std::vector<int32_t> indices;  ///< clockwise from the front, as the games have them too

    [[nodiscard]] Variant arrays() const {
        constexpr int kColumns = 13;
        Variant all = array_of();
        all.call("resize", kColumns);
        const auto put = [&](int slot, const auto& column) {
            if (!column.empty()) all.put(slot, column);
        };
        // Mesh.ArrayType's numbers.
        put(0, points);
        put(1, normals);
        put(3, colors);
        put(4, places);
        put(5, light_places);
        put(10, bones);
        put(11, weights);
        put(12, indices);
        return all;
    }

    /// `shapes` are the arrays of the mesh's blend shapes, which it must already name.
    void add_to(const Variant& mesh, std::span<const Variant> shapes = {}) const {
        constexpr int kTriangles = 3;
        mesh.call("add_surface_from_arrays", kTriangles, arrays(), array_of(shapes));
    }
};

}  // namespace leafcast::godot
