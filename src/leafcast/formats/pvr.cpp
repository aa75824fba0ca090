#include "leafcast/formats/pvr.h"

#include <algorithm>

#include "leafcast/formats/identify.h"

namespace leafcast {
namespace {

enum class Order : uint8_t {
    Twiddled = 1,
    TwiddledMips,
    Quantised,
    QuantisedMips,
    Rows = 9,
    TwiddledRectangle = 13,
    PaddedMips = 18,  ///< as in video memory
};

struct PvrHeader {
    std::array<char, 4> magic;
    uint32_t size;  ///< of what follows; some tools leave it 0
    ChipPixel pixel;
    Order order;
    uint16_t unused;
    uint16_t width, height;
};

/// Before the smallest 16-bit mip, a file has one texel of padding where the chip has three.
constexpr uint32_t kPaddingLeftOut = 4;

/// A texel's index. A twiddled rectangle is stored as squares, side by side or one under another.
uint32_t place_in(const PvrHeader& header, uint32_t x, uint32_t y) {
    if (header.order == Order::Rows) return y * header.width + x;
    const uint32_t side = std::min(header.width, header.height);
    return (x / side + y / side) * side * side + twiddled(x % side, y % side);
}

void check_header(const PvrHeader& header) {
    if (header.pixel > ChipPixel::Argb4444) {
        refuse(Code::UnsupportedVersion,
               "its pixel format, {}, is not ARGB1555, RGB565 or ARGB4444",
               static_cast<int>(header.pixel));
    }
    const Order order = header.order;
    const bool is_square_only = (order >= Order::TwiddledMips && order <= Order::QuantisedMips) ||
                                order == Order::PaddedMips;
    if (!is_square_only && order != Order::Twiddled && order != Order::Rows &&
        order != Order::TwiddledRectangle) {
        refuse(Code::UnsupportedVersion, "its layout, {}, is not twiddled, VQ or plain rows",
               static_cast<int>(order));
    }
    const auto is_a_side = [](uint32_t side) {
        return std::has_single_bit(side) && side >= kLeastChipSide && side <= kMostChipSide;
    };
    if (!is_a_side(header.width) || !is_a_side(header.height) ||
        (is_square_only && header.width != header.height)) {
        refuse(Code::BadValue, "it is {}x{}, but its sides must be powers of two from {} to {}{}",
               header.width, header.height, kLeastChipSide, kMostChipSide,
               is_square_only ? ", and equal" : "");
    }
}

Buffer file_of(ChipPixel pixel, Order order, uint32_t width, uint32_t height, const Buffer& data) {
    Buffer file{'G', 'B', 'I', 'X', 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
    append(file, PvrHeader{{'P', 'V', 'R', 'T'},
                           size_of(data) + 8,
                           pixel,
                           order,
                           0,
                           static_cast<uint16_t>(width),
                           static_cast<uint16_t>(height)});
    file.insert(file.end(), data.begin(), data.end());
    return file;
}

}  // namespace

Result<Image> read_pvr(Bytes file) {
    return attempt([&] {
        if (identify(file) != FileKind::Pvr) throw wrong_kind(file, "a PVR texture");
        // An index for Sega's libraries may come first. Tools misstate its size, of 4 or 8.
        const size_t start = as_text(file).substr(0, 20).find("PVRT");
        if (start == std::string_view::npos)
            refuse(Code::BadValue, "no PVRT header follows its GBIX");
        ByteReader in(file.subspan(start), "a PVR texture");
        const auto header = in.read<PvrHeader>();
        check_header(header);

        const Order order = header.order;
        const ChipLayout layout{header.pixel, static_cast<uint8_t>(std::countr_zero(header.width)),
                                order == Order::Quantised || order == Order::QuantisedMips,
                                order == Order::TwiddledMips || order == Order::QuantisedMips ||
                                    order == Order::PaddedMips};
        const uint32_t top =
            layout.offset_of(header.width) - (order == Order::TwiddledMips ? kPaddingLeftOut : 0);
        Image image(header.width, header.height);
        const Bytes texels = in.take(top + image.pixels.size() * 2 / (layout.quantised ? 8 : 1));
        for (uint32_t y = 0; y < image.height; ++y) {
            for (uint32_t x = 0; x < image.width; ++x) {
                image.at(x, y) =
                    layout.quantised
                        ? chip_texel(texels.data(), layout, image.width, x, y)
                        : unpacked(&texels[top + 2 * place_in(header, x, y)], header.pixel);
            }
        }
        return image;
    });
}

Buffer write_pvr(ChipLayout layout, Bytes texels) {
    const Order order = layout.quantised ? (layout.mipped ? Order::QuantisedMips : Order::Quantised)
                                         : (layout.mipped ? Order::TwiddledMips : Order::Twiddled);
    Buffer data(texels.begin() + (order == Order::TwiddledMips ? kPaddingLeftOut : 0),
                texels.end());
    data.resize(texels.size());
    return file_of(layout.pixel, order, layout.side(), layout.side(), data);
}

Buffer write_pvr(const Image& image, ChipPixel pixel) {
    Buffer data;
    for (const Rgba texel : image.pixels) append(data, packed(texel, pixel));
    return file_of(pixel, Order::Rows, image.width, image.height, data);
}

}  // namespace leafcast
