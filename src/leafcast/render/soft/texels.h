// Textures and lightmaps as the kernels read them, each made when a pixel first needs it.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "leafcast/render/mips.h"
#include "leafcast/render/renderer.h"

namespace leafcast::soft {

/// For bilinear filtering, a texel is stored with the one below it, byte by byte: their red and
/// blue in one word, and their green and alpha in the next. So one 16-byte load has all four texels
/// of a sample, where a gather would fetch each alone.
inline constexpr uint32_t kWordsAPair = 2;

/// A mip goes on for this many texels past its right and lower edges, as its texture would, so that
/// four by four can be read from any of its own. A lightmap goes on for one, to the right.
inline constexpr uint32_t kMipMargin = 3;

struct Mip {
    uint32_t size;        ///< width, with the height in the high half
    uint32_t half_texel;  ///< across and down in the same halves, in 65536ths of a repeat
    uint32_t strides;  ///< in words: to the next texel, with that to the next row in the high half
    uint32_t first_word;
    uint32_t least_place;  ///< `half_texel` if the texture is clamped, else 0
};

inline constexpr size_t kMostMips = 16;

struct Texels {
    std::unique_ptr<uint32_t[]> lit;
    std::unique_ptr<uint32_t[]> glow;  ///< laid out the same, or null
    std::vector<Mip> mips;
    std::array<uint32_t, kMostMips> mip_sizes{},
        mip_starts{};  ///< copied from `mips`, for vector loads
    vec2 size{1};
    bool clamped = false;
    std::optional<Rgba> plain;  ///< if all its texels are the same
    /// The first mip of a huge texture is left unwritten, and so takes no memory, until this is
    /// called.
    std::function<void()> write_first_mip;
};

/// A level's textures and lightmaps. Several threads that draw one frame may call it at once.
class TexelStore {
public:
    TexelStore(const Level& level, const LookTables& tables, Filter filter);

    [[nodiscard]] const Look& look() const { return tables_.made_for; }

    const Texels& texture(uint32_t index);

    /// The pairs of a lit surface: light_width + 1 to a row.
    const uint32_t* lightmap(const Frame& frame, uint32_t surface, uint32_t brush);

private:
    struct TextureSlot {
        std::once_flag made, first_mip_written;
        Texels texels;
    };

    void make_texture(uint32_t index);

    const Level& level_;
    LookTables tables_;
    Filter filter_;
    std::vector<TextureSlot> textures_;

    std::vector<uint32_t> light_offsets_;
    std::vector<std::atomic<uint64_t>> light_keys_;
    std::unique_ptr<uint32_t[]> light_;
    std::array<std::mutex, 16> light_locks_;
};

}  // namespace leafcast::soft
