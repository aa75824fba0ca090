#include "leafcast/cook/dreamcast/iso9660.h"

#include "leafcast/base/text.h"
#include "leafcast/level/dreamcast/level_pack.h"

namespace leafcast::dreamcast {
namespace {

// Sectors of the volume. The one after the descriptor ends the descriptors.
constexpr uint32_t kDescriptorAt = 16;
constexpr uint32_t kLittlePathsAt = 18;
constexpr uint32_t kBigPathsAt = 19;
constexpr uint32_t kRootAt = 20;
/// A drive reads ahead, and fails at the end of a track.
constexpr uint32_t kRunOut = 150;

constexpr std::string_view kItself{"\0", 1};
constexpr std::string_view kItsParent = "\1";

uint32_t sectors_for(size_t bytes) {
    return static_cast<uint32_t>((bytes + kSectorBytes - 1) / kSectorBytes);
}

template <class Number>
void append_big(Buffer& out, Number number) {
    append(out, number);
    std::ranges::reverse(std::span(out).last(sizeof(number)));
}

template <class Number>
void append_both(Buffer& out, Number number) {
    append(out, number);
    append_big(out, number);
}

void append_field(Buffer& out, std::string_view text, size_t width) {
    const size_t end = out.size() + width;
    out.insert(out.end(), text.begin(), text.end());
    out.resize(end, ' ');
}

void append_record(Buffer& out, std::string_view name, uint32_t sector, uint32_t bytes) {
    constexpr uint8_t kIsAFolder = 2;
    const size_t start = out.size();
    out.resize(start + 2);
    append_both(out, sector);
    append_both(out, bytes);
    out.resize(out.size() + 7);  // its date
    append(out, std::array<uint8_t, 3>{name.size() == 1 ? kIsAFolder : uint8_t{0}});
    append_both(out, uint16_t{1});  // its volume
    out.push_back(static_cast<uint8_t>(name.size()));
    out.insert(out.end(), name.begin(), name.end());
    out.resize(out.size() + out.size() % 2);
    out[start] = static_cast<uint8_t>(out.size() - start);
}

void append_descriptor(Buffer& out, std::string_view label, uint32_t first_sector,
                       uint32_t sectors) {
    constexpr uint32_t kPathTableBytes = 10;
    append_field(out, "\1CD001\1", 7);
    out.push_back(0);
    append_field(out, "SEGA SEGAKATANA", 32);
    append_field(out, label, 32);
    out.resize(out.size() + 8);
    append_both(out, sectors);
    out.resize(out.size() + 32);
    // It is the first volume of one.
    for (const uint16_t number : {uint16_t{1}, uint16_t{1}, uint16_t{kSectorBytes}})
        append_both(out, number);
    append_both(out, kPathTableBytes);
    append(out, std::array{first_sector + kLittlePathsAt, 0U});
    for (const uint32_t sector : {first_sector + kBigPathsAt, 0U}) append_big(out, sector);
    append_record(out, kItself, first_sector + kRootAt, kSectorBytes);
    append_field(out, "", size_t{3} * 128);  // the set, the publisher and the preparer
    append_field(out, "LEAFCAST", 128 + 3 * 37);
    for (int date = 0; date < 4; ++date) append_name(out, "0000000000000000", 17);
    out.push_back(1);  // the version of its records
}

}  // namespace

Buffer write_iso9660(std::string_view label, Bytes system_area, std::span<const IsoFile> files,
                     uint32_t first_sector) {
    Buffer root;
    for (const std::string_view name : {kItself, kItsParent})
        append_record(root, name, first_sector + kRootAt, kSectorBytes);
    uint32_t next = kRootAt + 1;
    for (const auto& [name, bytes] : files) {
        append_record(root, formatted("{};1", name), first_sector + next, size_of(bytes));
        next += sectors_for(bytes.size());
    }

    Buffer image(system_area.begin(), system_area.end());
    const auto go_to = [&](uint32_t sector) { image.resize(size_t{sector} * kSectorBytes); };
    go_to(kDescriptorAt);
    append_descriptor(image, label, first_sector, next + kRunOut);
    go_to(kDescriptorAt + 1);
    append_field(image, "\377CD001\1", 7);
    // Each table has the root alone: the length of its name, its sector and its parent.
    go_to(kLittlePathsAt);
    append(image, uint16_t{1});
    append(image, first_sector + kRootAt);
    append(image, uint16_t{1});
    go_to(kBigPathsAt);
    append(image, uint16_t{1});
    append_big(image, first_sector + kRootAt);
    append_big(image, uint16_t{1});
    go_to(kRootAt);
    image.insert(image.end(), root.begin(), root.end());
    for (const IsoFile& file : files) {
        go_to(sectors_for(image.size()));
        image.insert(image.end(), file.bytes.begin(), file.bytes.end());
    }
    go_to(next + kRunOut);
    return image;
}

}  // namespace leafcast::dreamcast
