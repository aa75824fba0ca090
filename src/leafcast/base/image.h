#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <new>
#include <vector>

#include "leafcast/core/color.h"

namespace leafcast {

inline constexpr size_t kCacheLine = 64;

/// Allocates memory that is aligned to a cache line.
template <class T>
struct LineAllocator {
    using value_type = T;  // NOLINT(readability-identifier-naming): the standard's name

    LineAllocator() = default;
    template <class Other>
    explicit LineAllocator(const LineAllocator<Other>& /*other*/) {}

    T* allocate(size_t count) {
        return static_cast<T*>(::operator new (count * sizeof(T), std::align_val_t{kCacheLine}));
    }
    void deallocate(T* block, size_t /*count*/) {
        ::operator delete (block, std::align_val_t{kCacheLine});
    }
    friend bool operator==(LineAllocator, LineAllocator) = default;
};

/// A vector that starts on a cache line, so that the widest SIMD stores can write to it.
template <class T>
using AlignedVector = std::vector<T, LineAllocator<T>>;

/// A picture in RGBA, in rows from the top, with no padding between them.
struct Image {
    uint32_t width = 0;
    uint32_t height = 0;
    AlignedVector<Rgba> pixels;

    Image() = default;
    Image(uint32_t columns, uint32_t rows, Rgba fill = kBlack)
        : width(columns), height(rows), pixels(size_t{columns} * rows, fill) {}

    Rgba& at(size_t x, size_t y) { return pixels[y * width + x]; }
    [[nodiscard]] Rgba at(size_t x, size_t y) const { return pixels[y * width + x]; }

    [[nodiscard]] bool is_one_color() const {
        return std::ranges::adjacent_find(pixels, std::not_equal_to()) == pixels.end();
    }
};

}  // namespace leafcast
