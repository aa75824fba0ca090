#include "leafcast/render/soft/texels.h"

#include <algorithm>
#include <bit>

#include "leafcast/runtime/draw/lightmap.h"

namespace leafcast::soft {
namespace {

uint32_t halves(uint32_t low, uint32_t high) {
    return low | high << 16;
}

size_t pair_words(uint32_t width, uint32_t height) {
    return size_t{kWordsAPair} * (width + 1) * height;
}

enum class Edge { Wrap, Clamp };

void write_pairs(std::span<const Rgba> texels, uint32_t width, Edge edge, uint32_t* out) {
    for (size_t row = 0; row < texels.size(); row += width) {
        const size_t after_last = edge == Edge::Wrap ? 0 : row;
        const Rgba* upper = &texels[row];
        const Rgba* lower = &texels[row + width < texels.size() ? row + width : after_last];
        const auto write = [&](size_t x) {
            *out++ = std::bit_cast<uint32_t>(upper[x]);
            *out++ = std::bit_cast<uint32_t>(lower[x]);
        };
        for (size_t x = 0; x < width; ++x) write(x);
        write(edge == Edge::Wrap ? 0 : width - 1);
    }
}

/// Returns the words of all the mips, and describes each in `mips`.
std::vector<uint32_t> lay_out(const std::vector<Image>& chain, Filter filter, Edge edge,
                              std::vector<Mip>& mips) {
    const bool pairs = filter == Filter::Bilinear;
    mips.clear();
    size_t count = 0;
    for (const Image& image : chain) {
        const uint32_t strides =
            pairs ? halves(kWordsAPair, kWordsAPair * (image.width + 1)) : halves(1, image.width);
        const uint32_t half_texel = halves(32768 / image.width, 32768 / image.height);
        mips.push_back({halves(image.width, image.height), half_texel, strides,
                        static_cast<uint32_t>(count), edge == Edge::Clamp ? half_texel : 0});
        count += pairs ? pair_words(image.width, image.height) : image.pixels.size();
    }
    std::vector<uint32_t> words(count);
    for (size_t i = 0; i < chain.size(); ++i) {
        uint32_t* out = &words[mips[i].first_word];
        if (pairs) {
            write_pairs(chain[i].pixels, chain[i].width, edge, out);
        } else {
            std::ranges::transform(chain[i].pixels, out,
                                   [](Rgba texel) { return std::bit_cast<uint32_t>(texel); });
        }
    }
    return words;
}

}  // namespace

TexelStore::TexelStore(const Level& level, const LookTables& tables, Filter filter)
    : level_(level),
      tables_(tables),
      filter_(filter),
      textures_(level.textures.size()),
      light_keys_(level.surface_count()) {
    size_t words = 0;
    light_offsets_.reserve(level.surface_count());
    for (uint32_t i = 0; i < level.surface_count(); ++i) {
        light_offsets_.push_back(static_cast<uint32_t>(words));
        light_keys_[i].store(kNeverLit, std::memory_order_relaxed);
        words += pair_words(level.surfaces[i].light_width, level.surfaces[i].light_height);
    }
    light_ = std::make_unique_for_overwrite<uint32_t[]>(words);
}

Texels TexelStore::make_texture(uint32_t index) const {
    const Texture& texture = level_.textures[index];
    Texels texels;
    texels.clamped = texture.traits.clamped;
    const auto words_of = [&](Layer layer) {
        return lay_out(mips_of(level_, index, layer, tables_), filter_,
                       texels.clamped ? Edge::Clamp : Edge::Wrap, texels.mips);
    };
    texels.size = level_.is_for_console() ? vec2(static_cast<float>(texture.chip.side()))
                                          : vec2(texture.width, texture.height);
    texels.lit = words_of(Layer::Lit);
    if (texture.traits.fullbright) texels.glow = words_of(Layer::Glow);
    for (size_t i = 0; i < texels.mips.size(); ++i) {
        texels.mip_sizes[i] = texels.mips[i].size;
        texels.mip_starts[i] = texels.mips[i].first_word;
    }
    return texels;
}

const Texels& TexelStore::texture(uint32_t index) {
    TextureSlot& slot = textures_[index];
    std::call_once(slot.made, [&] { slot.texels = make_texture(index); });
    return slot.texels;
}

// The key is the same all through a frame, so nobody reads a lightmap that is being written.
const uint32_t* TexelStore::lightmap(const Frame& frame, uint32_t surface, uint32_t brush) {
    const Surface& record = level_.surfaces[surface];
    uint32_t* pairs = &light_[light_offsets_[surface]];
    const uint64_t key = light_key(frame, surface, brush);
    if (light_keys_[surface].load(std::memory_order_acquire) == key) return pairs;

    const std::scoped_lock lock(light_locks_[surface % light_locks_.size()]);
    if (light_keys_[surface].load(std::memory_order_relaxed) != key) {
        std::vector<Rgba> luxels(size_t{record.light_width} * record.light_height);
        compose_light(frame, surface, brush, luxels);
        write_pairs(luxels, record.light_width, Edge::Clamp, pairs);
        light_keys_[surface].store(key, std::memory_order_release);
    }
    return pairs;
}

}  // namespace leafcast::soft
