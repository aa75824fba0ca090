#include "map_light.h"

#include "leafcast/base/bytes.h"
#include "leafcast/core/limits.h"
#include "leafcast/runtime/draw/lightmap.h"

namespace leafcast::godot {

float normal_style() {
    return style_value("m", 0);
}

StyleValues with_brightness(StyleValues values, std::span<const float> brightness) {
    constexpr float kBrightest = 64;
    for (size_t style = 0; style < std::min<size_t>(brightness.size(), kLightStyles); ++style) {
        const float held = brightness[style] > 0 ? std::min(brightness[style], kBrightest) : 0;
        values[style] = static_cast<uint16_t>(std::lround(held * normal_style()));
    }
    return values;
}

MapLight::MapLight(const Frame& frame, bool by_shader)
    : frame_(frame),
      by_shader_(by_shader),
      layout_(*frame.level, limits::kPictureSide),
      style_image_(make("Image")) {
    for (uint32_t style = 0; style < kLightStyles; ++style)
        brightness_[style] = static_cast<float>((*frame.styles)[style]) / normal_style();
    store_styles();
    style_texture_ = texture_of(style_image_);
    for (uint32_t i = 0; i < frame.level->surface_count(); ++i) {
        if (frame.level->surfaces[i].lit) bake(i);
    }
    for (const Image& atlas : atlases_) layers_.push_back(texture_of(image_of({&atlas, 1}, false)));
    if (by_shader) atlases_.clear();
}

void MapLight::store_styles() const {
    constexpr int kFloats = 8;  // Image.FORMAT_RF
    const auto bytes = std::bit_cast<std::array<uint8_t, sizeof(brightness_)>>(brightness_);
    style_image_.call("set_data", kLightStyles, 1, false, kFloats,
                      Buffer(bytes.begin(), bytes.end()));
}

void MapLight::bake(uint32_t surface) {
    const Level& level = *frame_.level;
    const Surface& record = level.surfaces[surface];
    const glm::uvec2 corner = layout_.corner_of(surface);
    const size_t layers = by_shader_ ? leafcast::styles_of(level, record).size() : 1;
    if (atlases_.size() < layers)
        atlases_.resize(layers, Image(static_cast<uint32_t>(layout_.size().x),
                                      static_cast<uint32_t>(layout_.size().y)));
    if (!by_shader_) {
        const StyleValues values = with_brightness(*frame_.styles, brightness_);
        Frame styled = frame_;
        styled.styles = &values;
        std::vector<Rgba> luxels(size_t{record.light_width} * record.light_height);
        compose_light(styled, surface, 0, luxels);
        for (uint32_t row = 0; row < record.light_height; ++row)
            std::copy_n(&luxels[size_t{row} * record.light_width], record.light_width,
                        &atlases_[0].at(corner.x, corner.y + row));
        return;
    }
    const uint32_t width = record.light_width;
    for (size_t layer = 0; layer < layers; ++layer) {
        for (uint32_t row = 0; row < record.light_height; ++row) {
            Rgba* out = &atlases_[layer].at(corner.x, corner.y + row);
            for (uint32_t i = 0; i < width; ++i) {
                const glm::vec<3, uint8_t> color = raw_luxel(level, record, layer, row * width + i);
                out[i] = {color.r, color.g, color.b, 255};
            }
        }
    }
}

void MapLight::set(uint32_t style, float brightness) {
    const float held = brightness > 0 ? brightness : 0;
    if (std::exchange(brightness_[style], held) == held) return;
    store_styles();
    style_texture_.call("set_image", style_image_);
    if (by_shader_ || atlases_.empty()) return;
    const Level& level = *frame_.level;
    for (uint32_t i = 0; i < level.surface_count(); ++i) {
        if (level.surfaces[i].lit &&
            std::ranges::count(leafcast::styles_of(level, level.surfaces[i]), style) > 0)
            bake(i);
    }
    layers_[0].call("set_image", image_of(atlases_, false));
}

void MapLight::add_places(uint32_t surface, std::span<const vec3> points,
                          std::vector<vec2>& places) const {
    const Surface& record = frame_.level->surfaces[surface];
    if (!record.lit) return places.resize(places.size() + points.size(), vec2(0));
    const Projection luxels = frame_.level->light_projection(record);
    for (const vec3 point : points)
        places.push_back(layout_.place(surface, luxels.at(point)) / vec2(layout_.size()));
}

vec4 MapLight::styles_of(uint32_t surface) const {
    const Surface& record = frame_.level->surfaces[surface];
    vec4 numbers(0);
    int layer = 0;
    // A style past those that can be set is stored as style 0. The quarter keeps the byte from
    // being rounded down.
    for (const uint8_t style : record.lit ? leafcast::styles_of(*frame_.level, record) : Bytes())
        numbers[layer++] = style < kLightStyles ? (static_cast<float>(style) + 0.25F) / 255 : 0;
    return numbers;
}

void MapLight::add_to(Materials::Extras& extras) const {
    constexpr std::array kNames{"lm_layer0", "lm_layer1", "lm_layer2", "lm_layer3"};
    extras.with("style_unit", by_shader_ ? normal_style() / 256 : 1);
    for (size_t i = 0; i < layers_.size(); ++i)
        extras.values.emplace_back(kNames.at(i), layers_[i]);
    if (by_shader_) extras.values.emplace_back("lightstyle_tex", style_texture_);
}

}  // namespace leafcast::godot
