#pragma once

#include <optional>

#include "leafcast/level/actor.h"
#include "leafcast/level/level.h"
#include "leafcast/runtime/draw/view.h"

namespace leafcast {

/// None if the sprite plays once and has done so.
const SpriteImage* image_at(const Model& sprite, const Playback& playback, float time);

/// For a playback that cross-fades: the image that it leaves, if any, and how far it has.
struct CrossFade {
    const SpriteImage* from;
    float part;
};

CrossFade cross_fade_at(const Model& sprite, const Playback& playback, float time);

/// The directions in the world of a sprite's right and up.
struct SpriteAxes {
    vec3 right, up;
};

/// Of one that faces the eye, with that roll in degrees.
SpriteAxes facing_axes(const View& view, float roll);

/// None if an upright sprite is seen from straight above or below.
std::optional<SpriteAxes> axes_of(SpriteFacing facing, const Actor& actor, const View& view);

/// From the sprite's origin to a place in its image, which runs from 0 to 1 rightward and down.
inline vec3 sprite_point(const Level& level, const SpriteImage& image, const SpriteAxes& axes,
                         vec2 place) {
    const Texture& texture = level.textures[image.texture];
    return axes.right * (image.corner.x + static_cast<float>(texture.width) * place.x) +
           axes.up * (image.corner.y - static_cast<float>(texture.height) * place.y);
}

/// A glow keeps its size on the screen and dims with distance.
struct Glow {
    float scale = 1;
    float brightness = 1;  ///< 0 if its centre is off the screen
};

/// The game's Constant Glow: walls hide it as they do any glow, but it neither grows nor dims.
inline bool is_constant_glow(const Actor& actor) {
    return actor.appearance.effect == 14;
}

/// A glow's size and brightness, as if nothing were in the way.
Glow glow_of(const Actor& actor, const View& view);
bool is_glow_hidden(const Level& level, std::span<const BrushEntity> brushes, const Actor& actor,
                    vec3 eye);

}  // namespace leafcast
