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

Result<Buffer> encode_png(const Image& image) {
    return attempt([&] {
        Buffer file;
        const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER),
                                                                     spng_ctx_free);
        spng_ctx* png = encoder.get();
        spng_ihdr header{image.width, image.height, 8, SPNG_COLOR_TYPE_TRUECOLOR, 0, 0, 0};
        check(spng_set_png_stream(png, append, &file));
        check(spng_set_ihdr(png, &header));
        // Drawing takes a tenth of the time that the default effort would; this costs few bytes.
        check(spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, 1));
        check(spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_SUB));
        check(spng_encode_image(png, nullptr, 0, SPNG_FMT_PNG,
                                SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));

        Buffer row(size_t{image.width} * 3);
        for (size_t y = 0; y < image.height; ++y) {
            for (size_t x = 0; x < image.width; ++x)
                std::memcpy(&row[3 * x], &image.pixels[y * image.width + x], 3);
            check(spng_encode_row(png, row.data(), row.size()));
        }
        return file;
    });
}

}  // namespace leafcast
