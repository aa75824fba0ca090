#include "leafcast/export/png.h"

#include <spng.h>

#include <memory>

namespace leafcast {
namespace {

void check(int status) {
    if (status != SPNG_OK && status != SPNG_EOI)
        refuse(Code::CannotWrite, "PNG: {}", spng_strerror(status));
}

int append(spng_ctx* /*context*/, void* file, void* data, size_t size) {
    const auto* bytes = static_cast<const uint8_t*>(data);
    static_cast<Buffer*>(file)->insert(static_cast<Buffer*>(file)->end(), bytes, bytes + size);
    return SPNG_OK;
}

}  // namespace

Result<Buffer> encode_png(const Image& image, PngOptions options) {
    return attempt([&] {
        Buffer file;
        const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER),
                                                                     spng_ctx_free);
        spng_ctx* png = encoder.get();
        spng_ihdr header{image.width,
                         image.height,
                         8,
                         static_cast<uint8_t>(options.alpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA
                                                            : SPNG_COLOR_TYPE_TRUECOLOR),
                         0,
                         0,
                         0};
        check(spng_set_png_stream(png, append, &file));
        check(spng_set_ihdr(png, &header));
        // A texture of 256 colours packs best as it is, and a drawn picture as differences.
        check(spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, options.small ? 6 : 1));
        // Differences seldom repeat but in runs, and looking for more is half of the work.
        constexpr int kRunsAlone = 3;  // zlib's Z_RLE
        if (!options.small) check(spng_set_option(png, SPNG_IMG_COMPRESSION_STRATEGY, kRunsAlone));
        check(spng_set_option(png, SPNG_FILTER_CHOICE,
                              options.small ? SPNG_DISABLE_FILTERING : SPNG_FILTER_CHOICE_SUB));
        check(spng_encode_image(png, nullptr, 0, SPNG_FMT_PNG,
                                SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));

        const size_t channels = options.alpha ? 4 : 3;
        Buffer row(image.width * channels);
        for (size_t y = 0; y < image.height; ++y) {
            const Rgba* pixels = &image.pixels[y * image.width];
            if (options.alpha) std::memcpy(row.data(), pixels, row.size());
            for (size_t x = 0; !options.alpha && x < image.width; ++x)
                std::memcpy(&row[3 * x], pixels + x, 3);
            check(spng_encode_row(png, row.data(), row.size()));
        }
        return file;
    });
}

}  // namespace leafcast
