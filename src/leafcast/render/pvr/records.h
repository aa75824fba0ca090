// The 32-byte records that the tile accelerator takes.
#pragma once

#include <array>
#include <bit>

#include "leafcast/level/dreamcast/chip_texels.h"
#include "leafcast/render/pvr/video_memory.h"

namespace leafcast::pvr {

/// The chip's lists of polygons. The values are the chip's own, here and in the enumerations below.
enum class List : uint8_t { Opaque = 0, Translucent = 2, PunchThrough = 4 };

/// The lists, in the order in which the chip draws them. Each must be sent in one piece.
inline constexpr std::array kLists{List::Opaque, List::PunchThrough, List::Translucent};

/// A blend factor. `Other` is the colour on the other side of the blend.
enum class Factor : uint8_t { Zero, One, Other, Alpha = 4, InverseAlpha };
/// The test compares 1/w, so greater is nearer.
enum class DepthTest : uint8_t { Equal = 2, NearerOrEqual = 6, Always };
enum class Fogging : uint8_t {
    ByTable = 0,
    None = 2,
    Alone,  ///< the polygon takes the fog's colour, with its thickness for alpha
};

using Record = std::array<uint32_t, 8>;

// A record's first word.
inline constexpr uint32_t kEndOfList = 0;
inline constexpr uint32_t kHeader = 4U << 29;
inline constexpr uint32_t kVertex = 7U << 29;
inline constexpr uint32_t kLastVertex = kVertex | 1U << 28;

/// The value for the chip's culling register. It drops a triangle if twice its area, in square
/// pixels, is less than this.
inline constexpr float kLeastDoubledArea = 1.0F / 4096;

/// How the strips that follow are drawn: a header's four words.
class State {
public:
    State() = default;

    /// Makes a state with no texture. Only the translucent list leaves depth unwritten.
    State(List list, Factor source, Factor target, DepthTest test, Fogging fogging) {
        constexpr uint32_t kLongestPieces = 1U << 23 | 3U << 18;
        constexpr uint32_t kGouraud = 1U << 1;
        constexpr uint32_t kCullsTheSmallest = 1U << 27;
        static_assert(kTrianglesAPiece == 6);
        words_ = {kHeader | field(list, 24) | kLongestPieces | kGouraud,
                  field(test, 29) | kCullsTheSmallest | field(list == List::Translucent, 26),
                  field(source, 29) | field(target, 26) | field(fogging, 22) |
                      field(list != List::Opaque, 20),
                  0};
    }

    /// Returns this state with a texture, which multiplies the vertices' colour. `address` is in
    /// texture memory.
    [[nodiscard]] State textured(uint32_t address, ChipLayout layout, bool clamped,
                                 uint32_t palette = 0) const {
        constexpr uint32_t kBilinear = 1U << 13;
        constexpr uint32_t kUnbiasedMips = 4U << 8;
        constexpr uint32_t kModulate = 3U << 6;
        const uint32_t side = layout.side_bits - 3U;
        State state = *this;
        state.words_[0] |= 1U << 3;
        state.words_[1] |= 1U << 25;
        state.words_[2] |= field(list() == List::Opaque, 19) | (clamped ? 3U << 15 : 0) |
                           kBilinear | kUnbiasedMips | kModulate | side << 3 | side;
        state.words_[3] = field(layout.mipped, 31) | field(layout.quantised, 30) |
                          field(layout.pixel, 27) | address / 8;
        if (layout.is_paletted()) state.words_[3] += (palette << 21) + kChipPaletteBytes / 8;
        return state;
    }

    /// Returns this state in intensity mode: the header has a colour, and each vertex has a float
    /// from 0 to 1 that scales it.
    [[nodiscard]] State tinted() const {
        State state = *this;
        state.words_[0] |= kByIntensity;
        return state;
    }

    [[nodiscard]] bool is_tinted() const { return (words_[0] & kByIntensity) != 0; }
    [[nodiscard]] List list() const { return static_cast<List>(words_[0] >> 24 & 7); }
    [[nodiscard]] const std::array<uint32_t, 4>& words() const { return words_; }

    friend bool operator==(const State& a, const State& b) {
        return a.words_[3] == b.words_[3] && a.words_[2] == b.words_[2] &&
               a.words_[1] == b.words_[1] && a.words_[0] == b.words_[0];
    }

private:
    static constexpr uint32_t kByIntensity = 2U << 4;

    template <class Value>
    static uint32_t field(Value value, unsigned shift) {
        return static_cast<uint32_t>(value) << shift;
    }

    std::array<uint32_t, 4> words_{};
};

/// An opaque ARGB grey, of a level from 0 to 255.
constexpr uint32_t grey(uint32_t level) {
    return 0xff000000U | level * 0x010101U;
}

/// Scales an ARGB colour by `part`, which is from 0 to 256, and keeps its alpha.
constexpr uint32_t dimmed(uint32_t color, uint32_t part) {
    return (color & 0xff000000U) | ((color & 0xff00ffU) * part >> 8 & 0xff00ffU) |
           ((color & 0xff00U) * part >> 8 & 0xff00U);
}

/// Sends a record that has been written to the store queues, whose addresses run on for longer than
/// any frame. In ordinary memory it does nothing.
inline void release([[maybe_unused]] const Record* record) {
#ifdef __sh__
    asm volatile("pref @%0" : : "r"(record) : "memory");
#endif
}

/// Writes and sends a record, and returns the place for the next. It writes a word at a time, since
/// the store queues take nothing narrower, and a memset() might write bytes.
inline Record* put(const Record& record, Record* out) {
    volatile uint32_t* next = out->data();
    for (const uint32_t word : record) *next++ = word;
    release(out);
    return out + 1;
}

/// Ends the list that is open, on a platform that does not do so itself.
inline Record* end_list(Record* out) {
    return put({kEndOfList}, out);
}

}  // namespace leafcast::pvr
