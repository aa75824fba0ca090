#include "leafcast/render/soft/copy_out.h"

#include <hwy/cache_control.h>

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "leafcast/render/soft/copy_out.cpp"
#include <hwy/foreach_target.h>

#include "leafcast/render/soft/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace leafcast::soft::HWY_NAMESPACE {

void copy_out(const uint32_t* blocks, uint32_t top, uint32_t rows, Image& picture) {
    constexpr size_t kColumn = kBlocksAColumn * kBlockPixels;
    const size_t width = picture.width;
    const size_t whole = width / kLanes * kLanes;
    const auto from = [&](size_t x, size_t y) {
        return blocks + x / kBlockSide * kColumn + y * kBlockSide + x % kBlockSide;
    };
    auto* to = reinterpret_cast<uint32_t*>(&picture.at(0, top));

    for (size_t x = 0; x < whole; x += kLanes) {
        for (size_t y = 0; y < rows; ++y) {
            const Words pixels =
                load_quads(kWord, [&](size_t quad) { return from(x, y) + quad * kColumn; });
            // Whole cache lines go past the cache: reading them in first doubles the cost.
            if (whole == width && sizeof(pixels) == kCacheLine) {
                hn::Stream(pixels, kWord, to + y * width + x);
            } else {
                hn::StoreU(pixels, kWord, to + y * width + x);
            }
        }
    }
    hwy::FlushStream();
    for (size_t y = 0; y < rows; ++y) {
        for (size_t x = whole; x < width; ++x)
            std::memcpy(to + y * width + x, from(x, y), sizeof(Rgba));
    }
}

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leafcast::soft {

HWY_EXPORT(copy_out);

void copy_out(const uint32_t* blocks, uint32_t top, uint32_t rows, Image& picture) {
    HWY_DYNAMIC_DISPATCH(copy_out)(blocks, top, rows, picture);
}

}  // namespace leafcast::soft
#endif
