// How each kind of thing is painted at a frame's moment.
#pragma once

#include "leafcast/runtime/actor_light.h"
#include "leafcast/runtime/frame.h"

namespace leafcast {

/// A surface of one of the frame's brushes, whose amount_at() is `amount`.
Batch batch_of(const Frame& frame, uint32_t brush, uint8_t amount, uint32_t surface);

/// Lit like its wall and blended over it, a decal comes out as if it were in the wall's texture.
Paint decal_paint(const DecalPiece& piece, const Paint& wall);

Paint skin_paint(const Frame& frame, const Actor& actor, const Skin& skin, const ActorLight& light);

Paint land_paint(const Level& level, const LandCoat& coat);

/// `brightness` is a glow's.
Paint sprite_paint(const Frame& frame, const Actor& actor, const Figure& sprite,
                   const SpriteImage& image, float brightness, LightSource& source);

/// Quake's coordinates name a texel, and Half-Life's its corner.
inline float to_texel_centre(const Figure& figure) {
    return figure.settings.kind == FigureKind::Morphed ? 0.5F : 0;
}

/// In repeats of a model's texture.
inline vec2 skin_place(const Figure& figure, const Texture& texture, const MeshCorner& corner) {
    return (vec2(corner.s, corner.t) + to_texel_centre(figure)) /
           vec2(texture.width, texture.height);
}

/// A chrome skin is a picture of a ball, turned to face the eye.
struct ChromeAxes {
    vec3 right, up;

    /// For an eye that looks along `toward`.
    static ChromeAxes from(vec3 toward, vec3 eye_left);

    [[nodiscard]] vec2 texel_of(vec3 normal) const {
        return 32.0F * (1.0F + vec2(dot(normal, right), dot(normal, up)));
    }
};

}  // namespace leafcast
