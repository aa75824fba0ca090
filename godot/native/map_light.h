#pragma once

#include "leafcast/render/atlas_layout.h"
#include "materials.h"

namespace leafcast::godot {

/// What a brightness of 1 is on the scale of StyleValues.
float normal_style();
/// Returns `values` with the first styles, up to kLightStyles, set to `brightness`.
StyleValues with_brightness(StyleValues values, std::span<const float> brightness);

/// A map's lightmaps in Godot. A style's brightness is 1 at its normal letter, `m`.
class MapLight {
public:
    /// With `by_shader`, there is an atlas for each of a face's styles, and a shader adds them up.
    /// Otherwise there is one, which is baked again when a style changes.
    MapLight(const Frame& frame, bool by_shader);

    void set(uint32_t style, float brightness);
    [[nodiscard]] float get(uint32_t style) const { return brightness_[style]; }
    [[nodiscard]] bool is_by_shader() const { return by_shader_; }

    /// The styles' brightness, as 64 by 1 floats.
    [[nodiscard]] const Variant& style_image() const { return style_image_; }
    [[nodiscard]] const Variant& style_texture() const { return style_texture_; }

    /// Appends the points' lightmap coordinates in the atlas, from 0 to 1.
    void add_places(uint32_t surface, std::span<const vec3> points,
                    std::vector<vec2>& places) const;
    /// A vertex's colour, which holds the numbers of its face's styles.
    [[nodiscard]] vec4 styles_of(uint32_t surface) const;
    void add_to(Materials::Extras& extras) const;

private:
    void bake(uint32_t surface);
    void store_styles() const;

    Frame frame_;
    bool by_shader_;
    AtlasLayout layout_;
    std::array<float, kLightStyles> brightness_{};
    std::vector<Image> atlases_;
    std::vector<Variant> layers_;
    Variant style_image_, style_texture_;
};

}  // namespace leafcast::godot
