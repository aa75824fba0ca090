#pragma once

#include "leafcast/export/gltf/primitive.h"
#include "leafcast/export/gltf/vertex_light.h"
#include "leafcast/render/atlas_layout.h"

namespace leafcast::gltf {

/// The meshes of the world and of brush entities, in their models' spaces. Each call gives a mesh's
/// index, or -1 if there is nothing to see.
class BrushMeshes {
public:
    BrushMeshes(Document& document, Materials& materials, const Frame& frame, bool plain);

    /// Brushes that show one model in one way share a mesh.
    int faces_of(uint32_t brush, std::string_view name);
    int decals_on(uint32_t brush, std::string_view name);

private:
    /// A face, or the part of a decal that lies on one.
    struct Piece {
        uint32_t surface;
        std::vector<vec3> corners;
        Projection texture;
        DrawState draw_state;
        float lift;  ///< off its plane, in units, to show over what shares that
    };

    void make_atlas();
    [[nodiscard]] Finish finish_of(const Piece& piece) const;
    [[nodiscard]] Vertex vertex_of(const Piece& piece, const Lightmap* light, vec3 point) const;
    int mesh_of(uint32_t brush, std::span<const Piece> pieces, std::string_view name);

    Document& document_;
    Materials& materials_;
    const Frame& frame_;
    const Level& level_;
    std::vector<Exposure> exposures_;    ///< by texture; empty in a plain export
    std::optional<AtlasLayout> layout_;  ///< only in a plain export
    vec2 atlas_size_{1};
    int atlas_ = -1;
    std::map<std::tuple<uint32_t, Blend, uint8_t, uint32_t, bool, float>, int> meshes_;
};

}  // namespace leafcast::gltf
