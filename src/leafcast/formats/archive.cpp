#include "leafcast/formats/archive.h"

#include "leafcast/base/limits.h"
#include "leafcast/formats/identify.h"

namespace leafcast {
namespace {

constexpr uint32_t kWadEntryBytes = 32;
constexpr uint32_t kPakEntryBytes = 64;

ArchiveEntry read_wad_entry(ByteReader& directory) {
    ArchiveEntry entry;
    entry.offset = directory.read<uint32_t>();
    entry.size = directory.read<uint32_t>();
    directory.take(4);  // the size when unpacked: no game ever packed an entry
    entry.type = directory.read<LumpType>();
    directory.take(3);  // the kind of packing, and padding
    entry.name = directory.name(16);
    return entry;
}

ArchiveEntry read_pak_entry(ByteReader& directory) {
    ArchiveEntry entry;
    entry.name = directory.name(56);
    entry.offset = directory.read<uint32_t>();
    entry.size = directory.read<uint32_t>();
    return entry;
}

}  // namespace

std::string_view name_of(ArchiveFormat format) {
    constexpr std::string_view kNames[] = {"WAD2", "WAD3", "PAK"};
    return kNames[static_cast<size_t>(format)];
}

bool Archive::is_texture(const ArchiveEntry& entry) const {
    return entry.type == LumpType::HalfLifeTexture || entry.type == LumpType::QuakeTexture ||
           (entry.type == LumpType::PaletteOrSpray && format == ArchiveFormat::Wad3);
}

Result<ArchiveHeader> read_archive_header(Bytes start, uint64_t file_size) {
    const FileKind kind = identify(start);
    if (kind != FileKind::Wad && kind != FileKind::Pak) {
        return tl::make_unexpected(wrong_kind(start, "a WAD or PAK"));
    }
    return attempt([&] {
        ByteReader reader(start, "the header");
        const std::string magic = reader.name(4);
        const auto first = reader.read<uint32_t>();
        const auto second = reader.read<uint32_t>();
        const bool pak = kind == FileKind::Pak;
        const uint32_t count = pak ? second / kPakEntryBytes : first;
        check_limit(count, limits::kRecords, "entries");

        const ArchiveFormat wad = magic == "WAD2" ? ArchiveFormat::Wad2 : ArchiveFormat::Wad3;
        const ArchiveHeader header =
            pak ? ArchiveHeader{ArchiveFormat::Pak, file_size, first, count * kPakEntryBytes}
                : ArchiveHeader{wad, file_size, second, count * kWadEntryBytes};
        check_range(header.directory_offset, header.directory_size, file_size, "the directory");
        return header;
    });
}

Result<Archive> read_archive_directory(const ArchiveHeader& header, Bytes directory) {
    return attempt([&] {
        Archive archive{header.format, {}, {}};
        ByteReader reader(directory, "the directory");
        while (reader.remaining() > 0) {
            ArchiveEntry entry = header.format == ArchiveFormat::Pak ? read_pak_entry(reader)
                                                                     : read_wad_entry(reader);
            if (uint64_t{entry.offset} + entry.size <= header.file_size) {
                archive.entries.push_back(std::move(entry));
            } else {
                archive.lost.push_back(entry.name);
            }
        }
        return archive;
    });
}

}  // namespace leafcast
