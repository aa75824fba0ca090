// A disc's levels, in one file: a header, an entry for each level, their lists of pieces, and the
// pieces.
#pragma once

#include <cstring>
#include <optional>

#include "leafcast/core/checksum.h"
#include "leafcast/level/leaf_header.h"
#include "leafcast/level/level.h"

namespace leafcast::dreamcast {

inline constexpr uint32_t kSectorBytes = 2048;
/// In the disc's root.
inline constexpr std::string_view kPackName = "LEVELS.PAK";
/// Each level of a disc leaves at least this much RAM: for reading the disc, for music, and for the
/// last save and the levels that were left.
inline constexpr uint32_t kCampaignBytes = 1280U << 10;
inline constexpr uint32_t kDiscWindowBytes = 32 * kSectorBytes;
inline constexpr uint32_t kMostPackedLevels = 1024;

struct PackHeader {
    static constexpr TableTag kMagic = "LPAK";

    TableTag magic = kMagic;
    uint32_t level_version = kLevelVersion;
    uint32_t levels = 0;      ///< the first is where the disc starts
    uint32_t most_bytes = 0;  ///< the most RAM that one level takes, with its state as it runs
};

struct PackEntry {
    std::array<char, 64> name;  ///< in lower case; a NUL ends it
    Range pieces;               ///< the byte at which their list starts, and how many there are
    uint32_t block_bytes;
    uint32_t checksum;  ///< of the block
};

/// A piece of a level's block, which several levels may share. A level's pieces are listed in the
/// file's order, since a drive is slow to seek.
struct PackPiece {
    uint32_t in_file, in_block, bytes;
};

/// `Sectors::read(first, out)` fills `out` from that sector of the file on, or returns false.
template <class Sectors>
class PackReader {
public:
    /// `window` is whole sectors, and must be free for as long as this lasts.
    PackReader(Sectors& sectors, uint32_t file_bytes, std::span<std::byte> window)
        : sectors_(sectors), file_bytes_(file_bytes), window_(window) {}

    std::optional<PackHeader> header() {
        PackHeader header;
        const bool is_sound = read(0, std::span(&header, 1)) &&
                              header.magic == PackHeader::kMagic &&
                              header.level_version == kLevelVersion;
        return is_sound ? std::optional(header) : std::nullopt;
    }

    std::optional<PackEntry> entry(uint32_t index) {
        PackEntry entry{};
        if (!read(static_cast<uint32_t>(sizeof(PackHeader) + index * sizeof(entry)),
                  std::span(&entry, 1)))
            return std::nullopt;
        entry.name.back() = 0;
        return entry;
    }

    /// Puts a level's block at the start of `room`, which is aligned to four bytes, and calls
    /// `tell(bytes)` with how far it is. False if it cannot be read, is damaged, or does not fit.
    template <class Tell>
    bool load(const PackEntry& entry, std::span<std::byte> room, Tell tell) {
        if (entry.block_bytes % 4 != 0 ||
            entry.block_bytes + uint64_t{entry.pieces.count} * sizeof(PackPiece) > room.size())
            return false;
        const std::span<std::byte> block = room.first(entry.block_bytes);
        const std::span pieces(reinterpret_cast<PackPiece*>(room.data() + block.size()),
                               entry.pieces.count);
        if (!read(entry.pieces.first, pieces)) return false;
        size_t done = 0;
        for (const PackPiece& piece : pieces) {
            if (uint64_t{piece.in_block} + piece.bytes > block.size()) return false;
            for (uint32_t at = 0; at < piece.bytes; at += static_cast<uint32_t>(window_.size())) {
                const size_t count = std::min<size_t>(window_.size(), piece.bytes - at);
                if (!read(piece.in_file + at, block.subspan(piece.in_block + at, count)))
                    return false;
                tell(done += count);
            }
        }
        return checksum_of(block) == entry.checksum;
    }

    /// Fills `records` from the file, starting at any byte.
    template <class Record>
    bool read(uint32_t at, std::span<Record> records) {
        if (at + uint64_t{records.size_bytes()} > file_bytes_) return false;
        for (std::span<std::byte> out = std::as_writable_bytes(records); !out.empty();) {
            if ((at < held_.first || at >= held_.end()) && !fill_window(at / kSectorBytes))
                return false;
            const uint32_t count = std::min(static_cast<uint32_t>(out.size()), held_.end() - at);
            std::memcpy(out.data(), &window_[at - held_.first], count);
            out = out.subspan(count);
            at += count;
        }
        return true;
    }

private:
    bool fill_window(uint32_t sector) {
        const uint32_t left = ((file_bytes_ - 1) / kSectorBytes + 1 - sector) * kSectorBytes;
        const uint32_t count = std::min(static_cast<uint32_t>(window_.size()), left);
        const bool is_read = sectors_.read(sector, window_.first(count));
        held_ = {sector * kSectorBytes, is_read ? count : 0};
        return is_read;
    }

    Sectors& sectors_;
    uint32_t file_bytes_;
    std::span<std::byte> window_;
    Range held_{};  ///< the bytes of the file that are in the window
};

}  // namespace leafcast::dreamcast
