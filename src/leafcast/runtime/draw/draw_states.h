// How each kind of thing is painted at a frame's moment.
#pragma once

#include "leafcast/runtime/frame.h"
#include "leafcast/runtime/models/actor_light.h"

namespace leafcast {

/// A surface of one of the frame's brushes, whose amount_at() is `amount`.
Batch batch_of(const Frame& frame, uint32_t brush, uint8_t amount, uint32_t surface);

/// Lit like its wall and blended over it, a decal comes out as if it were in the wall's texture.
DrawState decal_draw_state(const DecalPiece& piece, const DrawState& wall);

DrawState skin_draw_state(const Frame& frame, const Actor& actor, const Skin& skin,
                          const ActorLight& light);

DrawState land_draw_state(const Level& level, const LandCoat& coat);

/// `brightness` is a glow's.
DrawState sprite_draw_state(const Frame& frame, const Actor& actor, const Model& sprite,
                            const SpriteImage& image, float brightness, LightSource& source);

/// Quake's coordinates name a texel, and Half-Life's its corner.
inline float to_texel_centre(const Model& model) {
    return model.settings.kind == ModelKind::Morphed ? 0.5F : 0;
}

/// In repeats of a model's texture.
inline vec2 skin_place(const Model& model, const Texture& texture, const MeshCorner& corner) {
    return (vec2(corner.s, corner.t) + to_texel_centre(model)) /
           vec2(texture.width, texture.height);
}

/// Normalises a vector, and leaves a zero vector as it is.
inline vec3 unit_or_zero(vec3 way) {
    return way * inverse_root(std::max(dot(way, way), 1e-12F));
}

/// A chrome skin is a picture of a sphere, turned to face the eye.
struct ChromeAxes {
    vec3 right, up;

    /// For an eye that looks along `toward`.
    static ChromeAxes from(vec3 toward, vec3 eye_left);

    [[nodiscard]] vec2 texel_of(vec3 normal) const {
        return 32.0F * (1.0F + vec2(dot(normal, right), dot(normal, up)));
    }
};

}  // namespace leafcast
