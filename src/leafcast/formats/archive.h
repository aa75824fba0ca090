// WAD, PAK and ZIP (`.pk3`): a header, a directory, and the entries' bytes. The readers take the
// first two apart, so that one texture can be had from a large archive without reading the rest.
#pragma once

#include <string>
#include <vector>

#include "leafcast/base/bytes.h"

namespace leafcast {

inline constexpr size_t kArchiveHeaderBytes = 12;

enum class ArchiveFormat { Wad2, Wad3, Pak, Zip };

std::string_view name_of(ArchiveFormat format);

enum class LumpType : uint8_t {
    None = 0,               ///< a PAK's entries have no type
    PaletteOrSpray = 0x40,  ///< a palette in a WAD2, a texture in a WAD3
    Picture = 0x42,
    HalfLifeTexture = 0x43,
    QuakeTexture = 0x44,
    Font = 0x46,
};

struct ArchiveHeader {
    ArchiveFormat format;
    uint64_t file_size;
    uint32_t directory_offset;
    uint32_t directory_size;
};

struct ArchiveEntry {
    std::string name;
    uint32_t offset = 0;  ///< with `size`, checked against the file
    uint32_t size = 0;
    LumpType type = LumpType::None;
    /// Of a ZIP's entry, whose `offset` is that of its own header: see read_zip_entry().
    uint32_t packed_size = 0;
};

struct Archive {
    ArchiveFormat format;
    std::vector<ArchiveEntry> entries;
    std::vector<std::string> lost;  ///< the names of those that lie past the end of the file

    [[nodiscard]] bool is_texture(const ArchiveEntry& entry) const;
};

Result<ArchiveHeader> read_archive_header(Bytes start, uint64_t file_size);

/// A ZIP's is at its end: give it this many of the last bytes.
inline constexpr size_t kZipEndBytes = 22 + 0xffff;
Result<ArchiveHeader> read_zip_header(Bytes end, uint64_t file_size);

Result<Archive> read_archive_directory(const ArchiveHeader& header, Bytes directory);

/// The header of a ZIP's entry has this many bytes, and then a name and more.
inline constexpr size_t kZipEntryHeaderBytes = 30;
/// From the entry's offset to the end of its packed bytes.
Result<uint64_t> zip_entry_extent(Bytes header, const ArchiveEntry& entry);
/// Unpacks those bytes.
Result<Buffer> read_zip_entry(Bytes extent, const ArchiveEntry& entry);

}  // namespace leafcast
