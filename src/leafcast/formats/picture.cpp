#include "leafcast/formats/picture.h"

#include <algorithm>
#include <memory>

#include "leafcast/core/limits.h"
#include "leafcast/formats/identify.h"
#include "leafcast/formats/jpeg_guard.h"
#include "leafcast/formats/pvr.h"
#include "leafcast/formats/stb_image.h"

namespace leafcast {
namespace {

/// stb_image takes zeros for what a file lacks. Reading through this shows when it does.
struct Source {
    Bytes rest;
    bool ran_out = false;

    static int read(void* self, char* out, int wanted) {
        Source& source = *static_cast<Source*>(self);
        const size_t count = std::min(source.rest.size(), static_cast<size_t>(wanted));
        source.ran_out |= count == 0 && wanted > 0;
        std::copy_n(source.rest.begin(), count, out);
        skip(self, static_cast<int>(count));
        return static_cast<int>(count);
    }
    static void skip(void* self, int count) {
        Bytes& rest = static_cast<Source*>(self)->rest;
        rest = rest.subspan(std::min(rest.size(), static_cast<size_t>(count)));
    }
    static int at_end(void* self) { return static_cast<Source*>(self)->rest.empty() ? 1 : 0; }
};

using Decoded = std::unique_ptr<stbi_uc, decltype(&stbi_image_free)>;

/// By itself, since stb_image's loops compile worse inside a function that may throw.
[[gnu::noinline]] Decoded decode(Source& source, uint64_t pixels, int& width, int& height) {
    // Its buffers double as they grow. They hold the file's data, or up to 8 bytes a pixel and one
    // a row.
    stb_most_bytes = static_cast<size_t>(
        std::min<uint64_t>(2 * (source.rest.size() + 8 * pixels) + (1U << 20), INT32_MAX));
    const stbi_io_callbacks reading{Source::read, Source::skip, Source::at_end};
    return {stbi_load_from_callbacks(&reading, &source, &width, &height, nullptr, 4),
            stbi_image_free};
}

/// Each pixel is the mean of a square of `step` by `step`.
Image shrunk(const stbi_uc* pixels, glm::uvec2 size, uint32_t step) {
    Image image((size.x + step - 1) / step, (size.y + step - 1) / step);
    if (step == 1) {
        std::memcpy(image.pixels.data(), pixels, image.pixels.size() * sizeof(Rgba));
        return image;
    }
    for (uint32_t y = 0; y < image.height; ++y) {
        for (uint32_t x = 0; x < image.width; ++x) {
            const glm::uvec2 first(x * step, y * step);
            const glm::uvec2 end = min(first + step, size);
            glm::uvec4 sum(0);
            for (size_t row = first.y; row < end.y; ++row) {
                for (size_t column = first.x; column < end.x; ++column) {
                    const stbi_uc* pixel = pixels + 4 * (row * size.x + column);
                    sum += glm::uvec4(pixel[0], pixel[1], pixel[2], pixel[3]);
                }
            }
            const uint32_t count = (end.x - first.x) * (end.y - first.y);
            const glm::vec<4, uint8_t> mean = (sum + count / 2) / count;
            image.at(x, y) = {mean.r, mean.g, mean.b, mean.a};
        }
    }
    return image;
}

}  // namespace

std::optional<glm::uvec2> picture_size(Bytes file) {
    int width = 0;
    int height = 0;
    if (is_harmful_jpeg(file) ||
        stbi_info_from_memory(file.data(),
                              static_cast<int>(std::min<uint64_t>(file.size(), limits::kFileBytes)),
                              &width, &height, nullptr) == 0)
        return std::nullopt;
    // A BMP that is stored from the top has a negative height.
    return glm::uvec2(std::abs(int64_t{width}), std::abs(int64_t{height}));
}

uint32_t shrinking_step(glm::uvec2 size, uint32_t longest_side) {
    uint32_t step = 1;
    while (std::max(size.x, size.y) > uint64_t{step} * longest_side) step *= 2;
    return step;
}

Result<Image> read_picture_within(Bytes file, uint32_t longest_side) {
    if (identify(file) == FileKind::Pvr) return read_pvr(file);
    return attempt([&] {
        // No file is denser than a PNG of one bit a pixel.
        constexpr uint64_t kMostPixelsAByte = 8 * kDeflatesBestRatio;
        const auto refuse_as_damaged = [] { refuse(Code::BadValue, "the image is damaged"); };
        const auto refuse_as_short = [] { refuse(Code::Truncated, "the image is cut short"); };
        const std::optional<glm::uvec2> size = picture_size(file);
        if (!size && is_harmful_jpeg(file)) refuse_as_damaged();
        if (!size) refuse(Code::WrongKind, "it is not a TGA, BMP, PNG, JPEG or PVR image");
        const uint64_t area = uint64_t{size->x} * size->y;
        check_limit(std::max(size->x, size->y), limits::kPictureSide, "pixels a side");
        check_limit(area, limits::kImagePixels, "pixels");
        if (area > kMostPixelsAByte * file.size()) refuse_as_short();

        int width = 0;
        int height = 0;
        Source source{file};
        const Decoded pixels = decode(source, area, width, height);
        if (source.ran_out) refuse_as_short();
        if (!pixels || width == 0 || height == 0) refuse_as_damaged();
        const glm::uvec2 decoded(width, height);
        return shrunk(pixels.get(), decoded, shrinking_step(decoded, longest_side));
    });
}

Result<Image> read_picture(Bytes file) {
    return read_picture_within(file, limits::kTextureSide);
}

}  // namespace leafcast
