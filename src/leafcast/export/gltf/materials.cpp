#include "leafcast/export/gltf/materials.h"

#include "leafcast/render/mips.h"

namespace leafcast::gltf {
namespace {

uint8_t brightest(Rgba color) {
    return std::max({color.r, color.g, color.b});
}

Rgba scaled(Rgba color, float gain) {
    const vec3 bytes = min(widened(color) * gain + 0.5F, 255.0F);
    return {static_cast<uint8_t>(bytes.r), static_cast<uint8_t>(bytes.g),
            static_cast<uint8_t>(bytes.b), color.a};
}

/// glTF cannot add. The nearest that it has covers as little as will give the same over black.
Rgba as_covering(Rgba added) {
    Rgba full = scaled(added, 255 / std::max<float>(brightest(added), 1));
    full.a = static_cast<uint8_t>(brightest(added) * added.a / 255);
    return full;
}

}  // namespace

Image Materials::image_of(uint32_t texture) const {
    Image image = decode_texture(*frame_.level, texture, Layer::Lit, *frame_.look);
    if (!frame_.level->textures[texture].traits.fullbright) return image;
    const Image glow = decode_texture(*frame_.level, texture, Layer::Glow, *frame_.look);
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        if (brightest(glow.pixels[i]) > brightest(image.pixels[i]))
            image.pixels[i] = glow.pixels[i];
    }
    return image;
}

int Materials::texture_of(uint32_t texture, Treatment treatment, float gain) {
    const auto [known, fresh] = textures_.try_emplace({texture, treatment, gain});
    if (!fresh) return known->second;
    const bool glows = treatment >= Treatment::GlowMask;
    const Image glow =
        glows ? decode_texture(*frame_.level, texture, Layer::Glow, *frame_.look) : Image();
    Image image = treatment == Treatment::Emission ? glow : image_of(texture);
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        Rgba& texel = image.pixels[i] = scaled(image.pixels[i], gain);
        if (treatment == Treatment::Added) texel.a = 255;
        if (treatment == Treatment::Added || treatment == Treatment::AddedByAlpha)
            texel = as_covering(texel);
        if (treatment == Treatment::GlowMask && brightest(glow.pixels[i]) == 0) texel.a = 0;
    }
    const bool has_alpha = treatment != Treatment::Opaque && treatment != Treatment::Emission;
    return known->second =
               document_.texture(scene_.textures[texture].name + (glows ? "_glow" : ""), image,
                                 has_alpha, {.clamped = scene_.textures[texture].traits.clamped});
}

tinygltf::Material Materials::blank(std::string_view name, bool unlit) {
    constexpr const char* kUnlit = "KHR_materials_unlit";
    tinygltf::Material material;
    material.name = valid_text(name);
    material.pbrMetallicRoughness.metallicFactor = 0;
    if (unlit) {
        material.extensions[kUnlit] = tinygltf::Value(tinygltf::Value::Object());
        document_.model.extensionsUsed = {kUnlit};
    }
    return material;
}

int Materials::of(const DrawState& draw_state, const Finish& finish) {
    const auto [known, fresh] =
        materials_.try_emplace({draw_state.texture, std::bit_cast<uint32_t>(draw_state.tint),
                                draw_state.blend, draw_state.amount, draw_state.alpha_cut, finish});
    if (!fresh) return known->second;
    const bool textured = draw_state.texture != kNone;
    const std::string name = textured ? scene_.textures[draw_state.texture].name : "colour";
    tinygltf::Material material = blank(name + (finish.only_glow ? "_glow" : ""), finish.unlit);
    material.doubleSided = finish.two_sided;
    const vec3 tint = min(linear(widened(draw_state.tint) / 255.0F), 1.0F);
    material.pbrMetallicRoughness.baseColorFactor = {tint.r, tint.g, tint.b,
                                                     draw_state.amount / 255.0};

    Treatment treatment = Treatment::Opaque;
    if (is_translucent(draw_state.blend)) {
        material.alphaMode = "BLEND";
        treatment = draw_state.blend == Blend::Additive        ? Treatment::Added
                    : draw_state.blend == Blend::AlphaAdditive ? Treatment::AddedByAlpha
                                                               : Treatment::WithAlpha;
    } else if (draw_state.blend == Blend::Masked || finish.only_glow) {
        material.alphaMode = "MASK";
        if (!finish.only_glow) material.alphaCutoff = (draw_state.alpha_cut + 0.5) / 255;
        treatment = finish.only_glow ? Treatment::GlowMask : Treatment::WithAlpha;
    }
    if (textured)
        material.pbrMetallicRoughness.baseColorTexture.index =
            texture_of(draw_state.texture, treatment, finish.gain);
    if (textured && !finish.unlit && scene_.textures[draw_state.texture].traits.fullbright) {
        material.emissiveTexture.index = texture_of(draw_state.texture, Treatment::Emission, 1);
        material.emissiveFactor = {1, 1, 1};
    }
    if (finish.lightmap >= 0) {
        // In this slot importers keep the picture and the UV set, and at no strength it darkens
        // nothing.
        material.occlusionTexture.index = finish.lightmap;
        material.occlusionTexture.texCoord = 1;
        material.occlusionTexture.strength = 0;
        material.extras = tinygltf::Value(
            tinygltf::Value::Object{{"lightmap_gain", tinygltf::Value(double{frame_.look->gain})}});
    }
    return known->second = Document::add(document_.model.materials, std::move(material));
}

int Materials::of_backdrop(std::string_view name, const Image& image) {
    tinygltf::Material material = blank(name, true);
    material.pbrMetallicRoughness.baseColorTexture.index =
        document_.texture(name, image, false, {.clamped = true, .mipped = false});
    return Document::add(document_.model.materials, std::move(material));
}

}  // namespace leafcast::gltf
