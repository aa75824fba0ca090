#include "leafcast/render/soft/texels.h"

#include <algorithm>
#include <cstring>

#include "leafcast/runtime/draw/lightmap.h"

namespace leafcast::soft {
namespace {

uint32_t halves(uint32_t low, uint32_t high) {
    return low | high << 16;
}

uint32_t word_at(const Rgba* texel) {
    uint32_t word = 0;
    std::memcpy(&word, texel, sizeof(word));
    return word;
}

enum class Edge { Wrap, Clamp };

/// Texels or luxels, row after row, which go on past their edges.
struct Grid {
    std::span<const Rgba> cells;
    uint32_t width, height;
    Edge edge;

    [[nodiscard]] size_t within(uint32_t place, uint32_t size) const {
        if (place < size) return place;
        return edge == Edge::Wrap ? place % std::max(size, 1U) : size - 1;
    }
};

size_t words_in(uint32_t columns, uint32_t rows, Filter filter) {
    return size_t{columns} * rows * (filter == Filter::Bilinear ? kWordsAPair : 1);
}

void write_words(const Grid& grid, uint32_t columns, uint32_t rows, Filter filter,
                 uint32_t* __restrict out) {
    const uint32_t width = grid.width;
    const uint32_t height = grid.height;
    for (uint32_t y = 0; y < rows; ++y, out += words_in(columns, 1, filter)) {
        const Rgba* upper = &grid.cells[grid.within(y, height) * width];
        const Rgba* lower = &grid.cells[grid.within(y + 1, height) * width];
        const auto for_each_column = [&](auto write) {
            for (size_t x = 0; x < width; ++x) write(x, x);
            for (uint32_t x = width; x < columns; ++x) write(x, grid.within(x, width));
        };
        if (filter == Filter::Nearest) {
            for_each_column([&](size_t x, size_t from) { out[x] = word_at(upper + from); });
            continue;
        }
        for_each_column([&](size_t x, size_t from) {
            constexpr uint32_t kRedAndBlue = 0x00ff00ff;
            const uint32_t own = word_at(upper + from);
            const uint32_t below = word_at(lower + from);
            out[2 * x] = (own & kRedAndBlue) | (below & kRedAndBlue) << 8;
            out[2 * x + 1] = (own >> 8 & kRedAndBlue) | (below & ~kRedAndBlue);
        });
    }
}

/// Describes each mip. Returns the words that they take.
size_t lay_out(const std::vector<Image>& chain, Filter filter, Texels& texels) {
    std::vector<Mip>& mips = texels.mips;
    size_t count = 0;
    for (const Image& image : chain) {
        const auto words_across = [&](uint32_t columns) {
            return static_cast<uint32_t>(words_in(columns, 1, filter));
        };
        const uint32_t strides = halves(words_across(1), words_across(image.width + kMipMargin));
        const uint32_t half_texel = halves(32768 / image.width, 32768 / image.height);
        mips.push_back({halves(image.width, image.height), half_texel, strides,
                        static_cast<uint32_t>(count), texels.clamped ? half_texel : 0});
        texels.mip_sizes[mips.size() - 1] = mips.back().size;
        texels.mip_starts[mips.size() - 1] = mips.back().first_word;
        count += words_in(image.width + kMipMargin, image.height + kMipMargin, filter);
    }
    return count;
}

void write_mip(const Image& image, Filter filter, bool clamped, uint32_t* out) {
    write_words({image.pixels, image.width, image.height, clamped ? Edge::Clamp : Edge::Wrap},
                image.width + kMipMargin, image.height + kMipMargin, filter, out);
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
        words += words_in(level.surfaces[i].light_width + 1U, level.surfaces[i].light_height,
                          Filter::Bilinear);
    }
    light_ = std::make_unique_for_overwrite<uint32_t[]>(words);
}

void TexelStore::make_texture(uint32_t index) {
    constexpr size_t kHuge = size_t{2048} * 1024;
    const Texture& texture = level_.textures[index];
    TextureSlot& slot = textures_[index];
    Texels& texels = slot.texels;
    texels.clamped = texture.traits.clamped;
    texels.size = level_.is_for_console() ? vec2(static_cast<float>(texture.chip.side()))
                                          : vec2(texture.width, texture.height);
    std::vector<Image> chain = mips_of(level_, index, Layer::Lit, tables_);
    const size_t words = lay_out(chain, filter_, texels);
    const bool waits =
        chain.size() > 1 && chain[0].pixels.size() >= kHuge && !texture.traits.fullbright;
    const auto written = [&] {
        auto layer = std::make_unique_for_overwrite<uint32_t[]>(words);
        for (size_t i = waits ? 1 : 0; i < chain.size(); ++i)
            write_mip(chain[i], filter_, texels.clamped, &layer[texels.mips[i].first_word]);
        return layer;
    };
    if (!texture.traits.fullbright && chain[0].is_one_color()) texels.plain = chain[0].pixels[0];
    if (waits) {
        chain[0] = {};
        texels.write_first_mip = [this, index, &slot] {
            std::call_once(slot.first_mip_written, [&] {
                write_mip(decode_texture(level_, index, Layer::Lit, tables_), filter_,
                          slot.texels.clamped, slot.texels.lit.get());
            });
        };
    }
    texels.lit = written();
    if (!texture.traits.fullbright) return;
    chain = mips_of(level_, index, Layer::Glow, tables_);
    texels.glow = written();
}

const Texels& TexelStore::texture(uint32_t index) {
    TextureSlot& slot = textures_[index];
    std::call_once(slot.made, [&] { make_texture(index); });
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
        write_words({luxels, record.light_width, record.light_height, Edge::Clamp},
                    record.light_width + 1U, record.light_height, Filter::Bilinear, pairs);
        light_keys_[surface].store(key, std::memory_order_release);
    }
    return pairs;
}

}  // namespace leafcast::soft
