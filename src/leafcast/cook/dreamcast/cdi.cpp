#include "leafcast/cook/dreamcast/cdi.h"

#include "leafcast/level/dreamcast/level_pack.h"

namespace leafcast::dreamcast {
namespace {

constexpr uint32_t kPregap = 150;
constexpr uint32_t kSilentSectors = 302;
constexpr size_t kAudioSectorBytes = 2352;

/// A CD-ROM XA sector of Mode 2 Form 1, from its header on (ECMA-130). The header counts as zeros
/// in the error codes, and an image leaves it out.
class XaSector {
public:
    explicit XaSector(Bytes data) {
        constexpr uint8_t kIsData = 8;
        bytes_[kHeader + 2] = bytes_[kHeader + 6] = kIsData;
        std::ranges::copy(data, &bytes_[kHeader + kSubheader]);
        const uint32_t code =
            detection_code(std::span(bytes_).subspan(kHeader, kSubheader + kSectorBytes));
        std::memcpy(&bytes_[kHeader + kSubheader + kSectorBytes], &code, sizeof(code));
        add_parity(86, 24, 2, 86);   // P, down the columns
        add_parity(52, 43, 86, 88);  // Q, along the diagonals
    }

    [[nodiscard]] Bytes stored() const { return std::span(bytes_).subspan(kHeader); }

private:
    static constexpr size_t kHeader = 4;
    static constexpr size_t kSubheader = 8;

    static uint32_t detection_code(Bytes bytes) {
        static constexpr auto kSteps = [] {
            std::array<uint32_t, 256> steps{};
            for (uint32_t byte = 0; byte < steps.size(); ++byte) {
                steps[byte] = byte;
                for (int bit = 0; bit < 8; ++bit)
                    steps[byte] = steps[byte] >> 1 ^ (steps[byte] % 2 * 0xd8018001);
            }
            return steps;
        }();
        uint32_t code = 0;
        for (const uint8_t byte : bytes) code = code >> 8 ^ kSteps[(code ^ byte) & 255];
        return code;
    }

    /// Multiplies by two in the Reed-Solomon code's Galois field.
    static constexpr uint8_t doubled(uint8_t value) {
        return static_cast<uint8_t>(value << 1 ^ (value >> 7) * 0x1d);
    }

    /// Gives each word of the code its two Reed-Solomon bytes, after all that the words cover.
    /// Words go in pairs, one for each byte of 16 bits.
    void add_parity(size_t words, size_t length, size_t pair_step, size_t step) {
        static constexpr auto kThirds = [] {
            std::array<uint8_t, 256> thirds{};
            for (size_t i = 0; i < thirds.size(); ++i)
                thirds[i ^ doubled(static_cast<uint8_t>(i))] = static_cast<uint8_t>(i);
            return thirds;
        }();
        const size_t covered = words * length;
        for (size_t word = 0; word < words; ++word) {
            uint8_t sum = 0;
            uint8_t weighted = 0;
            for (size_t i = 0, at = word / 2 * pair_step + word % 2; i < length; ++i) {
                sum ^= bytes_[at];
                weighted = doubled(weighted ^ bytes_[at]);
                at = at + step < covered ? at + step : at + step - covered;
            }
            bytes_[covered + word] = kThirds[doubled(weighted) ^ sum];
            bytes_[covered + words + word] = bytes_[covered + word] ^ sum;
        }
    }

    std::array<uint8_t, 2340> bytes_{};
};

/// A session of one track, as version 2 of the format has it. What is left as zeros, no reader
/// looks at.
void append_session(Buffer& out, bool is_data, uint32_t first_sector, uint32_t sectors) {
    constexpr std::array<uint8_t, 10> kMark{0, 0, 1, 0, 0, 0, 255, 255, 255, 255};
    const auto skip = [&](size_t count) { out.resize(out.size() + count); };
    append(out, uint16_t{1});
    skip(4);
    append(out, std::array{kMark, kMark});
    skip(28);
    append(out, uint16_t{2});  // indices
    append(out, std::array{kPregap, sectors});
    skip(6);
    // Its mode; and after a spare, its session and its number in that.
    append(out, std::array{is_data ? 2U : 0U, 0U, is_data ? 1U : 0U, 0U, first_sector,
                           kPregap + sectors});
    skip(16);
    // Which size of sector it has, and its control bits.
    append(out, std::array{is_data ? 1U : 2U, is_data ? 4U : 0U});
    skip(25 + 12);
}

}  // namespace

Buffer write_cdi(Bytes volume) {
    constexpr uint32_t kVersion2 = 0x80000004;
    const uint32_t sectors = size_of(volume) / kSectorBytes;
    Buffer image((kPregap + kSilentSectors) * kAudioSectorBytes);
    image.reserve(image.size() + (size_t{kPregap} + sectors) * kAudioSectorBytes);
    const auto add = [&](Bytes data) {
        const XaSector sector(data);
        image.insert(image.end(), sector.stored().begin(), sector.stored().end());
    };
    for (uint32_t i = 0; i < kPregap; ++i) add({});
    for (size_t i = 0; i < sectors; ++i) add(volume.subspan(i * kSectorBytes, kSectorBytes));

    const uint32_t sessions_at = size_of(image);
    append(image, uint16_t{2});
    append_session(image, false, 0, kSilentSectors);
    append_session(image, true, kCdDataSector, sectors);
    append(image, std::array{kVersion2, sessions_at});
    return image;
}

}  // namespace leafcast::dreamcast
