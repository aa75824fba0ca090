// WAD, PAK and ZIP (`.pk3`): a header, a directory, and the entries' bytes. The readers take the
// first two apart, so that one texture can be had from a large archive without reading the rest.
#pragma once

#include <string>
#include <vector>

#include "leafcast/base/bytes.h"

namespace leafcast {

/// How many of a file's first bytes read_archive_header() needs.
inline constexpr size_t kArchiveHeaderBytes = 12;

enum class ArchiveFormat { Wad2, Wad3, Pak, Zip };

std::string_view name_of(ArchiveFormat format);

/// What an entry of a WAD holds, by the number in its directory.
enum class LumpType : uint8_t {
    None = 0,               ///< entries of a PAK or ZIP have no type
    PaletteOrSpray = 0x40,  ///< a palette in a WAD2, a texture in a WAD3
    Picture = 0x42,
    HalfLifeTexture = 0x43,
    QuakeTexture = 0x44,
    Font = 0x46,
};

/// An archive's format, and where its directory lies. Offsets and sizes are in bytes.
struct ArchiveHeader {
    ArchiveFormat format;
    uint64_t file_size;
    uint32_t directory_offset;
    uint32_t directory_size;
};

/// One file or lump in an archive.
struct ArchiveEntry {
    std::string name;
    uint32_t offset = 0;  ///< from the start of the archive; checked against its size
    uint32_t size = 0;    ///< in bytes, when unpacked
    LumpType type = LumpType::None;
    /// The compressed size of a ZIP's entry. The `offset` of such an entry is that of its own
    /// header, and not of its data: see zip_entry_extent() and read_zip_entry().
    uint32_t packed_size = 0;
};

/// An archive's directory.
struct Archive {
    ArchiveFormat format;
    std::vector<ArchiveEntry> entries;
    std::vector<std::string> lost;  ///< names of the entries that lie past the end of the file

    [[nodiscard]] bool is_texture(const ArchiveEntry& entry) const;
};

/// Reads the header of a WAD or PAK from its first kArchiveHeaderBytes.
Result<ArchiveHeader> read_archive_header(Bytes start, uint64_t file_size);

/// A ZIP's header is at its end, within this many of the last bytes.
inline constexpr size_t kZipEndBytes = 22 + 0xffff;
/// Reads the header of a ZIP from its last kZipEndBytes, or from all of a shorter file.
Result<ArchiveHeader> read_zip_header(Bytes end, uint64_t file_size);

/// `directory` is the part of the file that `header` points to.
Result<Archive> read_archive_directory(const ArchiveHeader& header, Bytes directory);

/// The size of the fixed part of a ZIP entry's own header. A name and extra fields follow it.
inline constexpr size_t kZipEntryHeaderBytes = 30;
/// Returns the number of bytes from the entry's offset to the end of its packed data. `header` is
/// the kZipEntryHeaderBytes at that offset.
Result<uint64_t> zip_entry_extent(Bytes header, const ArchiveEntry& entry);
/// Unpacks a stored or deflated entry. `extent` is the bytes that zip_entry_extent() measured.
Result<Buffer> read_zip_entry(Bytes extent, const ArchiveEntry& entry);

}  // namespace leafcast
