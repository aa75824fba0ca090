#pragma once

#include <tiny_gltf.h>

#include <glm/gtc/quaternion.hpp>
#include <unordered_map>

#include "leafcast/base/bytes.h"
#include "leafcast/base/image.h"
#include "leafcast/base/valid_text.h"
#include "leafcast/export/gltf/gltf.h"

namespace leafcast::gltf {

/// From the games' axes to glTF's.
inline vec3 direction_of(vec3 v) {
    return {v.x, v.z, -v.y};
}
inline vec3 position_of(vec3 point) {
    return direction_of(point) * kMetresAUnit;
}
/// A placement's rotation in glTF's axes, as a quaternion (x, y, z, w).
vec4 rotation_of(const Transform& placement);

/// glTF's numbers are linear, and the games' are gamma-encoded. Both run from 0 to 1.
vec3 linear(vec3 encoded);

/// What an accessor is for.
enum class Use { Positions, Attribute, Colors, Indices, Times, Other };

struct Sampling {
    bool clamped = false;
    bool mipped = true;
};

/// A glTF file in the making. It stores equal data once. Its members refuse().
class Document {
public:
    Document();

    /// Stores floats, vectors or matrices of them, or unsigned integers, and returns the index of
    /// their accessor.
    template <class T>
    int accessor(const std::vector<T>& values, Use use) {
        if constexpr (std::is_arithmetic_v<T>) {
            return accessor_of(std::span(values), 1, use);
        } else {
            using Part = typename T::value_type;
            constexpr size_t kParts = sizeof(T) / sizeof(Part);
            return accessor_of(
                std::span(reinterpret_cast<const Part*>(values.data()), values.size() * kParts),
                kParts, use);
        }
    }

    int texture(std::string_view name, const Image& image, bool has_alpha, Sampling sampling);

    /// With no parent, it is a root of the scene.
    int add_node(std::string_view name, std::optional<int> parent, const Transform& placement = {});
    tinygltf::Node& node(int index) { return model.nodes[static_cast<size_t>(index)]; }

    template <class Record>
    static int add(std::vector<Record>& table, Record record) {
        table.push_back(std::move(record));
        return static_cast<int>(table.size() - 1);
    }

    Buffer glb();

    tinygltf::Model model;

private:
    template <class Part>
    int accessor_of(std::span<const Part> parts, size_t width, Use use);
    int view_of(Bytes bytes, int target);

    std::unordered_multimap<size_t, int> accessors_;  ///< by the hash of their bytes
    std::map<std::pair<bool, bool>, int> samplers_;
};

}  // namespace leafcast::gltf
