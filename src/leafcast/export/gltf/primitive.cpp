#include "leafcast/export/gltf/primitive.h"

#include <glm/gtc/type_precision.hpp>

namespace leafcast::gltf {

vec3 unit(vec3 direction) {
    const float size = length(direction);
    return size > 1e-12F && std::isfinite(size) ? direction / size : vec3(0, 0, 1);
}

uint32_t Primitive::index_of(const Vertex& vertex) {
    const auto [entry, fresh] = known_.try_emplace(std::bit_cast<Key>(vertex), size_of(vertices_));
    if (fresh) vertices_.push_back(vertex);
    return entry->second;
}

void Primitive::add(const Vertex& a, const Vertex& b, const Vertex& c) {
    const std::array corners{index_of(a), index_of(c), index_of(b)};
    if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
        indices_.insert(indices_.end(), corners.begin(), corners.end());
}

tinygltf::Primitive Primitive::store(Document& document, int material, Parts parts) const {
    tinygltf::Primitive stored;
    stored.mode = TINYGLTF_MODE_TRIANGLES;
    stored.material = material;
    const auto put = [&](const char* name, Use use, auto get) {
        stored.attributes[name] = column(document, use, get);
    };
    put("POSITION", Use::Positions, [](const Vertex& v) { return position_of(v.position); });
    put("TEXCOORD_0", Use::Attribute, [](const Vertex& v) { return v.place; });
    if (parts.normal)
        put("NORMAL", Use::Attribute, [](const Vertex& v) { return direction_of(unit(v.normal)); });
    if (parts.light_place)
        put("TEXCOORD_1", Use::Attribute, [](const Vertex& v) { return v.light_place; });
    if (parts.color) {
        // Eight bits of a linear colour would leave bands in the dark.
        put("COLOR_0", Use::Colors, [](const Vertex& v) {
            return glm::u16vec4(round(vec4(clamp(v.color, 0.0F, 1.0F), 1) * 65535.0F));
        });
    }
    if (parts.bone) {
        put("JOINTS_0", Use::Attribute,
            [](const Vertex& v) { return glm::u8vec4(v.tag, 0, 0, 0); });
        put("WEIGHTS_0", Use::Attribute, [](const Vertex&) { return vec4(1, 0, 0, 0); });
    }
    // The largest index of a size is kept for restarting strips.
    stored.indices =
        vertices_.size() < UINT16_MAX
            ? document.accessor(std::vector<uint16_t>(indices_.begin(), indices_.end()),
                                Use::Indices)
            : document.accessor(indices_, Use::Indices);
    return stored;
}

int add_mesh(Document& document, std::string_view name,
             std::vector<tinygltf::Primitive> primitives) {
    if (primitives.empty()) return -1;
    tinygltf::Mesh mesh;
    mesh.name = valid_text(name);
    mesh.primitives = std::move(primitives);
    return Document::add(document.model.meshes, std::move(mesh));
}

}  // namespace leafcast::gltf
