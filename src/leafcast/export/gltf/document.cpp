#include "leafcast/export/gltf/document.h"

#include <glm/gtc/color_space.hpp>
#include <sstream>

#include "leafcast/core/limits.h"
#include "leafcast/export/png.h"

namespace leafcast::gltf {
namespace {

template <class Part>
constexpr int kComponentType = std::is_same_v<Part, float> ? TINYGLTF_COMPONENT_TYPE_FLOAT
                               : sizeof(Part) == 4         ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT
                               : sizeof(Part) == 2         ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT
                                                           : TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;

int target_of(Use use) {
    if (use == Use::Indices) return TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER;
    return use < Use::Indices ? TINYGLTF_TARGET_ARRAY_BUFFER : 0;
}

}  // namespace

vec4 rotation_of(const Transform& placement) {
    const glm::quat turn =
        normalize(quat_cast(glm::mat3(placement.forward, placement.left, placement.up)));
    return {direction_of({turn.x, turn.y, turn.z}), turn.w};
}

vec3 linear(vec3 encoded) {
    return convertSRGBToLinear(encoded);
}

Document::Document() {
    model.asset.version = "2.0";
    model.asset.generator = "leafcast";
    model.defaultScene = add(model.scenes, {});
    model.buffers.emplace_back();
}

int Document::view_of(Bytes bytes, int target) {
    Buffer& data = model.buffers[0].data;
    check_limit(data.size() + bytes.size(), limits::kGltfBytes, "bytes in a glTF file");
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = bytes.size();
    view.target = target;
    data.insert(data.end(), bytes.begin(), bytes.end());
    data.resize((data.size() + 3) / 4 * 4);
    return add(model.bufferViews, std::move(view));
}

template <class Part>
int Document::accessor_of(std::span<const Part> parts, size_t width, Use use) {
    tinygltf::Accessor accessor;
    accessor.componentType = kComponentType<Part>;
    accessor.type = width == 1    ? TINYGLTF_TYPE_SCALAR
                    : width == 16 ? TINYGLTF_TYPE_MAT4
                                  : static_cast<int>(width);
    accessor.count = parts.size() / width;
    accessor.normalized = use == Use::Colors;
    const bool bounded = use == Use::Positions || use == Use::Times;
    accessor.minValues.assign(parts.begin(),
                              parts.begin() + static_cast<ptrdiff_t>(bounded ? width : 0));
    accessor.maxValues = accessor.minValues;
    for (size_t i = 0; std::is_same_v<Part, float> && i < parts.size(); ++i) {
        if (!std::isfinite(parts[i]))
            refuse(Code::BadValue, "a number in it grows past all bounds");
        if (!bounded) continue;
        accessor.minValues[i % width] = std::min<double>(accessor.minValues[i % width], parts[i]);
        accessor.maxValues[i % width] = std::max<double>(accessor.maxValues[i % width], parts[i]);
    }

    const Bytes bytes(reinterpret_cast<const uint8_t*>(parts.data()), parts.size_bytes());
    // The rest of the key tells apart equal bytes that mean different things.
    const size_t key = std::hash<std::string_view>()(as_text(bytes)) << 12U | width << 6U |
                       sizeof(Part) << 3U | static_cast<size_t>(use);
    for (auto [known, end] = accessors_.equal_range(key); known != end; ++known) {
        const tinygltf::BufferView& view = model.bufferViews[static_cast<size_t>(
            model.accessors[static_cast<size_t>(known->second)].bufferView)];
        if (as_text(Bytes(model.buffers[0].data).subspan(view.byteOffset, view.byteLength)) ==
            as_text(bytes))
            return known->second;
    }
    accessor.bufferView = view_of(bytes, target_of(use));
    return accessors_.emplace(key, add(model.accessors, std::move(accessor)))->second;
}

template int Document::accessor_of(std::span<const float>, size_t, Use);
template int Document::accessor_of(std::span<const uint32_t>, size_t, Use);
template int Document::accessor_of(std::span<const uint16_t>, size_t, Use);
template int Document::accessor_of(std::span<const uint8_t>, size_t, Use);

int Document::texture(std::string_view name, const Image& image, bool has_alpha,
                      Sampling sampling) {
    const auto [known, fresh] = samplers_.try_emplace({sampling.clamped, sampling.mipped});
    if (fresh) {
        tinygltf::Sampler sampler;
        sampler.magFilter = TINYGLTF_TEXTURE_FILTER_LINEAR;
        sampler.minFilter = sampling.mipped ? TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR
                                            : TINYGLTF_TEXTURE_FILTER_LINEAR;
        sampler.wrapS = sampler.wrapT =
            sampling.clamped ? TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE : TINYGLTF_TEXTURE_WRAP_REPEAT;
        known->second = add(model.samplers, std::move(sampler));
    }
    tinygltf::Image png;
    png.name = valid_text(name);
    png.mimeType = "image/png";
    png.bufferView = view_of(
        require(encode_png(image, {.alpha = has_alpha, .small = true, .may_be_indexed = true})), 0);
    tinygltf::Texture texture;
    texture.name = png.name;
    texture.sampler = known->second;
    texture.source = add(model.images, std::move(png));
    return add(model.textures, std::move(texture));
}

int Document::add_node(std::string_view name, std::optional<int> parent,
                       const Transform& placement) {
    check_limit(model.nodes.size() + 1, limits::kGltfNodes, "nodes in a glTF file");
    tinygltf::Node fresh;
    fresh.name = name.empty() ? "node" : valid_text(name);
    if (const vec3 place = position_of(placement.origin); place != vec3(0))
        fresh.translation = {place.x, place.y, place.z};
    if (const vec4 turn = rotation_of(placement); vec3(turn) != vec3(0))
        fresh.rotation = {turn.x, turn.y, turn.z, turn.w};
    const int index = add(model.nodes, std::move(fresh));
    (parent ? node(*parent).children : model.scenes[0].nodes).push_back(index);
    return index;
}

Buffer Document::glb() {
    if (model.buffers[0].data.empty()) model.buffers.clear();
    std::ostringstream stream;
    tinygltf::TinyGLTF writer;
    writer.SetImageWriter(nullptr, nullptr);  // they are PNGs already
    if (!writer.WriteGltfSceneToStream(&model, stream, false, true))
        refuse(Code::CannotWrite, "the glTF could not be put together");
    return {stream.view().begin(), stream.view().end()};
}

}  // namespace leafcast::gltf
