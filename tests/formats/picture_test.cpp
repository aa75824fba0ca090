#include "leafcast/formats/picture.h"

#include <zlib.h>

#include "leafcast/export/jpeg.h"
#include "leafcast/export/png.h"
#include "support/game.h"

namespace leafcast::test {
namespace {

constexpr Rgba kOchre{200, 140, 40, 255};

Buffer::iterator after(Buffer& file, std::string_view bytes) {
    return file.begin() + static_cast<ptrdiff_t>(as_text(file).find(bytes) + bytes.size());
}

/// A JPEG's segment, with its marker and length.
Buffer segment_of(uint8_t marker, const Buffer& body) {
    const size_t length = body.size() + 2;
    Buffer segment{0xff, marker, static_cast<uint8_t>(length >> 8), static_cast<uint8_t>(length)};
    std::ranges::copy(body, std::back_inserter(segment));
    return segment;
}

Buffer with(Buffer jpeg, size_t at, const Buffer& segment) {
    jpeg.insert(jpeg.begin() + static_cast<ptrdiff_t>(at), segment.begin(), segment.end());
    return jpeg;
}

TEST(Jpegs, WithAHugeHuffmanTableAreRefusedWhereverItIs) {
    const Buffer jpeg = encode_jpeg(Image(32, 32, kOchre), 90);
    Buffer table(1 + 16 + 16 * 255, 255);
    table[0] = 0;
    const Buffer huge = segment_of(0xc4, table);
    for (const size_t at : {size_t{2}, jpeg.size() - 2}) {
        EXPECT_THAT(read_picture(with(jpeg, at, huge)), FailsWith(Code::BadValue, "damaged"));
        EXPECT_FALSE(picture_size(with(jpeg, at, huge)));
    }
    // Among a camera's notes, the same bytes are no table.
    EXPECT_NEAR(read_picture(with(jpeg, 2, segment_of(0xe1, huge))).value().at(9, 9).r, 200, 2);
}

TEST(Jpegs, WhosePaddingWouldBeReadAsAHuffmanTableAreRefused) {
    Buffer jpeg(129, 0xff);
    jpeg.push_back(0xd8);
    jpeg = with(jpeg, jpeg.size(), segment_of(0xc0, {8, 0, 8, 0, 8, 1, 1, 0x11, 0}));
    jpeg = with(jpeg, jpeg.size(), {0xff, 0xc4, 0, 32, 0x13});
    EXPECT_THAT(read_picture(jpeg), FailsWith(Code::BadValue, "damaged"));
}

TEST(Jpegs, WithEndlessScansAreRefused) {
    Buffer jpeg = encode_jpeg(Image(32, 32, kOchre), 90);
    const Buffer scan(after(jpeg, "\xff\xda") - 2, jpeg.end() - 2);
    for (int more = 1; more <= 100; ++more) {
        EXPECT_TRUE(read_picture(jpeg)) << more;
        jpeg = with(jpeg, jpeg.size() - 2, scan);
    }
    EXPECT_THAT(read_picture(jpeg), FailsWith(Code::BadValue, "damaged"));
}

TEST(Jpegs, WithNoScanShowNothingOfEarlierMemory) {
    Buffer jpeg = encode_jpeg(Image(32, 32, kOchre), 90);
    ASSERT_TRUE(read_picture(jpeg));
    jpeg.erase(after(jpeg, "\xff\xda") - 2, jpeg.end() - 2);
    // Later versions of stb_image may refuse it.
    const Image image = read_picture(jpeg).value_or(Image(1, 1));
    EXPECT_TRUE(image.is_one_color());
    EXPECT_EQ(image.pixels[0].r, 0);
}

TEST(Pngs, ThatInflateToFarMoreThanTheirPixelsAreRefused) {
    const auto inflating_to = [](size_t bytes) {
        Buffer png = encode_png(Image(8, 8, kOchre)).value();
        uLongf size = compressBound(bytes);
        Buffer data(size);
        compress(data.data(), &size, Buffer(bytes).data(), bytes);
        png.erase(after(png, "IDAT") - 8, png.end() - 12);
        Buffer chunk{0,   0,  static_cast<uint8_t>(size >> 8), static_cast<uint8_t>(size), 'I', 'D',
                     'A', 'T'};
        // The four bytes past the data stand for its checksum, which is not read.
        std::copy_n(data.begin(), size + 4, std::back_inserter(chunk));
        return with(png, png.size() - 12, chunk);
    };
    EXPECT_TRUE(read_picture(inflating_to(1000)));
    EXPECT_THAT(read_picture(inflating_to(8U << 20)), FailsWith(Code::BadValue, "damaged"));
}

TEST(Pngs, MayStartWithAnEmptyChunkOfData) {
    Buffer png = encode_png(Image(8, 8, kOchre)).value();
    const auto first = static_cast<size_t>(after(png, "IDAT") - 8 - png.begin());
    const Buffer empty{0, 0, 0, 0, 'I', 'D', 'A', 'T', 0x35, 0xaf, 0x06, 0x1e};
    EXPECT_EQ(read_picture(with(png, first, empty)).value().at(7, 7), kOchre);
}

TEST(Pngs, OfOneColourOpenHoweverWellTheyDeflate) {
    const Buffer png =
        encode_png(Image(2048, 2048, kOchre), {.small = true, .may_be_indexed = true}).value();
    EXPECT_EQ(read_picture(png).value().at(2047, 2047), kOchre);
}

/// One row with each of the 256 indices, and a palette of `colors` that are all `grey`.
Buffer bmp_of_every_index(uint32_t colors, uint8_t grey) {
    Buffer bmp{'B', 'M'};
    const uint32_t pixels_at = 54 + 4 * colors;
    const uint32_t one_plane_of_8_bits = 1 | 8 << 16;
    for (const uint32_t field : {pixels_at + 256, 0U, pixels_at, 40U, 256U, 1U, one_plane_of_8_bits,
                                 0U, 256U, 0U, 0U, colors, 0U}) {
        for (int shift = 0; shift < 32; shift += 8)
            bmp.push_back(static_cast<uint8_t>(field >> shift));
    }
    bmp.resize(pixels_at, grey);
    for (int index = 0; index < 256; ++index) bmp.push_back(static_cast<uint8_t>(index));
    return bmp;
}

TEST(Bmps, WithAnIndexPastTheirPaletteShowNothingOfEarlierMemory) {
    const auto read_after_a_picture_of = [damaged = bmp_of_every_index(8, 1)](uint8_t grey) {
        EXPECT_EQ(read_picture(bmp_of_every_index(256, grey)).value().at(200, 0).g, grey);
        return read_picture(damaged).value().pixels;
    };
    EXPECT_TRUE(read_after_a_picture_of(10) == read_after_a_picture_of(90));
}

}  // namespace
}  // namespace leafcast::test
