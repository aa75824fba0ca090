#include "leafcast/formats/picture.h"

#include <algorithm>
#include <memory>

#include "leafcast/base/limits.h"

// Static, so that a program with a copy of stb_image of its own still links.
#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_BMP
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA
#include <stb/stb_image.h>

namespace leafcast {

Result<Image> read_picture(Bytes file) {
    return attempt([&] {
        check_limit(file.size(), limits::kFileBytes, "bytes");
        const int size = static_cast<int>(file.size());
        int width = 0;
        int height = 0;
        if (stbi_info_from_memory(file.data(), size, &width, &height, nullptr) == 0) {
            refuse(Code::WrongKind, "it is not a TGA, BMP or PNG image");
        }
        // A BMP that is stored from the top has a negative height.
        const int64_t side = std::max(std::abs(int64_t{width}), std::abs(int64_t{height}));
        check_limit(static_cast<uint64_t>(side), limits::kTextureSide, "pixels a side");

        const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
            stbi_load_from_memory(file.data(), size, &width, &height, nullptr, 4), stbi_image_free);
        if (!pixels || width == 0 || height == 0) refuse(Code::BadValue, "the image is damaged");
        Image image(static_cast<uint32_t>(width), static_cast<uint32_t>(height));
        std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(Rgba));
        return image;
    });
}

}  // namespace leafcast
