#include "shown_effects.h"

namespace leafcast::godot {

ShownEffects::ShownEffects(const MapScene& map, const Frame& frame, const Variant& holder)
    : space_(map.space()), materials_(frame), mesh_(make("ArrayMesh")) {
    const Variant nearest = map.stored("nearest_filter");
    materials_.share({space_.scale, !nearest.is_nil() && nearest.as<bool>(), map.stored("fog")});
    add_node(holder, "MeshInstance3D", "Effects")
        .set("mesh", mesh_)
        .set("layers", kMapRenderLayer)
        .set("cast_shadow", kCastsNoShadow);
}

SurfaceArrays& ShownEffects::arrays_for(const DrawState& draw_state) {
    const DrawState paint{.texture = draw_state.texture,
                          .blend = draw_state.blend,
                          .alpha_cut = draw_state.alpha_cut,
                          .is_clear = draw_state.is_clear};
    const auto found = std::ranges::find(groups_, paint, &Group::paint);
    if (found != groups_.end()) return found->arrays;
    const Variant& material =
        materials_.of("effect", paint, Materials::Extras().with("fogs", paint.is_clear ? 0 : 1));
    // The mesh has no one place to be sorted by, and the games draw beams last.
    return groups_.emplace_back(Group{paint, material.set("render_priority", 1)}).arrays;
}

void ShownEffects::add(SurfaceArrays& arrays, const DrawState& draw_state,
                       const MeshVertex& vertex) const {
    const Rgba tint = draw_state.tint;
    arrays.points.push_back(space_.point(vertex.position));
    arrays.places.push_back(vertex.uv);
    arrays.colors.push_back(vec4(widened(tint) * vertex.shade, draw_state.amount) / 255.0F);
}

void ShownEffects::add(const Frame& frame, const Polygon& polygon) {
    const Facet& facet = frame.facets[polygon.facet];
    SurfaceArrays& arrays = arrays_for(facet.draw_state);
    const std::span<const vec3> points = frame.points_of(polygon);
    for (size_t i = 2; i < points.size(); ++i) {
        for (const vec3 point : {points[0], points[i - 1], points[i]})
            add(arrays, facet.draw_state,
                {point, facet.texture.at(point),
                 facet.draw_state.shaded ? facet.light.at(point).x : 1});
    }
}

void ShownEffects::follow(const Frame& frame) {
    constexpr size_t kMostSurfaces = 256;  // that Godot allows
    for (const Mesh& mesh : frame.meshes) {
        SurfaceArrays& arrays = arrays_for(mesh.draw_state);
        frame.for_each_triangle(mesh, [&](const Triangle& triangle) {
            for (const MeshVertex& vertex : triangle) add(arrays, mesh.draw_state, vertex);
        });
    }
    for (const Polygon& polygon : frame.solid_polygons) add(frame, polygon);
    for (const Polygon& polygon : frame.translucent_polygons) add(frame, polygon);

    if (!is_empty_) mesh_.call("clear_surfaces");
    size_t surfaces = 0;
    for (Group& group : groups_) {
        SurfaceArrays& arrays = group.arrays;
        if (!arrays.points.empty() && surfaces < kMostSurfaces) {
            arrays.add_to(mesh_);
            mesh_.call("surface_set_material", surfaces++, group.material);
        }
        arrays.points.clear();
        arrays.places.clear();
        arrays.colors.clear();
    }
    is_empty_ = surfaces == 0;
}

}  // namespace leafcast::godot
