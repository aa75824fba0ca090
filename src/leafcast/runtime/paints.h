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

/// `brightness` is a glow's.
Paint sprite_paint(const Frame& frame, const Actor& actor, const Figure& sprite,
                   const SpriteImage& image, float brightness, LightSource& source);

/// In repeats of a model's texture.
vec2 skin_place(const Figure& figure, const Texture& texture, const MeshCorner& corner);

/// A chrome skin is a picture of a ball, turned to face an eye that looks along `toward`.
vec2 chrome_place(const Texture& texture, vec3 toward, vec3 eye_left, vec3 normal);

}  // namespace leafcast
