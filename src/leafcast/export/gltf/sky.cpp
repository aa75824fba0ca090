#include "leafcast/export/gltf/sky.h"

#include "leafcast/export/gltf/primitive.h"
#include "leafcast/runtime/draw/sky.h"

namespace leafcast::gltf {
namespace {

/// A bilinear sample of a tiling image, at a place that is measured in repeats.
vec4 sample(const Image& image, vec2 place) {
    const vec2 size(image.width, image.height);
    const vec2 texel = fract(place) * size + size - 0.5F;
    const auto at = [&](uint32_t right, uint32_t down) {
        const Rgba color = image.at((static_cast<uint32_t>(texel.x) + right) % image.width,
                                    (static_cast<uint32_t>(texel.y) + down) % image.height);
        return vec4(color.r, color.g, color.b, color.a);
    };
    const vec2 part = fract(texel);
    return mix(mix(at(0, 0), at(1, 0), part.x), mix(at(0, 1), at(1, 1), part.x), part.y);
}

Image clouds_on(const SkySide& side, const Image& far, const Image& near, float time) {
    constexpr uint32_t kSide = 512;
    const vec2 drift = cloud_drift(time);
    Image picture(kSide, kSide);
    for (uint32_t i = 0; i < kSide * kSide; ++i) {
        const vec2 place = (vec2(i % kSide, i / kSide) + 0.5F) * (2.0F / kSide) - 1.0F;
        const vec3 ray = side.out + side.right * place.x + side.down * place.y;
        const vec2 on_dome = vec2(normalize(ray * vec3(1, 1, kCloudFlattening))) * kCloudRepeats;
        const vec4 cloud = sample(near, on_dome + drift.y);
        const vec4 color = round(mix(sample(far, on_dome + drift.x), cloud, cloud.a / 255));
        picture.pixels[i] = {static_cast<uint8_t>(color.r), static_cast<uint8_t>(color.g),
                             static_cast<uint8_t>(color.b), 255};
    }
    return picture;
}

}  // namespace

int sky_mesh(Document& document, Materials& materials, const Frame& frame, float reach) {
    constexpr std::array kNames{"sky_east",  "sky_west", "sky_north",
                                "sky_south", "sky_up",   "sky_down"};
    const Sky& sky = frame.level->settings->sky;
    std::vector<tinygltf::Primitive> primitives;
    for (uint32_t i = 0; i < kNames.size(); ++i) {
        const SkySide side = sky_sides()[i];
        const Image picture =
            sky.kind == SkyKind::Box
                ? materials.image_of(sky.first_texture + i)
                : clouds_on(side, materials.image_of(sky.first_texture),
                            materials.image_of(sky.first_texture + 1), frame.time);
        Primitive square;
        square.add_square([&](vec2 place) {
            return (side.out + side.right * (2 * place.x - 1) + side.down * (2 * place.y - 1)) *
                   reach;
        });
        primitives.push_back(square.store(document, materials.of_backdrop(kNames[i], picture), {}));
    }
    return add_mesh(document, "sky", std::move(primitives));
}

}  // namespace leafcast::gltf
