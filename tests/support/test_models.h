// Small models and sprites, written byte by byte.
#pragma once

#include "leafcast/runtime/pose.h"
#include "support/game.h"

namespace leafcast::test {

inline constexpr Rgba kSpriteColor{200, 100, 40, 255};
inline constexpr Rgba kSpriteLastColor{20, 220, 120, 255};

/// A sprite's images are 16 texels square, each all of one index, and centred on the origin.
struct TestSprite {
    int version = 2;
    int facing = 2;
    int format = 0;
    /// Frames of images. Every entry of the palette is kSpriteColor, but for the last.
    std::vector<Buffer> frames{{1}};

    [[nodiscard]] Buffer bytes() const;
};

/// A Quake model: a square of 16 units that faces -X, at x = 0 in the frame "stand1", 10 in
/// "stand2", and 20 and 30 in a group. Its two skins are all index 100 and all index 50.
Buffer quake_square();

/// The sample's studio model: a pole, and a cloth on six bones that waves in 21 frames.
Buffer pennant();

/// With "a.spr", "square.mdl" and "pennant.mdl" in its folder, and Quake's palette.
MemoryGame game_with_models(const TestMap& map, const TestSprite& sprite = {});

/// The posed vertices of all the shapes of every body part, as leafcast works them out.
inline std::vector<vec3> our_points(const Model& model, const Playback& playback, float frame) {
    std::vector<Transform> bones(model.bones.size());
    const Pose pose(model, playback, frame, {}, bones);
    std::vector<vec3> points;
    for (uint32_t i = 0; i < model.shapes.back().points.end(); ++i)
        points.push_back(pose.point(i).position);
    return points;
}

}  // namespace leafcast::test
