// A reader of .glb files, written from glTF's specification with none of the library's code.
#pragma once

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include "leafcast/export/gltf/gltf.h"
#include "leafcast/formats/picture.h"

namespace leafcast::test {

class Glb {
public:
    using Json = nlohmann::json;

    explicit Glb(const Scene& scene, const GltfOptions& options = {})
        : bytes_(export_glb(scene, options).value()) {
        ByteReader in(Bytes(bytes_).subspan(12), "a .glb");
        const auto chunk = [&] {
            return in.remaining() == 0 ? Bytes() : in.take(in.read<std::array<uint32_t, 2>>()[0]);
        };
        json = Json::parse(as_text(chunk()));
        data_ = chunk();
    }

    [[nodiscard]] const Json& named(const char* table, const std::string& name) const {
        for (const Json& record : json.at(table)) {
            if (record.value("name", "") == name) return record;
        }
        throw std::invalid_argument(name);
    }
    [[nodiscard]] const Json& at(const char* table, const Json& index) const {
        return json.at(table).at(index.get<size_t>());
    }
    [[nodiscard]] const Json& primitives_of(const std::string& node) const {
        return at("meshes", named("nodes", node).at("mesh")).at("primitives");
    }

    [[nodiscard]] std::vector<float> numbers(const Json& index) const {
        const Json& accessor = at("accessors", index);
        const int type = accessor["componentType"];
        std::vector<float> values;
        for (ByteReader in(view(accessor["bufferView"]), "an accessor"); in.remaining() > 0;) {
            values.push_back(type == 5126
                                 ? in.read<float>()
                                 : static_cast<float>(type == 5125   ? in.read<uint32_t>()
                                                      : type == 5123 ? in.read<uint16_t>()
                                                                     : in.read<uint8_t>()));
            if (accessor.value("normalized", false)) values.back() /= 65535;
        }
        return values;
    }

    /// An accessor's elements, with 0 for the components that they lack.
    [[nodiscard]] std::vector<vec4> vectors(const Json& index) const {
        const std::vector<float> parts = numbers(index);
        std::vector<vec4> values(at("accessors", index)["count"].get<size_t>(), vec4(0));
        const size_t width = parts.size() / values.size();
        for (size_t i = 0; i < parts.size(); ++i)
            values[i / width][static_cast<int>(i % width)] = parts[i];
        return values;
    }

    [[nodiscard]] Image image(const Json& texture) const {
        return read_picture(
                   view(at("images", at("textures", texture.at("index"))["source"])["bufferView"]))
            .value();
    }

    /// Sets the nodes that an animation moves as they are at one of its keys.
    void play(const Json& animation, size_t key) {
        for (const Json& channel : animation["channels"]) {
            const Json& sampler = animation["samplers"][channel["sampler"].get<size_t>()];
            const std::vector<float> values = numbers(sampler["output"]);
            const size_t keys = numbers(sampler["input"]).size();
            const auto part = std::span(values).subspan(
                std::min(key, keys - 1) * values.size() / keys, values.size() / keys);
            json["nodes"][channel["target"]["node"].get<size_t>()]
                [channel["target"]["path"].get<std::string>()] =
                    std::vector(part.begin(), part.end());
        }
    }

    [[nodiscard]] glm::mat4 to_scene(size_t index) const {
        using Floats = std::vector<float>;
        const Json& node = json["nodes"][index];
        const Floats turn = node.value("rotation", Floats{0, 0, 0, 1});
        const glm::mat4 own =
            translate(glm::mat4(1), glm::make_vec3(node.value("translation", Floats(3)).data())) *
            mat4_cast(glm::quat(turn[3], turn[0], turn[1], turn[2])) *
            scale(glm::mat4(1), glm::make_vec3(node.value("scale", Floats(3, 1)).data()));
        for (size_t parent = 0; parent < index; ++parent) {
            const Json& other = json["nodes"][parent];
            if (other.contains("children") &&
                std::ranges::count(other["children"].get<std::vector<size_t>>(), index) > 0)
                return to_scene(parent) * own;
        }
        return own;
    }

    /// The corners of a node's triangles, skinned or morphed, in the game's units and axes.
    [[nodiscard]] std::vector<vec3> corners_of(const std::string& name) const {
        const Json& node = named("nodes", name);
        std::vector<glm::mat4> bones{to_scene(static_cast<size_t>(&node - &json["nodes"][0]))};
        if (node.contains("skin")) {
            const Json& skin = at("skins", node["skin"]);
            const std::vector<float> matrices = numbers(skin["inverseBindMatrices"]);
            bones.clear();
            for (const size_t joint : skin["joints"])
                bones.push_back(to_scene(joint) * glm::make_mat4(&matrices[16 * bones.size()]));
        }
        std::vector<vec3> corners;
        for (const Json& primitive : primitives_of(name)) {
            std::vector<vec4> points = vectors(primitive["attributes"]["POSITION"]);
            const std::vector<float> weights = node.value("weights", std::vector<float>());
            for (size_t target = 0; target < weights.size(); ++target) {
                const std::vector<vec4> shifts = vectors(primitive["targets"][target]["POSITION"]);
                for (size_t i = 0; i < points.size(); ++i) points[i] += shifts[i] * weights[target];
            }
            const std::vector<vec4> joints = node.contains("skin")
                                                 ? vectors(primitive["attributes"]["JOINTS_0"])
                                                 : std::vector(points.size(), vec4(0));
            for (const float index : numbers(primitive["indices"])) {
                const auto i = static_cast<size_t>(index);
                const vec4 point =
                    bones.at(static_cast<size_t>(joints[i].x)) * vec4(vec3(points[i]), 1);
                corners.push_back(vec3(point.x, -point.z, point.y) / 0.0254F);
            }
        }
        return corners;
    }

    Json json;

private:
    [[nodiscard]] Bytes view(const Json& index) const {
        return data_.subspan(at("bufferViews", index).value("byteOffset", size_t{0}),
                             at("bufferViews", index)["byteLength"]);
    }

    Buffer bytes_;
    Bytes data_;
};

}  // namespace leafcast::test
