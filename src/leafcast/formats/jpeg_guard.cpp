#include "leafcast/formats/jpeg_guard.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace leafcast {
namespace {

enum JpegMarker : uint8_t {
    kHuffmanTables = 0xc4,
    kFirstRestart = 0xd0,
    kStartOfImage = 0xd8,
    kEndOfImage = 0xd9,
    kStartOfScan = 0xda,
    kMarkerPrefix = 0xff,
};

Bytes without_first(Bytes bytes, size_t count) {
    return bytes.subspan(std::min(count, bytes.size()));
}

/// Leaves `rest` after the next marker, and returns that. The end of the file is kEndOfImage.
uint8_t take_marker(Bytes& rest) {
    rest = {std::ranges::find(rest, kMarkerPrefix), rest.end()};
    while (!rest.empty() && rest[0] == kMarkerPrefix) rest = rest.subspan(1);
    if (rest.empty()) return kEndOfImage;
    return std::exchange(rest, rest.subspan(1))[0];
}

/// `rest` starts with a segment of tables, which says that it has `length` bytes. Like stb_image,
/// this follows a table that runs on past them.
bool has_huge_table(Bytes rest, size_t length) {
    // An 8-bit picture needs 176 codes at most, and stb_image uses 255 to mean none.
    constexpr size_t kMostCodes = 255;
    constexpr size_t kCodeLengths = 16;
    for (size_t at = 2; at < std::min(length, rest.size());) {
        const Bytes table = rest.subspan(at + 1);
        const Bytes counts = table.first(std::min(kCodeLengths, table.size()));
        const size_t codes = std::accumulate(counts.begin(), counts.end(), size_t{0});
        if (codes > kMostCodes) return true;
        at += 1 + kCodeLengths + codes;
    }
    return false;
}

}  // namespace

bool is_harmful_jpeg(Bytes file) {
    // Each scan may visit every pixel. Encoders make about ten.
    constexpr int kMostScans = 100;
    if (file.size() < 2 || file[0] != kMarkerPrefix) return false;
    // No encoder pads the first marker. stb_image cannot rewind over long padding, and would then
    // read other bytes than those that are checked here.
    if (file[1] == kMarkerPrefix) return true;
    if (take_marker(file) != kStartOfImage) return false;
    int scans = 0;
    for (uint8_t marker = 0; marker != kEndOfImage; marker = take_marker(file)) {
        // A 0 follows each 0xff of coded data. Neither that nor a restart begins a segment.
        if (marker == 0 || (marker >= kFirstRestart && marker < kStartOfImage) || file.size() < 2)
            continue;
        const size_t length = size_t{file[0]} << 8 | file[1];
        if (marker == kHuffmanTables && has_huge_table(file, length)) return true;
        if (marker == kStartOfScan && ++scans > kMostScans) return true;
        file = without_first(file, length);
    }
    return false;
}

}  // namespace leafcast
