#include "leafcast/formats/lit.h"

#include <algorithm>
#include <cmath>

#include "leafcast/formats/identify.h"

namespace leafcast {

Buffer rgb_from_e5bgr9(Bytes samples) {
    // A channel is mantissa * 2^(exponent - 24), and 1.0 is a byte of 128.
    constexpr int kExponentBias = 24 - 7;
    Buffer rgb;
    rgb.reserve(samples.size() / 4 * 3);
    ByteReader reader(samples, "the light");
    while (reader.remaining() >= 4) {
        const auto packed = reader.read<uint32_t>();
        const float scale = std::ldexp(1.0F, static_cast<int>(packed >> 27) - kExponentBias);
        for (const unsigned shift : {0U, 9U, 18U}) {
            const float value = static_cast<float>(packed >> shift & 511) * scale;
            rgb.push_back(static_cast<uint8_t>(std::min(value, 255.0F)));
        }
    }
    return rgb;
}

Result<Buffer> read_lit(Bytes file, size_t grey_samples) {
    constexpr uint32_t kRgbVersion = 1;
    constexpr uint32_t kE5bgr9Version = 0x10001;
    if (!as_text(file).starts_with("QLIT")) {
        return tl::make_unexpected(wrong_kind(file, "a .lit file"));
    }
    return attempt([&] {
        ByteReader reader(file.subspan(4), "the header");
        const auto version = reader.read<uint32_t>();
        if (version != kRgbVersion && version != kE5bgr9Version) {
            refuse(Code::UnsupportedVersion, "unknown .lit version {}", version);
        }
        const Bytes samples = reader.take(reader.remaining());
        Buffer rgb = version == kRgbVersion ? Buffer(samples.begin(), samples.end())
                                            : rgb_from_e5bgr9(samples);
        if (grey_samples != 0 && rgb.size() != 3 * grey_samples) {
            refuse(Code::BadValue,
                   "it holds {} samples and the map {}, so it is from another compile",
                   rgb.size() / 3, grey_samples);
        }
        return rgb;
    });
}

Buffer write_lit(Bytes rgb) {
    constexpr std::array<uint8_t, 8> kHeader{'Q', 'L', 'I', 'T', 1, 0, 0, 0};
    Buffer file(kHeader.size() + rgb.size());
    std::ranges::copy(rgb, std::ranges::copy(kHeader, file.begin()).out);
    return file;
}

}  // namespace leafcast
