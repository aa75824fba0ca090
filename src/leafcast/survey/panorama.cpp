#include "leafcast/survey/panorama.h"

#include <numbers>

namespace leafcast {
namespace {

/// `place` is in pixels, whose middles are at the halves.
Rgba filtered_at(const Image& image, vec2 place) {
    const vec2 corner = clamp(place - 0.5F, vec2(0), vec2(image.width, image.height) - 1.01F);
    const auto at = [&](size_t right, size_t down) {
        const Rgba pixel =
            image.at(static_cast<size_t>(corner.x) + right, static_cast<size_t>(corner.y) + down);
        return widened(pixel);
    };
    const vec2 part = fract(corner);
    const glm::u8vec3 color(
        mix(mix(at(0, 0), at(1, 0), part.x), mix(at(0, 1), at(1, 1), part.x), part.y) + 0.5F);
    return {color.r, color.g, color.b, 255};
}

/// The sine and the cosine at the middle of each of `count` steps, from `first` down to its
/// negative.
std::vector<vec2> steps_from(float first, uint32_t count) {
    std::vector<vec2> steps;
    for (uint32_t i = 0; i < count; ++i) {
        const float angle = first * (1 - static_cast<float>(2 * i + 1) / static_cast<float>(count));
        steps.emplace_back(std::sin(angle), std::cos(angle));
    }
    return steps;
}

}  // namespace

// It draws the six faces of a cube, each a little wider than it need be, so that no seam shows.
Image draw_panorama(World& world, Renderer& renderer, const Camera& camera, uint32_t width,
                    uint32_t height) {
    constexpr float kFov = 92;
    constexpr float kReach = 1.001F;
    const uint32_t side = std::clamp(std::max(width, 2 * height) / 3, 64U, 8192U);
    const std::vector<vec2> yaws = steps_from(std::numbers::pi_v<float>, width);
    const std::vector<vec2> heights = steps_from(std::numbers::pi_v<float> / 2, height);
    renderer.resize(side, side);
    Image panorama(width, height);
    for (const vec3 turn : {vec3(0), vec3(0, 90, 0), vec3(0, 180, 0), vec3(0, 270, 0),
                            vec3(90, 0, 0), vec3(-90, 0, 0)}) {
        const Frame& frame = world.build_frame({.eye = camera.eye,
                                                .angles = turn + vec3(0, camera.angles.y, 0),
                                                .fov = kFov,
                                                .pvs_at = camera.pvs_at},
                                               1);
        renderer.draw(frame);
        const Image& face = renderer.picture();
        const Transform axes = Transform::from(vec3(0), turn);
        for (uint32_t y = 0; y < height; ++y) {
            for (uint32_t x = 0; x < width; ++x) {
                const vec3 ray = axes.turn_back(
                    {yaws[x].y * heights[y].y, yaws[x].x * heights[y].y, heights[y].x});
                if (std::max(std::abs(ray.y), std::abs(ray.z)) > kReach * ray.x) continue;
                const vec2 across = vec2(ray.y, ray.z) / (ray.x * frame.view.half_extent);
                panorama.at(x, y) =
                    filtered_at(face, (1.0F - across) * (static_cast<float>(side) / 2));
            }
        }
    }
    return panorama;
}

}  // namespace leafcast
