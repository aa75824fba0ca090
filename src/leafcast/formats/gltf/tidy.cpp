#include "leafcast/formats/gltf/tidy.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "leafcast/base/valid_text.h"
#include "leafcast/core/limits.h"

namespace leafcast::gltf_in {
namespace {

using nlohmann::json;

constexpr size_t kGlbHeaderBytes = 20;  // with that of its first chunk

/// All of a `.gltf`, or the first chunk of a `.glb`.
std::string_view json_of(Bytes file) {
    if (!as_text(file).starts_with("glTF")) return as_text(file);
    ByteReader in(file, "the header");
    in.take(4);
    if (const auto version = in.read<uint32_t>(); version != 2)
        refuse(Code::UnsupportedVersion, "it is glTF {}, and leafcast reads 2.0", version);
    in.take(4);  // the file's length
    const size_t length = in.read<uint32_t>();
    in.take(4);  // the chunk's type
    return as_text(in.take(std::min(length, in.remaining())));
}

/// Both libraries recurse, and would run out of stack.
void check_nesting(std::string_view text) {
    uint32_t depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '\\') ++i;
        if (c == '"') quoted = !quoted;
        if (quoted) continue;
        if (c == '[' || c == '{') check_limit(++depth, limits::kJsonDepth, "levels of JSON");
        if ((c == ']' || c == '}') && depth > 0) --depth;
    }
}

/// Such an extension can be ignored. Ignoring any other may leave the shapes wrong or absent.
bool changes_only_the_look(std::string_view extension) {
    return std::ranges::any_of(
        std::array{"_materials_", "_lights_", "_texture_", "_xmp", "_animation_", "_physics_",
                   "_audio"},
        [&](const char* part) { return extension.find(part) != std::string_view::npos; });
}

void check_requirements(const json& root) {
    for (const json& name : root.value("extensionsRequired", json::array())) {
        if (!is_understood(name.get<std::string>()) &&
            !changes_only_the_look(name.get<std::string>()))
            refuse(Code::UnsupportedVersion, "it needs {:.64}, which leafcast does not read{}",
                   name.get<std::string>(),
                   name == "KHR_draco_mesh_compression" ? ": export it without Draco compression"
                                                        : "");
    }
    const json asset = root.value("asset", json::object());
    const std::string version = asset.value("minVersion", asset.value("version", "2.0"));
    if (asset.contains("minVersion") ? version != "2.0" : !version.starts_with("2."))
        refuse(Code::UnsupportedVersion, "it is glTF {:.16}, and leafcast reads 2.0", version);
}

/// tinygltf knows data of only a few media types, and decodes every `+` and `%`.
std::string tidied_uri(std::string_view uri) {
    if (const size_t at = uri.find(";base64,");
        uri.starts_with("data:") && at != std::string_view::npos)
        return std::string("data:application/octet-stream").append(uri.substr(at));
    std::string escaped;
    for (size_t i = 0; i < uri.size(); ++i) {
        const bool is_stray =
            uri[i] == '%' && (i + 2 >= uri.size() ||
                              uri.substr(i + 1, 2).find_first_not_of("0123456789abcdefABCDEF") !=
                                  std::string_view::npos);
        escaped += uri[i] == '+' ? "%2B" : is_stray ? "%25" : uri.substr(i, 1);
    }
    return escaped;
}

/// Replaces each unused buffer with one byte of data, since its file need not be there.
void tidy_buffers(json& root, std::vector<size_t>& lengths) {
    std::set<int64_t> used;
    for (const json& view : root.value("bufferViews", json::array()))
        used.insert(view.value("buffer", int64_t{-1}));
    if (!root.contains("buffers")) return;
    int64_t number = 0;
    for (json& buffer : root["buffers"]) {
        if (!used.contains(number++) && buffer.contains("uri"))
            buffer = {{"uri", tidied_uri("data:;base64,AA==")}, {"byteLength", 1}};
        if (!buffer.value("uri", "data:").starts_with("data:"))
            lengths.push_back(buffer.value("byteLength", size_t{0}));
    }
}

/// tinygltf forgets the header of a `.glb`'s binary chunk, and would read past the end of a file
/// that has lost its last few bytes.
void check_binary_chunk(const json& root, size_t bytes) {
    for (const json& buffer : root.value("buffers", json::array())) {
        if (buffer.value("uri", "").empty() && buffer.value("byteLength", size_t{0}) > bytes)
            refuse(Code::Truncated, "its binary chunk is cut short");
    }
}

void tidy_values(json& value, std::string_view key) {
    constexpr std::string_view kWholeNumbers =
        "buffer bufferView byteLength byteOffset byteStride camera children componentType count "
        "index indices input "
        "inverseBindMatrices joints material mesh mode node nodes output sampler scene skin source "
        "texCoord wrapS wrapT";
    if (key == "extras") return;
    if (value.is_object()) {
        for (const auto& member : value.items())
            tidy_values(member.value(), key == "attributes" ? "index" : member.key());
    } else if (value.is_array()) {
        for (json& each : value) tidy_values(each, key);
    } else if (key == "uri" && value.is_string()) {
        value = tidied_uri(value.get_ref<std::string&>());
    } else if (value.is_number_float() && is_among(key, kWholeNumbers)) {
        const double number = value;
        if (number != std::round(number) || std::abs(number) > 1e15)
            refuse(Code::BadValue, "it is not sound glTF: {} is {}, and not a whole number", key,
                   number);
        value = static_cast<int64_t>(number);
    }
}

/// The older kind of material has its base colour under other names.
void take_diffuse(json& material) {
    const json older = material.value(
        "/extensions/KHR_materials_pbrSpecularGlossiness"_json_pointer, json::object());
    for (const auto& [from, to] :
         {std::pair("diffuseTexture", "baseColorTexture"), {"diffuseFactor", "baseColorFactor"}}) {
        if (older.contains(from)) material["pbrMetallicRoughness"].emplace(to, older[from]);
    }
}

/// `after` is the rest of a `.glb`.
std::string tidied_json(std::string_view text, Bytes after, std::vector<size_t>& buffer_lengths) {
    constexpr size_t kChunkHeaderBytes = 8;
    check_nesting(text);
    try {
        json root = json::parse(valid_text(text));
        check_requirements(root);
        root.erase("extensions");  // lamps and the like, which are not shown
        tidy_values(root, "");
        tidy_buffers(root, buffer_lengths);
        if (after.size() >= kChunkHeaderBytes)
            check_binary_chunk(root, after.size() - kChunkHeaderBytes);
        if (root.contains("materials")) std::ranges::for_each(root["materials"], take_diffuse);
        return root.dump();
    } catch (const json::exception& error) {
        const std::string_view words = error.what();
        refuse(Code::BadValue, "it is not sound glTF: {:.300}", words.substr(words.find(' ') + 1));
    }
}

}  // namespace

bool is_understood(std::string_view extension) {
    return is_among(extension, "KHR_materials_unlit KHR_mesh_quantization KHR_texture_transform");
}

Tidied tidied(Bytes file) {
    std::vector<size_t> lengths;
    const std::string_view before = json_of(file);
    const bool is_binary = before.size() != file.size();
    const Bytes rest = is_binary ? file.subspan(kGlbHeaderBytes + before.size()) : Bytes();
    std::string text = tidied_json(before, rest, lengths);
    if (!is_binary) return {{text.begin(), text.end()}, lengths};
    text.resize((text.size() + 3) / 4 * 4, ' ');
    Buffer glb(file.begin(), file.begin() + 8);
    append(glb, std::array{static_cast<uint32_t>(kGlbHeaderBytes + text.size() + rest.size()),
                           size_of(text)});
    append(glb, std::array{'J', 'S', 'O', 'N'});
    glb.insert(glb.end(), text.begin(), text.end());
    glb.insert(glb.end(), rest.begin(), rest.end());
    return {std::move(glb), lengths};
}

}  // namespace leafcast::gltf_in
