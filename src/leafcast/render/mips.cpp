#include "leafcast/render/mips.h"

#include <algorithm>
#include <cstring>

namespace leafcast {
namespace {

/// Filtering blends in the colour of clear texels, which is usually bright blue. So each takes
/// the mean of its opaque neighbours, or black.
void hide_clear_color(Image& image) {
    // Whether each column has an opaque texel within a row of this one; with a spare at each end.
    std::vector<uint8_t> opaque(image.width + 2);
    for (uint32_t y = 0; y < image.height; ++y) {
        const Rgba* above = &image.at(0, y - std::min(y, 1U));
        const Rgba* own = &image.at(0, y);
        const Rgba* below = &image.at(0, std::min(y + 1, image.height - 1));
        for (size_t x = 0, width = image.width; x < width; ++x)
            opaque[x + 1] = above[x].a | own[x].a | below[x].a;
        for (uint32_t x = 0; x < image.width; ++x) {
            if (image.at(x, y).a != 0) continue;
            if ((opaque[x] | opaque[x + 1] | opaque[x + 2]) == 0) {
                image.at(x, y) = {0, 0, 0, 0};
                continue;
            }
            glm::uvec4 sum(0);
            for (uint32_t v = y - std::min(y, 1U); v < std::min(y + 2, image.height); ++v) {
                for (uint32_t u = x - std::min(x, 1U); u < std::min(x + 2, image.width); ++u) {
                    const Rgba near = image.at(u, v);
                    if (near.a != 0) sum += glm::uvec4(near.r, near.g, near.b, 1);
                }
            }
            sum /= std::max(sum.w, 1U);
            image.at(x, y) = {static_cast<uint8_t>(sum.r), static_cast<uint8_t>(sum.g),
                              static_cast<uint8_t>(sum.b), 0};
        }
    }
}

std::array<Rgba, 256> palette_of(const Level& level, const Texture& texture, Layer layer,
                                 const LookTables& tables) {
    std::array<Rgba, 256> palette{};
    for (uint32_t i = 0; i < palette.size(); ++i) {
        Rgba& color = palette[i] = level.palettes[texture.first_color + i];
        if (texture.traits.takes_gamma) {
            color = {tables.texture[color.r], tables.texture[color.g], tables.texture[color.b],
                     color.a};
        }
        const bool glows = texture.traits.fullbright && i >= kFirstFullbright;
        if (glows != (layer == Layer::Glow)) color = {0, 0, 0, color.a};
    }
    return palette;
}

Image chip_mip(const Level& level, const Texture& texture, Layer layer, uint32_t side) {
    Image image(side, side);
    for (uint32_t y = 0; y < side; ++y) {
        for (uint32_t x = 0; x < side; ++x) {
            Rgba color = chip_texel(&level.texels[texture.first_texel], texture.chip, side, x, y);
            const Rgba glow = texture.traits.fullbright
                                  ? chip_texel(&level.texels[texture.first_glow_texel()],
                                               texture.glow_chip(), side, x, y)
                                  : Rgba{};
            if (layer == Layer::Glow) color = {glow.r, glow.g, glow.b, color.a};
            image.at(x, y) =
                (glow.a != 0) == (layer == Layer::Glow) ? color : Rgba{0, 0, 0, color.a};
        }
    }
    return image;
}

}  // namespace

Image halved(const Image& image) {
    Image half(std::max(image.width / 2, 1U), std::max(image.height / 2, 1U));
    const size_t right = image.width > 1 ? 1 : 0;
    const size_t below = image.height > 1 ? image.width : 0;
    for (size_t y = 0; y < half.height; ++y) {
        for (size_t x = 0; x < half.width; ++x) {
            const Rgba* texel = &image.pixels[2 * (y * image.width + x)];
            const auto mean = [&](uint8_t Rgba::*channel) {
                return static_cast<uint8_t>((texel[0].*channel + texel[right].*channel +
                                             texel[below].*channel +
                                             texel[below + right].*channel) /
                                            4);
            };
            half.at(x, y) = {mean(&Rgba::r), mean(&Rgba::g), mean(&Rgba::b), mean(&Rgba::a)};
        }
    }
    return half;
}

Image decode_texture(const Level& level, uint32_t texture, Layer layer, const LookTables& tables) {
    const Texture& record = level.textures[texture];
    if (level.is_for_console()) return chip_mip(level, record, layer, record.chip.side());
    const uint8_t* texels = &level.texels[record.first_texel];
    Image image(record.width, record.height);
    if (record.first_color == kNone) {
        std::memcpy(image.pixels.data(), texels, image.pixels.size() * sizeof(Rgba));
    } else {
        const std::array<Rgba, 256> palette = palette_of(level, record, layer, tables);
        std::transform(texels, texels + image.pixels.size(), image.pixels.begin(),
                       [&](uint8_t index) { return palette[index]; });
    }
    if (record.traits.masked) hide_clear_color(image);
    return image;
}

std::vector<Image> mips_of(const Level& level, uint32_t texture, Layer layer,
                           const LookTables& tables) {
    std::vector<Image> mips;
    mips.push_back(decode_texture(level, texture, layer, tables));
    const Texture& record = level.textures[texture];
    if (!has_mips(level, texture)) return mips;
    while (mips.back().pixels.size() > 1) {
        mips.push_back(level.is_for_console()
                           ? chip_mip(level, record, layer, mips.back().width / 2)
                           : halved(mips.back()));
    }
    return mips;
}

}  // namespace leafcast
