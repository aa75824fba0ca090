#include "leafcast/export/png.h"

#include <spng.h>

#include <array>
#include <memory>
#include <optional>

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

struct Indexed {
    spng_plte palette{};
    spng_trns alphas{};
    Buffer indices;
};

/// Returns nothing if the picture has over 256 colours.
std::optional<Indexed> indexed(const Image& image, bool has_alpha) {
    constexpr uint32_t kSlotBits = 10;
    struct Slot {
        Argb color = 0;
        int index = -1;
    };
    std::array<Slot, 1U << kSlotBits> slots;
    Indexed result;
    result.indices.reserve(image.pixels.size());
    for (Rgba pixel : image.pixels) {
        if (!has_alpha) pixel.a = 255;
        const Argb color = argb(pixel);
        size_t at = color * 0x9e3779b1U >> (32 - kSlotBits);
        while (slots[at].index >= 0 && slots[at].color != color) at = (at + 1) % slots.size();
        if (slots[at].index < 0) {
            if (result.palette.n_entries == std::size(result.palette.entries)) return std::nullopt;
            slots[at] = {color, static_cast<int>(result.palette.n_entries)};
            result.palette.entries[result.palette.n_entries++] = {pixel.r, pixel.g, pixel.b, 0};
            result.alphas.type3_alpha[result.alphas.n_type3_entries++] = pixel.a;
        }
        result.indices.push_back(static_cast<uint8_t>(slots[at].index));
    }
    return result;
}

void encode_rows(spng_ctx* png, const Indexed& image, size_t width) {
    for (size_t first = 0; first < image.indices.size(); first += width)
        check(spng_encode_row(png, &image.indices[first], width));
}

void encode_rows(spng_ctx* png, const Image& image, bool has_alpha) {
    const size_t channels = has_alpha ? 4 : 3;
    Buffer row(image.width * channels);
    for (size_t y = 0; y < image.height; ++y) {
        const Rgba* pixels = &image.pixels[y * image.width];
        if (has_alpha) std::memcpy(row.data(), pixels, row.size());
        for (size_t x = 0; !has_alpha && x < image.width; ++x)
            std::memcpy(&row[3 * x], pixels + x, 3);
        check(spng_encode_row(png, row.data(), row.size()));
    }
}

}  // namespace

Result<Buffer> encode_png(const Image& image, PngOptions options) {
    return attempt([&] {
        Buffer file;
        const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER),
                                                                     spng_ctx_free);
        spng_ctx* png = encoder.get();
        std::optional<Indexed> few =
            options.may_be_indexed ? indexed(image, options.alpha) : std::nullopt;
        const spng_color_type true_color =
            options.alpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR;
        spng_ihdr header{image.width,
                         image.height,
                         8,
                         static_cast<uint8_t>(few ? SPNG_COLOR_TYPE_INDEXED : true_color),
                         0,
                         0,
                         0};
        check(spng_set_png_stream(png, append, &file));
        check(spng_set_ihdr(png, &header));
        if (few) check(spng_set_plte(png, &few->palette));
        if (few && options.alpha) check(spng_set_trns(png, &few->alphas));
        // A texture of 256 colours packs best as it is, and a drawn picture as differences.
        check(spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, options.small ? 6 : 1));
        // Differences seldom repeat but in runs, and looking for more is half of the work.
        constexpr int kRunsAlone = 3;  // zlib's Z_RLE
        if (!options.small) check(spng_set_option(png, SPNG_IMG_COMPRESSION_STRATEGY, kRunsAlone));
        check(spng_set_option(png, SPNG_FILTER_CHOICE,
                              options.small ? SPNG_DISABLE_FILTERING : SPNG_FILTER_CHOICE_SUB));
        check(spng_encode_image(png, nullptr, 0, SPNG_FMT_PNG,
                                SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));

        few ? encode_rows(png, *few, image.width) : encode_rows(png, image, options.alpha);
        return file;
    });
}

}  // namespace leafcast
