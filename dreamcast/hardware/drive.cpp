#include "hardware/drive.h"

#include <bit>
#include <utility>

#include "hardware/clock.h"
#include "leafcast/level/dreamcast/level_pack.h"
#include "leafcast/level/dreamcast/player_image.h"

namespace leafcast::dreamcast {
namespace {

/// The drive counts sectors from this much earlier than the file system does.
constexpr uint32_t kLeadIn = 150;
/// How long to wait for the drive: enough for it to spin up.
constexpr uint32_t kPatience = 10'000'000 * Clock::kCyclesAMicrosecond;

using State = FileOnDisc::Reading::State;

/// For each of 99 tracks its kind and its address, or all ones; and three more words.
using DiscContents = std::array<uint32_t, 102>;

template <class Drive>
bool see_through() {
    State state = State::Busy;
    if (!Clock::await(kPatience, [&] { return (state = Drive::poll()) != State::Busy; }))
        Drive::give_up();
    return state == State::Done;
}

class Bios {
public:
    static bool is_there() { return at_address(kVector) != 0; }

    static void start() {
        constexpr uint32_t kXa = 0x20;
        call(Function::Reset);
        // The first may only say that the disc is new.
        if (!run(Command::Start, {})) run(Command::Start, {});
        std::array<uint32_t, 2> state{};
        call(Function::DriveState, address_of(state.data()));
        // Set the BIOS to read only the data of each sector, of this disc's kind.
        std::array<uint32_t, 4> mode{0, 0x2000, state[1] == kXa ? 2048U : 1024U, kSectorBytes};
        call(Function::SectorMode, address_of(mode.data()));
    }

    static bool read_contents(uint32_t area, DiscContents& contents) {
        return run(Command::Contents, {area, address_of(contents.data())});
    }

    static bool start_read(uint32_t address, std::span<std::byte> out) {
        return send(Command::Read, {address, static_cast<uint32_t>(out.size() / kSectorBytes),
                                    address_of(out.data())});
    }

    static State poll() {
        constexpr int kAtWork = 1, kDone = 2, kBusy = 4;
        std::array<uint32_t, 4> details{};
        call(Function::Work);
        const int state = call(Function::Check, number, address_of(details.data()));
        return state == kAtWork || state == kBusy ? State::Busy
               : state == kDone                   ? State::Done
                                                  : State::Failed;
    }

    static void give_up() { call(Function::Abort, number); }

private:
    static constexpr uintptr_t kVector = 0x8c0000bc;
    enum class Function : uint8_t {
        Send,
        Check,
        Work,
        Reset,
        DriveState,
        Abort = 8,
        SectorMode = 10
    };
    enum class Command : uint8_t { Read = 16, Contents = 19, Start = 24 };

    static uint32_t address_of(const void* place) {
        return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(place));
    }

    static int call(Function function, uint32_t first = 0, uint32_t second = 0) {
        return at_address<int (*)(uint32_t, uint32_t, int, int)>(kVector)(
            first, second, 0, static_cast<int>(function));
    }

    static bool send(Command command, std::array<uint32_t, 4> given) {
        arguments = given;
        number = static_cast<uint32_t>(std::max(
            call(Function::Send, static_cast<uint32_t>(command), address_of(arguments.data())), 0));
        return number > 0;
    }

    static bool run(Command command, std::array<uint32_t, 4> given) {
        return send(command, given) && see_through<Bios>();
    }

    // Of the command in hand.
    static inline std::array<uint32_t, 4> arguments{};
    static inline uint32_t number = 0;
};

class Ata {
public:
    static void start() {
        constexpr uint8_t kFirstDevice = 0xa0;
        at_address<uint8_t>(kDevice) = kFirstDevice;
        // "Are you ready?" The first answer may only say that the disc is new.
        if (!run({}, {})) run({}, {});
    }

    static bool read_contents(uint32_t area, DiscContents& contents) {
        constexpr uint32_t kBytes = sizeof(contents);
        if (!run({0x14, byte_of(area, 0), 0, byte_of(kBytes, 1), byte_of(kBytes, 0)},
                 std::as_writable_bytes(std::span(contents))))
            return false;
        for (uint32_t& word : contents) word = __builtin_bswap32(word);
        return true;
    }

    static State poll() {
        for (;;) {
            // It may take 400 ns to say that it is busy.
            Clock::pause(1);
            if ((at_address<uint8_t>(kQuietStatus) & kBusy) != 0) return State::Busy;
            const uint8_t state = at_address<uint8_t>(kStatusAndCommand);
            if ((state & kWantsData) == 0)
                return (state & kFailed) == 0 && left.empty() ? State::Done : State::Failed;
            const size_t count =
                at_address<uint8_t>(kCountLow) | size_t{at_address<uint8_t>(kCountHigh)} << 8;
            if (count == 0 || count > left.size()) return State::Failed;
            for (std::byte *at = left.data(), *end = at + count; at < end; at += 2) {
                const uint16_t word = at_address<uint16_t>(kData);
                __builtin_memcpy(__builtin_assume_aligned(at, 2), &word, 2);
            }
            left = left.subspan(count);
        }
    }

    static void give_up() { left = {}; }

    static bool start_read(uint32_t address, std::span<std::byte> out) {
        constexpr uint8_t kDataOfAnyKind = 0x20;
        const auto count = static_cast<uint32_t>(out.size() / kSectorBytes);
        return send(
            {0x30, kDataOfAnyKind, byte_of(address, 2), byte_of(address, 1), byte_of(address, 0), 0,
             0, 0, byte_of(count, 2), byte_of(count, 1), byte_of(count, 0)},
            out);
    }

private:
    static constexpr uintptr_t kQuietStatus = 0xa05f7018;  ///< to read it clears nothing
    static constexpr uintptr_t kData = 0xa05f7080;
    static constexpr uintptr_t kFeatures = 0xa05f7084;
    static constexpr uintptr_t kCountLow = 0xa05f7090;
    static constexpr uintptr_t kCountHigh = 0xa05f7094;
    static constexpr uintptr_t kDevice = 0xa05f7098;
    static constexpr uintptr_t kStatusAndCommand = 0xa05f709c;
    static constexpr uint8_t kFailed = 1, kWantsData = 8, kBusy = 0x80;

    static uint8_t byte_of(uint32_t word, int index) {
        return static_cast<uint8_t>(word >> 8 * index);
    }

    /// Waits until the drive is not busy, and returns its status; or kFailed after a time-out.
    static uint8_t status() {
        // It may take 400 ns to say that it is.
        Clock::pause(1);
        const bool is_idle = Clock::await(
            kPatience, [] { return (at_address<uint8_t>(kQuietStatus) & kBusy) == 0; });
        return is_idle ? at_address<uint8_t>(kStatusAndCommand) : kFailed;
    }

    static bool send(std::array<uint8_t, 12> packet, std::span<std::byte> out) {
        constexpr uint8_t kPacketFollows = 0xa0;
        status();
        at_address<uint8_t>(kFeatures) = 0;  // no DMA
        at_address<uint8_t>(kCountLow) = byte_of(kSectorBytes, 0);
        at_address<uint8_t>(kCountHigh) = byte_of(kSectorBytes, 1);
        at_address<uint8_t>(kStatusAndCommand) = kPacketFollows;
        if ((status() & kWantsData) == 0) return false;
        for (const uint16_t word : std::bit_cast<std::array<uint16_t, 6>>(packet))
            at_address<uint16_t>(kData) = word;
        left = out;
        return true;
    }

    static bool run(std::array<uint8_t, 12> packet, std::span<std::byte> out) {
        return send(packet, out) && see_through<Ata>();
    }

    static inline std::span<std::byte> left;  ///< of the read in hand
};

FileOnDisc::Reading* in_hand = nullptr;
uint32_t in_hand_since = 0;

bool read_at(uint32_t address, std::span<std::byte> out) {
    constexpr int kTries = 3;
    for (int i = 0; i < kTries; ++i) {
        if (Bios::is_there() ? Bios::start_read(address, out) && see_through<Bios>()
                             : Ata::start_read(address, out) && see_through<Ata>())
            return true;
    }
    return false;
}

uint32_t word_in(std::span<const std::byte> bytes, size_t at) {
    uint32_t word = 0;
    std::memcpy(&word, &bytes[at], sizeof(word));
    return word;
}

std::string_view text_in(std::span<const std::byte> bytes, size_t at, size_t count) {
    return {reinterpret_cast<const char*>(&bytes[at]), count};
}

}  // namespace

std::optional<FileOnDisc> FileOnDisc::in_track(uint32_t track, std::string_view name,
                                               std::span<std::byte> sector) {
    // ISO 9660's places: of the descriptor in the track, the root's record in that, and a record's
    // fields.
    constexpr size_t kDescriptor = 16, kRoot = 156, kSector = 2, kBytes = 10, kNameLength = 32,
                     kName = 33;
    if (!read_at(track + kDescriptor, sector) || text_in(sector, 1, 5) != "CD001")
        return std::nullopt;
    const FileOnDisc root(word_in(sector, kRoot + kSector), word_in(sector, kRoot + kBytes));
    for (uint32_t i = 0; i < root.size() / kSectorBytes && root.read(i, sector); ++i) {
        for (size_t at = 0; at + kName + name.size() < kSectorBytes && sector[at] != std::byte{0};
             at += std::to_integer<size_t>(sector[at])) {
            const bool ends_there =
                std::to_integer<size_t>(sector[at + kNameLength]) == name.size() ||
                sector[at + kName + name.size()] == std::byte{';'};
            if (ends_there && names_agree(text_in(sector, at + kName, name.size()), name))
                return FileOnDisc(word_in(sector, at + kSector), word_in(sector, at + kBytes));
        }
    }
    return std::nullopt;
}

std::optional<FileOnDisc> FileOnDisc::open(std::string_view name, std::span<std::byte> room) {
    constexpr size_t kTracks = 99;
    while (in_hand) in_hand->work();
    Bios::is_there() ? Bios::start() : Ata::start();
    // A GD-ROM has a second area, and on a CD the data is the last track.
    for (const uint32_t area : {1U, 0U}) {
        DiscContents contents{};
        if (!(Bios::is_there() ? Bios::read_contents(area, contents)
                               : Ata::read_contents(area, contents)))
            continue;
        for (size_t track = kTracks; track-- > 0;) {
            const uint32_t address = contents[track] & 0xffffff;
            if (address == 0xffffff || address < kLeadIn) continue;
            if (const std::optional<FileOnDisc> file =
                    in_track(address, name, room.first(kSectorBytes)))
                return file;
        }
    }
    return std::nullopt;
}

bool FileOnDisc::read(uint32_t first_sector, std::span<std::byte> out) const {
    while (in_hand) in_hand->work();
    return read_at(kLeadIn + sector_ + first_sector, out);
}

void FileOnDisc::Reading::start(const FileOnDisc& file, uint32_t first_sector,
                                std::span<std::byte> out) {
    if (in_hand) in_hand->work();
    if (in_hand) return;
    const uint32_t address = kLeadIn + file.sector_ + first_sector;
    const bool has_started =
        Bios::is_there() ? Bios::start_read(address, out) : Ata::start_read(address, out);
    state_ = has_started ? State::Busy : State::Failed;
    in_hand = has_started ? this : nullptr;
    in_hand_since = Clock::now();
}

void FileOnDisc::Reading::work() {
    if (state_ != State::Busy) return;
    state_ = Bios::is_there() ? Bios::poll() : Ata::poll();
    if (state_ == State::Busy && Clock::now() - in_hand_since > kPatience) {
        Bios::is_there() ? Bios::give_up() : Ata::give_up();
        state_ = State::Failed;
    }
    if (state_ != State::Busy) in_hand = nullptr;
}

State FileOnDisc::Reading::poll() {
    work();
    return state_ == State::Busy ? state_ : std::exchange(state_, State::Idle);
}

void FileOnDisc::Reading::finish() {
    while (poll() == State::Busy) continue;
}

}  // namespace leafcast::dreamcast
