#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace leafcast::dreamcast {

/// A file in the root of the disc. It is read through the BIOS, which loaders from cards stand in
/// for; or with none, by ATA packets.
class FileOnDisc {
public:
    /// `room` is of a sector or more, and aligned to four bytes.
    static std::optional<FileOnDisc> open(std::string_view name, std::span<std::byte> room);

    [[nodiscard]] uint32_t size() const { return bytes_; }
    /// Whole sectors. It tries a few times.
    [[nodiscard]] bool read(uint32_t first_sector, std::span<std::byte> out) const;

private:
    FileOnDisc(uint32_t sector, uint32_t bytes) : sector_(sector), bytes_(bytes) {}

    static std::optional<FileOnDisc> in_track(uint32_t track, std::string_view name,
                                              std::span<std::byte> sector);

    uint32_t sector_, bytes_;
};

}  // namespace leafcast::dreamcast
