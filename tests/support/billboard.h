#pragma once

#include <nlohmann/json.hpp>

#include "leafcast/cook/land/bake.h"
#include "leafcast/export/png.h"
#include "leafcast/formats/gltf/reader.h"
#include "support/game.h"

namespace leafcast::test {

inline constexpr SceneOptions kWithGltf{.read_gltf = read_gltf};
inline constexpr SceneOptions kWithWorlds{
    .sounds = true, .read_gltf = read_gltf, .bake_land = bake_land};

/// An unlit square, 100 units ahead of an eye at the origin and 200 wide, in a `.gltf` and a
/// `.bin`.
struct Billboard {
    static constexpr const char* kPath = "/games/mod/models/props/Board.gltf";

    Billboard() {
        constexpr float kFar = 2.54F;
        primitive() = {{"attributes",
                        {{"POSITION", add("VEC3", {kFar, -kFar, -kFar, kFar, -kFar, kFar, kFar,
                                                   kFar, kFar, kFar, kFar, -kFar})},
                         {"TEXCOORD_0", add("VEC2", {0, 1, 1, 1, 1, 0, 0, 0})}}},
                       {"mode", 6},
                       {"material", 0}};
    }

    nlohmann::json& primitive() { return json["meshes"][0]["primitives"][0]; }
    nlohmann::json& material() { return json["materials"][0]; }

    /// Adds an accessor of floats with its buffer view, and returns the accessor's index.
    size_t add(const std::string& type, const std::vector<float>& numbers) {
        json["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", bin.size()}, {"byteLength", 4 * numbers.size()}});
        const size_t width = type == "SCALAR" ? 1 : static_cast<size_t>(type.back() - '0');
        json["accessors"].push_back({{"bufferView", json["accessors"].size()},
                                     {"componentType", 5126},
                                     {"type", type},
                                     {"count", numbers.size() / width}});
        for (const float number : numbers) append(bin, number);
        return json["accessors"].size() - 1;
    }

    /// Gives the square a texture whose left half is one colour and whose right half is another.
    void paint(Rgba left, Rgba right) {
        Image image(16, 16, left);
        for (size_t i = 0; i < image.pixels.size(); ++i)
            image.pixels[i] = i % 16 < 8 ? left : right;
        game.files["/games/mod/models/Two Halves.PNG"] = encode_png(image, {.alpha = true}).value();
        json["images"][0]["uri"] = "../two%20halves.png";
        json["textures"][0]["source"] = 0;
        material()["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
    }

    /// Adds an animation of the root node, with keys at 0 and 2 seconds. `how` is its
    /// interpolation.
    void animate(const std::string& path, const std::string& how, const std::string& type,
                 const std::vector<float>& values) {
        json["animations"].push_back(
            {{"channels", {{{"sampler", 0}, {"target", {{"node", 0}, {"path", path}}}}}},
             {"samplers",
              {{{"input", add("SCALAR", {0, 2})},
                {"output", add(type, values)},
                {"interpolation", how}}}}});
    }

    Result<Scene> try_scene(const Path& input = kPath) {
        if (!json.contains("buffers"))
            json["buffers"][0] = {{"uri", "board.bin"}, {"byteLength", bin.size()}};
        game.files[kPath] = bytes_of("\xef\xbb\xbf" + json.dump(1));
        game.files["/games/mod/models/props/board.bin"] = bin;
        return game.try_scene(input, options);
    }
    Scene scene() { return try_scene().value(); }

    nlohmann::json json =
        nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"children": [1]}, {"mesh": 0}], "materials": [{"extensions": {"KHR_materials_unlit": {}}}]})");
    Buffer bin;
    SceneOptions options = kWithGltf;
    MemoryGame game;
};

}  // namespace leafcast::test
