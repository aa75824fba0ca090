#include "materials.h"

#include "leafcast/render/mips.h"

namespace leafcast::godot {
namespace {

// Image.Format's numbers.
constexpr int kRgb8 = 4;
constexpr int kRgba8 = 5;

void set_parameter(const Variant& material, const std::string& name, const Variant& value) {
    material.call("set_shader_parameter", name, value);
}

Variant shader_of(std::string_view family, Blend blend) {
    constexpr std::array kBlends{"opaque", "masked", "blended", "blended", "added", "added"};
    return load(
        formatted("shaders/{}_{}.gdshader", family, kBlends.at(static_cast<size_t>(blend))));
}

}  // namespace

Variant image_of(std::span<const Image> mips, bool has_alpha) {
    const size_t channels = has_alpha ? 4 : 3;
    size_t texels = 0;
    for (const Image& mip : mips) texels += mip.pixels.size();
    Buffer bytes(channels * texels + 1);  // each texel is written whole, and then partly over
    uint8_t* out = bytes.data();
    for (const Image& mip : mips) {
        for (const Rgba& texel : mip.pixels)
            std::memcpy(std::exchange(out, out + channels), &texel, sizeof(texel));
    }
    bytes.pop_back();
    Variant image = make("Image");
    image.call("set_data", mips[0].width, mips[0].height, mips.size() > 1,
               has_alpha ? kRgba8 : kRgb8, bytes);
    return image;
}

Variant texture_of(const Variant& image) {
    Variant texture = make("ImageTexture");
    texture.call("set_image", image);
    return texture;
}

const Variant& Materials::texture(uint32_t index, bool glow) {
    const auto [known, fresh] = textures_.try_emplace({index, glow});
    if (!fresh) return known->second;
    const std::vector<Image> mips =
        mips_of(*frame_.level, index, glow ? Layer::Glow : Layer::Lit, *frame_.look);
    const bool has_alpha =
        std::ranges::any_of(mips[0].pixels, [](Rgba texel) { return texel.a < 255; });
    return (known->second = texture_of(image_of(mips, has_alpha)))
        .set("resource_name", name_of(index));
}

void Materials::add_fog(const Variant& material) const {
    const Fog& fog = scene_.rules.fog;
    if (!fog.present()) return;
    set_parameter(material, "fog_color", vec3(fog.color.r, fog.color.g, fog.color.b) / 255.0F);
    set_parameter(material, "fog_density", std::sqrt(fog.density_squared));
    set_parameter(material, "sky_fog", 1 - fog.sky_clear);
}

const Variant& Materials::of(std::string_view family, const DrawState& draw_state,
                             const Extras& extras) {
    const auto [known, fresh] = materials_.try_emplace(
        {std::string(family), draw_state.texture, std::bit_cast<uint32_t>(draw_state.tint),
         draw_state.blend, draw_state.amount, draw_state.alpha_cut, draw_state.lit, extras.key});
    if (!fresh) return known->second;
    const Variant& material =
        (known->second = make("ShaderMaterial")).set("shader", shader_of(family, draw_state.blend));
    set_parameter(
        material, "tint",
        vec4(draw_state.tint.r, draw_state.tint.g, draw_state.tint.b, draw_state.amount) / 255.0F);
    set_parameter(material, "unit", unit_);
    if (draw_state.blend == Blend::AlphaAdditive) set_parameter(material, "adds_by_alpha", true);
    if (draw_state.cuts())
        set_parameter(material, "alpha_scissor_threshold", (draw_state.alpha_cut + 0.5) / 255);
    for (const auto& [name, value] : extras.values) set_parameter(material, name, value);
    add_fog(material);
    if (draw_state.texture == kNone) return material;
    const TextureTraits& traits = scene_.textures[draw_state.texture].traits;
    material.set("resource_name", name_of(draw_state.texture));
    set_parameter(material, "albedo_texture", texture(draw_state.texture));
    if (traits.fullbright)
        set_parameter(material, "glow_texture", texture(draw_state.texture, true));
    if (traits.clamped) set_parameter(material, "clamped", true);
    return material;
}

const Variant& Materials::of_sky() {
    if (!sky_.is_nil()) return sky_;
    const Sky& sky = scene_.sky;
    (sky_ = make("ShaderMaterial"))
        .set("shader", load(sky.kind == SkyKind::Box ? "shaders/sky_box.gdshader"
                                                     : "shaders/sky_clouds.gdshader"));
    for (uint32_t i = 0; sky.has(sky.first_texture + i); ++i)
        set_parameter(sky_, formatted("side{}", i), texture(sky.first_texture + i));
    add_fog(sky_);
    return sky_.set("resource_name", "sky");
}

}  // namespace leafcast::godot
