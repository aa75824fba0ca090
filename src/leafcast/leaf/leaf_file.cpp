#include "leafcast/leaf/leaf_file.h"

#include "leafcast/core/checksum.h"
#include "leafcast/formats/identify.h"
#include "leafcast/leaf/level_checks.h"
#include "leafcast/level/leaf_header.h"

namespace leafcast {

Buffer write_leaf(std::span<const std::byte> block) {
    Buffer file;
    append(file,
           LeafHeader{LeafHeader::kMagic, version_of(block), size_of(block), checksum_of(block)});
    file.resize(sizeof(LeafHeader) + block.size());
    std::ranges::copy(block, std::as_writable_bytes(std::span(file)).last(block.size()).begin());
    return file;
}

Result<std::vector<std::byte>> read_leaf(Bytes file) {
    return attempt([&] {
        if (identify(file) != FileKind::Leaf) throw wrong_kind(file, "a cooked level");
        ByteReader in(file, "the level");
        const auto header = in.read<LeafHeader>();
        if (header.version < kUntaggedLevelVersion || header.version > kLevelVersion) {
            refuse(Code::UnsupportedVersion,
                   "it is a level of version {}, and this leafcast reads versions {} to {}",
                   header.version, kUntaggedLevelVersion, kLevelVersion);
        }
        const auto bytes = std::as_bytes(in.take(header.block_bytes));
        if (checksum_of(bytes) != header.checksum)
            refuse(Code::BadValue, "it is damaged: its checksum is wrong");
        std::vector<std::byte> block(bytes.begin(), bytes.end());
        RecordCheck("header", 0).that(header.version == version_of(block), "version");
        check_level(block);
        return block;
    });
}

}  // namespace leafcast
