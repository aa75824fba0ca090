#include "leafcast/formats/picture.h"

#include <algorithm>
#include <memory>

#include "leafcast/base/limits.h"
#include "leafcast/formats/identify.h"
#include "leafcast/formats/pvr.h"

// Static, so that a program with a copy of stb_image of its own still links.
#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_BMP
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA
#include <stb/stb_image.h>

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

}  // namespace

Result<Image> read_picture(Bytes file) {
    if (identify(file) == FileKind::Pvr) return read_pvr(file);
    return attempt([&] {
        check_limit(file.size(), limits::kFileBytes, "bytes");
        const int size = static_cast<int>(file.size());
        int width = 0;
        int height = 0;
        if (stbi_info_from_memory(file.data(), size, &width, &height, nullptr) == 0) {
            refuse(Code::WrongKind, "it is not a TGA, BMP, PNG, JPEG or PVR image");
        }
        // A BMP that is stored from the top has a negative height.
        const int64_t side = std::max(std::abs(int64_t{width}), std::abs(int64_t{height}));
        check_limit(static_cast<uint64_t>(side), limits::kTextureSide, "pixels a side");

        Source source{file};
        const stbi_io_callbacks reading{Source::read, Source::skip, Source::at_end};
        const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
            stbi_load_from_callbacks(&reading, &source, &width, &height, nullptr, 4),
            stbi_image_free);
        if (source.ran_out) refuse(Code::Truncated, "the image is cut short");
        if (!pixels || width == 0 || height == 0) refuse(Code::BadValue, "the image is damaged");
        Image image(static_cast<uint32_t>(width), static_cast<uint32_t>(height));
        std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(Rgba));
        return image;
    });
}

}  // namespace leafcast
