#include "leafcast/compile/light/embedded_light.h"

#include <set>

#include "leafcast/compile/bsp_queries.h"
#include "leafcast/compile/light/luxel_grid.h"
#include "leafcast/compile/palette.h"
#include "leafcast/core/limits.h"
#include "leafcast/formats/lightmap_extents.h"

namespace leafcast::compiler {
namespace {

/// The light that leaves a texture as it is.
constexpr uint8_t kPlain = 188;
constexpr int kMips = 4;

/// A texel's w is its share that is not a hole. Its colour, out of 255, is multiplied by w.
using Picture = Grid<vec4>;

vec3 light_at(const Bsp& bsp, const BspFace& face, ivec2 size, vec2 place) {
    place = clamp(place, vec2(0), vec2(size - 1));
    vec3 sum(0);
    for_each_place(ivec2(2), [&](ivec2 step) {
        const ivec2 luxel = ivec2(place) + step;
        const vec2 nearness = max(1.0F - abs(place - vec2(luxel)), 0.0F);
        const uint8_t* sample =
            &bsp.light[face.light_offset + 3 * index_in(size, min(luxel, size - 1))];
        sum += nearness.x * nearness.y * vec3(sample[0], sample[1], sample[2]);
    });
    return sum;
}

Picture shrunk(const Picture& picture, int factor) {
    Picture small(picture.size / factor);
    for_each_place(picture.size, [&](ivec2 texel) {
        small[texel / factor] += picture[texel] / static_cast<float>(factor * factor);
    });
    return small;
}

/// A face's texture with its light painted in. It repeats with a period that spans the face, so the
/// face's mapping still fits it.
Picture lit_picture(const Bsp& bsp, const BspFace& face, const LightmapExtents& extents,
                    const SceneTexture& texture, int step) {
    constexpr float kGamma = 1.05F;
    const ivec2 luxels = extents.size;
    const ivec2 span = 16 * (luxels - 1) + 2 * step;  // with room for the filter
    ivec2 size(16 * step);
    for (int axis = 0; axis < 2; ++axis) {
        while (size[axis] < span[axis]) size[axis] *= 2;
    }
    const ivec2 first = 16 * ivec2(extents.origin) - (size - span) / 2;
    const Image image = texture.image();
    const auto wrapped = [](ivec2 place, ivec2 period) {
        return (place % period + period) % period;
    };
    const ivec2 own_size(image.width, image.height);
    Picture picture(size);
    for_each_place(size, [&](ivec2 offset) {
        const ivec2 texel = first + offset;
        const Rgba color = image.pixels[index_in(own_size, wrapped(texel, own_size))];
        const vec3 light =
            light_at(bsp, face, luxels, (vec2(texel) + 0.5F) / 16.0F - extents.origin);
        if (color.a != 0)
            picture[wrapped(texel, size)] = {
                min(widened(color) * pow(light / float{kPlain}, vec3(kGamma)), 255.0F), 1};
    });
    return shrunk(picture, step);
}

Buffer record_of(const std::string& name, const Picture& picture) {
    constexpr uint8_t kHole = 255;
    std::vector<Rgba> pixels;
    Buffer mips(24);  // where a WAD's record has its name and size
    for (int mip = 0; mip < kMips; ++mip) {
        append(mips, static_cast<uint32_t>(24 + 4 * kMips + pixels.size()));
        for (const vec4& value : shrunk(picture, 1 << mip).values) {
            const glm::u8vec3 color = vec3(value) / std::max(value.w, 1e-3F) + 0.49F;
            pixels.push_back({color.r, color.g, color.b, value.w < 0.5F ? uint8_t{0} : kHole});
        }
    }
    const PalettedImage image = paletted(pixels, kHole);
    for (size_t i = 0; i < pixels.size(); ++i)
        mips.push_back(pixels[i].a == 0 ? kHole : image.indices[i]);
    std::vector<Rgba> colors = image.palette;
    colors.resize(256);
    Buffer palette;
    for (const Rgba color : colors) append(palette, std::array{color.r, color.g, color.b});
    const glm::uvec2 size = picture.size;
    return require(write_miptex({name, size.x, size.y, {}, palette}, mips));
}

LightmapExtents extents_of(const Bsp& bsp, const BspFace& face) {
    return lightmap_extents(corners_of(bsp, face), bsp.texinfos[face.texinfo].light_space,
                            face.light_step);
}

}  // namespace

void embed_light(Bsp& bsp, const LightStage& stage, std::vector<Buffer>& records,
                 Warnings& warnings) {
    std::set<std::string> lost;
    for (uint32_t number = 0; number < bsp.faces.size(); ++number) {
        BspFace& face = bsp.faces[number];
        const auto step =
            static_cast<int>(stage.lightings[stage.face_lightings[number]].embedded_step);
        if (step == 0 || face.light_offset == kNone) continue;
        BspTexinfo info = bsp.texinfos[face.texinfo];
        const SceneTexture& texture = stage.pictures[info.texture];
        if (texture.missing || bsp.game() != Game::HalfLife) {
            lost.insert(texture.name);
            continue;
        }
        // A liquid's would be warped, and repeat every 64 texels.
        const char mark = texture.name.starts_with('{') ? '{' : '_';
        const std::string name = formatted("{}_rad{:05}", mark, number);
        records.push_back(
            record_of(name, lit_picture(bsp, face, extents_of(bsp, face), texture, step)));
        check_limit(records.size(), limits::kTextures,
                    "textures, with those of zhlt_embedlightmap");
        info.texture = size_of(bsp.textures);
        info.texels = info.light_space = {info.texels.u / static_cast<float>(step),
                                          info.texels.v / static_cast<float>(step)};
        bsp.textures.push_back({name, 0, 0, {}, {}});
        face.texinfo = size_of(bsp.texinfos);
        bsp.texinfos.push_back(info);
        // Where a lightmap is drawn after all, it must not darken the face again.
        face.styles = {0, kNoStyle, kNoStyle, kNoStyle};
        face.light_offset = size_of(bsp.light);
        bsp.light.resize(bsp.light.size() + size_t{3} * area_in(extents_of(bsp, face).size),
                         kPlain);
    }
    if (!lost.empty())
        warnings.push_back(diagnose(Code::LostLight,
                                    "zhlt_embedlightmap needs a Half-Life map and its texture's "
                                    "pixels, so it is not followed for {}",
                                    some_of(std::vector(lost.begin(), lost.end()))));
}

}  // namespace leafcast::compiler
