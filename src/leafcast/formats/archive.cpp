#include "leafcast/formats/archive.h"

#include "leafcast/core/limits.h"
#include "leafcast/formats/identify.h"
#include "leafcast/formats/stb_image.h"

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

ArchiveEntry read_zip_record(ByteReader& directory) {
    if (as_text(directory.take(4)) != "PK\1\2") refuse(Code::BadValue, "the directory is damaged");
    directory.take(16);  // versions, what the entry's own header repeats, a date and a checksum
    ArchiveEntry entry;
    entry.packed_size = directory.read<uint32_t>();
    entry.size = directory.read<uint32_t>();
    const auto [name, extra, comment] = directory.read<std::array<uint16_t, 3>>();
    directory.take(8);  // a disk's number, and attributes
    entry.offset = directory.read<uint32_t>();
    entry.name = directory.name(name);
    directory.take(size_t{extra} + comment);
    return entry;
}

}  // namespace

std::string_view name_of(ArchiveFormat format) {
    constexpr std::string_view kNames[] = {"WAD2", "WAD3", "PAK", "ZIP"};
    return kNames[static_cast<size_t>(format)];
}

bool Archive::is_texture(const ArchiveEntry& entry) const {
    return entry.type == LumpType::HalfLifeTexture || entry.type == LumpType::QuakeTexture ||
           (entry.type == LumpType::PaletteOrSpray && format == ArchiveFormat::Wad3);
}

Result<ArchiveHeader> read_archive_header(Bytes start, uint64_t file_size) {
    const FileKind kind = identify(start);
    if (kind != FileKind::Wad && kind != FileKind::Pak) {
        return tl::make_unexpected(wrong_kind(start, "a WAD, PAK or ZIP"));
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

Result<ArchiveHeader> read_zip_header(Bytes end, uint64_t file_size) {
    return attempt([&] {
        const size_t at = as_text(end).rfind("PK\5\6");
        if (at == std::string_view::npos) refuse(Code::Truncated, "cut short: it has no directory");
        ByteReader reader(end.subspan(at), "the header");
        reader.take(12);  // disks' numbers, and counts that the directory tells too
        const auto [size, offset] = reader.read<std::array<uint32_t, 2>>();
        if (offset == UINT32_MAX)
            refuse(Code::UnsupportedVersion, "it is a ZIP64 archive, which the games cannot read");
        check_range(offset, size, file_size, "the directory");
        return ArchiveHeader{ArchiveFormat::Zip, file_size, offset, size};
    });
}

Result<uint64_t> zip_entry_extent(Bytes header, const ArchiveEntry& entry) {
    return attempt([&] {
        ByteReader reader(header, "an entry's header");
        reader.take(kZipEntryHeaderBytes - 4);
        const auto [name, extra] = reader.read<std::array<uint16_t, 2>>();
        return uint64_t{kZipEntryHeaderBytes} + name + extra + entry.packed_size;
    });
}

Result<Buffer> read_zip_entry(Bytes extent, const ArchiveEntry& entry) {
    constexpr uint16_t kStored = 0;
    constexpr uint16_t kDeflated = 8;
    return attempt([&] {
        const int64_t start = std::ssize(extent) - entry.packed_size;
        const Bytes packed = slice(extent, start, entry.packed_size, "the entry");
        const auto [flags, method] =
            ByteReader(slice(extent, 6, 4, "the entry"), "").read<std::array<uint16_t, 2>>();
        if ((flags & 1) != 0 || (method != kStored && method != kDeflated))
            refuse(Code::UnsupportedVersion,
                   "it has a password, or is packed with something other than Deflate");
        if (method == kStored && packed.size() == entry.size)
            return Buffer(packed.begin(), packed.end());
        check_limit(entry.size, std::min(limits::kFileBytes, kDeflatesBestRatio * packed.size()),
                    "bytes when unpacked");
        // stb_image reads a little ahead, where a zlib stream would have its checksum.
        std::string padded(as_text(packed));
        padded.append(8, '\0');
        Buffer bytes(entry.size);
        if (method != kDeflated ||
            stbi_zlib_decode_noheader_buffer(reinterpret_cast<char*>(bytes.data()),
                                             static_cast<int>(bytes.size()), padded.data(),
                                             static_cast<int>(padded.size())) != std::ssize(bytes))
            refuse(Code::BadValue, "its packed bytes are damaged");
        return bytes;
    });
}

Result<Archive> read_archive_directory(const ArchiveHeader& header, Bytes directory) {
    return attempt([&] {
        Archive archive{header.format, {}, {}};
        ByteReader reader(directory, "the directory");
        while (reader.remaining() > 0) {
            const bool is_zip = header.format == ArchiveFormat::Zip;
            ArchiveEntry entry = is_zip                                ? read_zip_record(reader)
                                 : header.format == ArchiveFormat::Pak ? read_pak_entry(reader)
                                                                       : read_wad_entry(reader);
            if (is_zip && entry.name.ends_with('/')) continue;  // a folder
            if (uint64_t{entry.offset} + (is_zip ? entry.packed_size : entry.size) <=
                header.file_size) {
                archive.entries.push_back(std::move(entry));
            } else {
                archive.lost.push_back(entry.name);
            }
        }
        return archive;
    });
}

}  // namespace leafcast
