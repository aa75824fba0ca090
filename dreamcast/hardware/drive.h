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
    /// Reads whole sectors, and waits for them. It tries a few times.
    [[nodiscard]] bool read(uint32_t first_sector, std::span<std::byte> out) const;

    /// One read that goes on while the program does. The drive takes one at a time, and a read()
    /// waits for it.
    class Reading {
    public:
        enum class State : uint8_t { Idle, Busy, Done, Failed };

        Reading() = default;
        Reading(const Reading&) = delete;
        Reading& operator=(const Reading&) = delete;
        ~Reading() { finish(); }

        /// It stays Idle if the drive is busy with another.
        void start(const FileOnDisc& file, uint32_t first_sector, std::span<std::byte> out);
        /// Moves the read on, and returns its state. After returning Done or Failed, it is Idle
        /// again.
        State poll();
        /// Waits for its end, and forgets it.
        void finish();

    private:
        friend FileOnDisc;
        void work();

        State state_ = State::Idle;
    };

private:
    FileOnDisc(uint32_t sector, uint32_t bytes) : sector_(sector), bytes_(bytes) {}

    static std::optional<FileOnDisc> in_track(uint32_t track, std::string_view name,
                                              std::span<std::byte> sector);

    uint32_t sector_, bytes_;
};

}  // namespace leafcast::dreamcast
