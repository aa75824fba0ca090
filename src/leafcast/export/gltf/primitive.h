#pragma once

#include "leafcast/export/gltf/document.h"

namespace leafcast::gltf {

/// A vertex, in the games' units and axes.
struct Vertex {
    vec3 position{0};
    vec3 normal{0};
    vec2 place{0};        ///< in the texture
    vec2 light_place{0};  ///< in the atlas
    vec3 color{1};        ///< linear
    uint32_t tag = 0;     ///< a bone, or a point of a model
};

/// Which of a vertex's parts go into the file, besides its position and place.
struct Parts {
    bool normal = false;
    bool light_place = false;
    bool color = false;
    bool bone = false;
};

/// Normalizes a direction. One that has no length becomes straight up.
vec3 unit(vec3 direction);

/// Triangles of one material, which share the vertices that are equal.
class Primitive {
public:
    /// Clockwise from the front, as the games have them.
    void add(const Vertex& a, const Vertex& b, const Vertex& c);

    /// The whole of a texture, with each corner where `position_at(place)` says.
    template <class PositionAt>
    void add_square(PositionAt position_at) {
        const auto corner = [&](float u, float v) {
            return Vertex{.position = position_at(vec2(u, v)), .place = {u, v}};
        };
        add(corner(0, 0), corner(1, 0), corner(1, 1));
        add(corner(0, 0), corner(1, 1), corner(0, 1));
    }

    [[nodiscard]] bool empty() const { return indices_.empty(); }

    tinygltf::Primitive store(Document& document, int material, Parts parts) const;

    /// An accessor of what `get` gives for each vertex.
    template <class Get>
    int column(Document& document, Use use, Get get) const {
        std::vector<decltype(get(Vertex()))> values;
        values.reserve(vertices_.size());
        for (const Vertex& vertex : vertices_) values.push_back(get(vertex));
        return document.accessor(values, use);
    }

private:
    using Key = std::array<char, sizeof(Vertex)>;
    struct Hash {
        size_t operator()(const Key& key) const {
            return std::hash<std::string_view>()({key.data(), key.size()});
        }
    };

    uint32_t index_of(const Vertex& vertex);

    std::vector<Vertex> vertices_;
    std::vector<uint32_t> indices_;
    std::unordered_map<Key, uint32_t, Hash> known_;
};

/// The mesh's index, or -1 if it has no primitives, which glTF does not allow.
int add_mesh(Document& document, std::string_view name,
             std::vector<tinygltf::Primitive> primitives);

}  // namespace leafcast::gltf
