#include "materials.h"

#include "leafcast/base/text.h"
#include "leafcast/render/mips.h"

namespace leafcast::godot {
namespace {

// Image.Format's numbers.
constexpr int kRgb8 = 4;
constexpr int kRgba8 = 5;

constexpr int kRgbaFloats = 11;

/// Copies texels as RGB. For speed, all but the last are written as four bytes, of which the next
/// texel overwrites the fourth.
uint8_t* copy_colors(std::span<const Rgba> texels, uint8_t* out) {
#pragma GCC unroll 8
    for (const Rgba& texel : texels.first(texels.size() - 1))
        std::memcpy(std::exchange(out, out + 3), &texel, sizeof(texel));
    std::memcpy(out, &texels.back(), 3);
    return out + 3;
}

Variant shader_of(std::string_view family, Blend blend) {
    constexpr std::array kBlends{"opaque", "masked", "blended", "blended", "added", "added"};
    return load(
        formatted("shaders/{}_{}.gdshader", family, kBlends.at(static_cast<size_t>(blend))));
}

}  // namespace

void set_parameter(const Variant& material, std::string_view name, const Variant& value) {
    material.call("set_shader_parameter", name, value);
}

void restyle(const Variant& material, std::string_view family, const DrawState& draw_state) {
    const Variant shader = shader_of(family, draw_state.blend);
    const Variant before = material["shader"];
    if (Weak(before) != Weak(shader)) material.set("shader", shader);
    // A new material has the shader's defaults, and a saved one is the smaller for keeping them.
    const auto set_unless = [&](bool is_usual, const char* name, const Variant& value) {
        if (!is_usual || !before.is_nil()) set_parameter(material, name, value);
    };
    const Rgba tint = draw_state.tint;
    set_unless(tint == kWhite && draw_state.amount == 255, "tint",
               vec4(tint.r, tint.g, tint.b, draw_state.amount) / 255.0F);
    set_unless(draw_state.blend != Blend::AlphaAdditive, "adds_by_alpha",
               draw_state.blend == Blend::AlphaAdditive);
    set_unless(draw_state.texture != kNone, "untextured", draw_state.texture == kNone);
    set_unless(!draw_state.cuts(), "alpha_scissor_threshold",
               draw_state.cuts() ? (draw_state.alpha_cut + 0.5) / 255 : -1);
}

Variant image_of(const Fog& fog, Game game) {
    const std::array texels{
        vec4(widened(fog.color) / 255.0F, fog.sky_clear),
        vec4(1 - fog.clear, fog.density, fog.density_squared, game == Game::HalfLife ? 0 : 1)};
    const auto bytes = std::bit_cast<std::array<uint8_t, sizeof(texels)>>(texels);
    Variant image = make("Image");
    image.call("set_data", texels.size(), 1, false, kRgbaFloats,
               std::vector(bytes.begin(), bytes.end()));
    return image;
}

Variant image_of(std::span<const Image> mips, bool has_alpha) {
    size_t texels = 0;
    for (const Image& mip : mips) texels += mip.pixels.size();
    const Variant bytes =
        Variant::of_bytes((has_alpha ? 4 : 3) * texels, [&](std::span<uint8_t> room) {
            uint8_t* out = room.data();
            for (const Image& mip : mips)
                out = has_alpha ? std::ranges::copy(
                                      std::span(reinterpret_cast<const uint8_t*>(mip.pixels.data()),
                                                4 * mip.pixels.size()),
                                      out)
                                      .out
                                : copy_colors(mip.pixels, out);
        });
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
    uint8_t least_alpha = 255;
    for (const Rgba texel : mips[0].pixels) least_alpha &= texel.a;
    return (known->second = texture_of(image_of(mips, least_alpha < 255)))
        .set("resource_name", name_of(index));
}

const Variant& Materials::of(std::string_view family, const DrawState& draw_state,
                             const Extras& extras) {
    const auto [known, fresh] = materials_.try_emplace(
        {std::string(family), draw_state.texture, std::bit_cast<uint32_t>(draw_state.tint),
         draw_state.blend, draw_state.amount, draw_state.alpha_cut, draw_state.lit, extras.key});
    if (!fresh) return known->second;
    const Variant& material = (known->second = make("ShaderMaterial"));
    restyle(material, family, draw_state);
    set_parameter(material, "unit", shared_.unit);
    if (shared_.nearest) set_parameter(material, "nearest", true);
    if (!shared_.fog.is_nil()) set_parameter(material, "fog_texture", shared_.fog);
    for (const auto& [name, value] : extras.values) set_parameter(material, name, value);
    if (draw_state.texture != kNone) give_texture(material, draw_state.texture);
    return material;
}

void Materials::give_texture(const Variant& material, uint32_t index) {
    const TextureTraits& traits = level_.textures[index].traits;
    material.set("resource_name", name_of(index));
    set_parameter(material, "albedo_texture", texture(index));
    if (traits.fullbright) set_parameter(material, "glow_texture", texture(index, true));
    if (traits.clamped) set_parameter(material, "clamped", true);
}

const Variant& Materials::of_sky() {
    if (!sky_.is_nil()) return sky_;
    const Sky& sky = level_.settings->sky;
    (sky_ = make("ShaderMaterial"))
        .set("shader", load(sky.kind == SkyKind::Box ? "shaders/sky_box.gdshader"
                                                     : "shaders/sky_clouds.gdshader"));
    for (uint32_t i = 0; sky.has(sky.first_texture + i); ++i)
        set_parameter(sky_, formatted("side{}", i), texture(sky.first_texture + i));
    set_parameter(sky_, "fog_texture", shared_.fog);
    return sky_.set("resource_name", "sky");
}

}  // namespace leafcast::godot
