#include "leafcast/leaf/leaf_file.h"

#include "leafcast/formats/identify.h"
#include "leafcast/leaf/level_checks.h"

namespace leafcast {
namespace {

/// Version 2 has two more tables before the last, for labels and for land. No record changed.
void from_version_1(std::vector<std::byte>& block) {
    constexpr size_t kAdded = 2 * sizeof(Range);
    RecordCheck("header", 0).that(block.size() >= sizeof(LevelHeader) - kAdded, "size");
    block.insert(block.begin() + (sizeof(LevelHeader) - kAdded - sizeof(Range)), kAdded,
                 std::byte{0});
    for (Range& table : reinterpret_cast<LevelHeader*>(block.data())->tables) table.first += kAdded;
}

}  // namespace

Buffer write_leaf(std::span<const std::byte> block) {
    Buffer file;
    append(file, LeafHeader{LeafHeader::kMagic, kLevelVersion, size_of(block), checksum_of(block)});
    file.resize(sizeof(LeafHeader) + block.size());
    std::ranges::copy(block, std::as_writable_bytes(std::span(file)).last(block.size()).begin());
    return file;
}

Result<std::vector<std::byte>> read_leaf(Bytes file) {
    return attempt([&] {
        if (identify(file) != FileKind::Leaf) throw wrong_kind(file, "a cooked level");
        ByteReader in(file, "the level");
        const auto header = in.read<LeafHeader>();
        if (header.version < 1 || header.version > kLevelVersion) {
            refuse(Code::UnsupportedVersion,
                   "it is a level of version {}, and this leafcast reads up to version {}",
                   header.version, kLevelVersion);
        }
        const auto bytes = std::as_bytes(in.take(header.block_bytes));
        if (checksum_of(bytes) != header.checksum)
            refuse(Code::BadValue, "it is damaged: its checksum is wrong");
        std::vector<std::byte> block(bytes.begin(), bytes.end());
        if (header.version == 1) from_version_1(block);
        check_level(block);
        return block;
    });
}

}  // namespace leafcast
