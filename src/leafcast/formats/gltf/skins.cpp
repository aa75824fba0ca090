#include "leafcast/formats/gltf/skins.h"

#include "leafcast/core/limits.h"
#include "leafcast/formats/picture.h"

namespace leafcast::gltf_in {
namespace {

void take_uv_transform(const tinygltf::TextureInfo& info, Coat& coat) {
    coat.uv_set = info.texCoord;
    const auto found = info.extensions.find("KHR_texture_transform");
    if (found == info.extensions.end() || !found->second.IsObject()) return;
    const auto number = [](const tinygltf::Value& value, float otherwise) {
        return value.IsNumber() ? checked(value.GetNumberAsDouble()) : otherwise;
    };
    const auto pair = [&](const char* key, float otherwise) {
        const tinygltf::Value& value = found->second.Get(key);
        return value.ArrayLen() == 2
                   ? vec2(number(value.Get(0), otherwise), number(value.Get(1), otherwise))
                   : vec2(otherwise);
    };
    const float angle = number(found->second.Get("rotation"), 0);
    const vec2 scale = pair("scale", 1);
    coat.uv_transform = {scale.x * vec2(std::cos(angle), -std::sin(angle)),
                         scale.y * vec2(std::sin(angle), std::cos(angle)), pair("offset", 0)};
    coat.uv_set =
        static_cast<int>(number(found->second.Get("texCoord"), static_cast<float>(info.texCoord)));
}

float least_alpha_of(const tinygltf::Material& material) {
    const float factor = vector_of(material.pbrMetallicRoughness.baseColorFactor, 4, vec4(1)).a;
    return material.alphaMode == "MASK" ? checked(material.alphaCutoff) / std::max(factor, 1e-3F)
                                        : 0;
}

void name_unsupported(const tinygltf::Material& material, std::set<std::string>& names) {
    if (material.normalTexture.index >= 0) names.insert("normal maps");
    if (material.occlusionTexture.index >= 0) names.insert("occlusion maps");
    if (material.pbrMetallicRoughness.metallicRoughnessTexture.index >= 0)
        names.insert("metal and roughness maps");
    if (vector_of(material.emissiveFactor, 3, vec4(0)) != vec4(0)) names.insert("emission");
}

constexpr uint64_t kMostTexels = limits::kTexels / 4;

uint32_t longest_side_for(const GltfFile& file) {
    constexpr uint32_t kLeastSide = 64;
    std::map<std::tuple<int, std::string, double>, glm::uvec2> sizes;
    for (const tinygltf::Material& material : file.model.materials) {
        const int texture = material.pbrMetallicRoughness.baseColorTexture.index;
        // A material that nothing wears may name anything.
        std::ignore = attempt([&] {
            const int image = GltfFile::at(file.model.textures, texture, "texture").source;
            sizes[{texture, material.alphaMode, material.alphaCutoff}] =
                picture_size(file.image_bytes(image)).value_or(glm::uvec2(0));
        });
    }
    for (uint32_t side = limits::kTextureSide;; side /= 2) {
        uint64_t texels = 0;
        for (const auto& [key, size] : sizes) {
            const glm::uvec2 shrunk =
                (size + shrinking_step(size, side) - 1U) / shrinking_step(size, side);
            texels += uint64_t{shrunk.x} * shrunk.y;
        }
        if (texels <= kMostTexels || side == kLeastSide) return side;
    }
}

}  // namespace

Coats::Coats(GltfFile& file, ModelFile& model, Warnings& warnings)
    : file_(file), model_(model), warnings_(warnings), longest_side_(longest_side_for(file)) {}

ModelImage Coats::decoded(int texture) {
    constexpr uint32_t kPlainSide = 8;
    ModelImage image{"white",
                     kPlainSide,
                     kPlainSide,
                     {},
                     {},
                     Transparency::None,
                     Image(kPlainSide, kPlainSide, kWhite)};
    if (texture < 0) return image;
    const tinygltf::Model& gltf = file_.model;
    const tinygltf::Texture& record = GltfFile::at(gltf.textures, texture, "texture");
    if (record.source < 0) return image;  // only an extension gives its pixels
    const tinygltf::Image& source = GltfFile::at(gltf.images, record.source, "image");
    const std::string name = !source.name.empty()  ? source.name
                             : !source.uri.empty() ? source.uri
                                                   : formatted("image{}", record.source);
    const Bytes bytes = file_.image_bytes(record.source);
    const glm::uvec2 size = min(picture_size(bytes).value_or(glm::uvec2(0)), limits::kPictureSide);
    check_limit(pixels_decoded_ += uint64_t{size.x} * size.y, limits::kGltfPixels,
                "pixels of images");
    Result<Image> pixels = read_picture_within(bytes, longest_side_);
    if (!pixels) {
        warnings_.push_back(
            diagnose(Code::MissingTexture, "{:.100} shows a checkerboard: {}", name,
                     bytes.empty() ? file_.why_no_image(record.source) : pixels.error().message));
        return {name, 0, 0, {}, {}};
    }
    // One image may be cut out at several levels, which the sum above does not foresee.
    check_limit(texels_ += pixels->pixels.size(), 2 * kMostTexels, "texels");
    image = {name, pixels->width, pixels->height, {}, {}, Transparency::None, std::move(*pixels)};
    if (record.sampler < 0) return image;
    const tinygltf::Sampler& sampler = GltfFile::at(gltf.samplers, record.sampler, "sampler");
    image.clamped =
        sampler.wrapS == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE && sampler.wrapT == sampler.wrapS;
    if (sampler.wrapS != sampler.wrapT)
        file_.unsupported.insert("textures that repeat one way only");
    if (sampler.wrapS == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT)
        file_.unsupported.insert("mirrored textures");
    return image;
}

uint32_t Coats::image_of(int texture, const tinygltf::Material& material, float alpha) {
    const bool is_masked = material.alphaMode == "MASK";
    // What a texel's own alpha must reach to be seen.
    const double cut = is_masked ? least_alpha_of(material) / std::max(alpha, 1e-3F) : 0;
    const auto [known, is_new] =
        images_.try_emplace({texture, material.alphaMode, cut}, size_of(model_.images));
    if (!is_new) return known->second;
    ModelImage& image = model_.images.emplace_back(decoded(texture));
    if (is_masked) image.transparency = Transparency::LastIndex;
    if (material.alphaMode == "BLEND") return known->second;
    for (Rgba& texel : image.true_color.pixels) texel.a = texel.a >= 255 * cut ? 255 : 0;
    return known->second;
}

const Coat& Coats::of(int material, float alpha) {
    if (material < 0 ||
        GltfFile::at(file_.model.materials, material, "material").alphaMode != "MASK")
        alpha = 1;
    const auto [known, is_new] = coats_.try_emplace({std::max(material, -1), alpha});
    Coat& coat = known->second;
    if (!is_new) return coat;
    const tinygltf::Material record =
        material < 0 ? tinygltf::Material()
                     : GltfFile::at(file_.model.materials, material, "material");
    name_unsupported(record, file_.unsupported);
    const tinygltf::TextureInfo& base = record.pbrMetallicRoughness.baseColorTexture;
    coat.skin_slot = size_of(model_.tables.skins);
    coat.color = vector_of(record.pbrMetallicRoughness.baseColorFactor, 4, vec4(1));
    coat.two_sided = record.doubleSided;
    coat.least_alpha = least_alpha_of(record);
    coat.is_lit = !record.extensions.contains("KHR_materials_unlit");
    const bool is_cel = file_.extra_number(record.extras, "cel").value_or(0) != 0;
    coat.outline = std::max(file_.extra_number(record.extras, "outline").value_or(0), 0.0F);
    coat.is_solid = file_.extra_number(record.extras, "solid").value_or(1) != 0;
    take_uv_transform(base, coat);
    model_.tables.skins.push_back(
        {.material = size_of(model_.materials), .fullbright = !coat.is_lit});
    model_.materials.push_back({.images{image_of(base.index, record, alpha), 1},
                                .is_translucent = record.alphaMode == "BLEND",
                                .is_cel = is_cel});
    return coat;
}

uint32_t Coats::outline_slot() {
    if (outline_slot_) return *outline_slot_;
    outline_slot_ = size_of(model_.tables.skins);
    model_.tables.skins.push_back(Skin::of_an_outline(size_of(model_.materials)));
    model_.materials.push_back({.images{image_of(-1, {}, 1), 1}});
    return *outline_slot_;
}

}  // namespace leafcast::gltf_in
