#include "board.h"

#include <algorithm>
#include <cmath>

#include "leafcast/core/random.h"

namespace leafcast::bench {
namespace {

constexpr uint32_t kPhysical = 0x1fffffff;
constexpr uint32_t kCpuRegisters = 0xe4000000;
constexpr uint64_t kCyclesAFrame = 200'000'000 / 60;

enum class Device : uint8_t { None, Flash, Registers, Sound, Video, Ram, StoreQueues, Cpu };

Device device_at(uint32_t address) {
    if (address >= kCpuRegisters) return Device::Cpu;
    if (address >= 0xe0000000) return Device::StoreQueues;
    const auto is_within = [place = address & kPhysical](uint32_t first, uint32_t bytes) {
        return place - first < bytes;
    };
    if (is_within(0x200000, 128 << 10)) return Device::Flash;
    if (is_within(0x5f0000, 64 << 10)) return Device::Registers;
    if (is_within(0x700000, 3 << 20)) return Device::Sound;
    if (is_within(0x4000000, pvr::kVideoBytes) || is_within(0x5000000, pvr::kVideoBytes))
        return Device::Video;
    return is_within(0xc000000, Board::kRamBytes) ? Device::Ram : Device::None;
}

}  // namespace

Board::Board(std::span<const uint8_t> program) : ram_(kRamBytes), video_(pvr::kVideoBytes) {
    const uint32_t start = dreamcast::kLoadAddress % kRamBytes;
    for (uint32_t at = start; at < kRamBytes; at += 4) in_ram<uint32_t>(at) = scrambled(at);
    std::ranges::copy(program, ram_.begin() + start);
}

void Board::fault(std::string_view what) {
    if (!faults.contains(what)) faults.emplace(what, pc_);
}

void Board::prefetch(uint32_t address) {
    if (device_at(address) == Device::StoreQueues) {
        records_.push_back(queues_[address / 32 % 2]);
        ++tally.store_queues;
        if (address % (64 << 20) >= 8 << 20) fault("a store queue that is past the accelerator");
    } else if (is_cached(address) && line_of(address).tag != address / 32) {
        touch(address);
        is_odd_prefetch_ = !is_odd_prefetch_;
        tally.misses -= is_odd_prefetch_ ? 1 : 0;
    }
}

void Board::claim_line(uint32_t address) {
    if (!is_cached(address) || line_of(address).tag == address / 32) return;
    touch(address);
    --tally.misses;
    std::fill_n(&in_ram<uint32_t>(address & ~31U), 8, scrambled(address));
}

uint64_t Board::read_past_cache(uint32_t address, size_t bytes) {
    constexpr uint32_t kTimer = 0xffd8000c, kEvents = 0xa05f6900, kVoicePosition = 0xa0702814;
    uint64_t value = 0;
    switch (device_at(address)) {
    case Device::Ram:
        // The start has the caches off, and reads its own constants.
        if (line_of(address).tag == (address ^ 1U << 29) / 32 && is_cached(pc_))
            fault("an uncached read of a line that is in the cache");
        std::memcpy(&value, &in_ram<uint8_t>(address), bytes);
        return value;
    case Device::Video:
        ++tally.video_reads;
        std::memcpy(&value, &video_[address % video_.size()], bytes);
        return value;
    case Device::Sound: {
        ++tally.sound_reads;
        const Voice& voice = voices_[watched_voice_];
        const double played = static_cast<double>(now() - voice.start) * voice.samples_a_cycle;
        return address == kVoicePosition ? static_cast<uint64_t>(played) % voice.loop_end : 0;
    }
    case Device::Cpu: return address == kTimer ? ~(now() / 16) : 0;
    case Device::Registers: return address == kEvents ? UINT32_MAX : 0;
    case Device::Flash: return '0';
    case Device::StoreQueues:
    case Device::None: fault("a read of nothing");
    }
    return 0;
}

void Board::write_past_cache(uint32_t address, uint64_t value, size_t bytes) {
    switch (device_at(address)) {
    case Device::StoreQueues:
        if (bytes < 4) fault("a narrow write to a store queue");
        std::memcpy(reinterpret_cast<uint8_t*>(queues_.data()) + address % 64, &value, bytes);
        return;
    case Device::Ram:
        if ((address & kPhysical) < (dreamcast::kLoadAddress & kPhysical))
            return fault("a write to the loader's memory");
        std::memcpy(&in_ram<uint8_t>(address), &value, bytes);
        return;
    case Device::Video:
        ++tally.video_writes;
        if (bytes < 2) fault("a write of one byte to video memory");
        // Only textures are read back.
        if (address >> 24 == 0xa4) std::memcpy(&video_[address % video_.size()], &value, bytes);
        return;
    case Device::Sound:
        if (bytes != 4) fault("a write to the sound chip that is not of a word");
        return write_sound(address, static_cast<uint32_t>(value));
    case Device::Registers: return write_register(address, static_cast<uint32_t>(value));
    case Device::Cpu: return;
    case Device::Flash:
    case Device::None: fault("a write to nothing");
    }
}

void Board::write_sound(uint32_t address, uint32_t value) {
    constexpr uint32_t kVoices = 0xa0700000, kWatchedVoice = 0xa070280c;
    constexpr uint32_t kKeys = 0, kLoopEnd = 12, kPitch = 24, kVoiceBytes = 128;
    ++tally.sound_writes;
    if (address == kWatchedVoice) watched_voice_ = value >> 8 & 63;
    if (address - kVoices >= voices_.size() * kVoiceBytes) return;
    Voice& voice = voices_[(address - kVoices) / kVoiceBytes];
    if (address % kVoiceBytes == kKeys) voice.start = now();
    if (address % kVoiceBytes == kLoopEnd) voice.loop_end = std::max(value, 1U);
    if (address % kVoiceBytes == kPitch) {
        const int octave = static_cast<int>((value >> 11 & 15) ^ 8) - 8;
        voice.samples_a_cycle = std::ldexp(1 + value % 1024 / 1024.0, octave) * 44100 / 200e6;
    }
}

void Board::write_register(uint32_t address, uint32_t value) {
    constexpr uint32_t kMapleTable = 0xa05f6c04, kMapleStart = 0xa05f6c18, kRender = 0xa05f8014;
    if (address == kMapleTable) maple_table_ = value;
    if (address == kMapleStart) answer_maple();
    has_frame_ |= address == kRender;
}

/// Answers the Maple bus as a pad in the first port would, with nothing in its slots.
void Board::answer_maple() {
    constexpr uint32_t kFirstPad = 0x20, kDeviceRequest = 1, kController = 0x01000000;
    constexpr uint32_t kDeviceStatus = 5, kCondition = 8;
    const auto byte = [](int value, int index) {
        return static_cast<uint32_t>(value) << 8 * index;
    };
    for (const uint32_t* request = &in_ram<uint32_t>(maple_table_);;
         request += 3 + request[0] % 256) {
        uint32_t* answer = &in_ram<uint32_t>(request[1]);
        answer[0] = UINT32_MAX;
        if ((request[2] >> 8 & 255) == kFirstPad) {
            answer[0] =
                kFirstPad << 16 | (request[2] % 256 == kDeviceRequest ? kDeviceStatus : kCondition);
            answer[1] = kController;
            answer[2] = (~pad.buttons & 0xffff) | byte(pad.triggers.y, 2) | byte(pad.triggers.x, 3);
            answer[3] = byte(pad.stick.x + 128, 0) | byte(pad.stick.y + 128, 1);
        }
        if (request[0] >> 31 != 0) return;
    }
}

std::vector<pvr::Record> Board::take_frame() {
    has_frame_ = false;
    waited_ += kCyclesAFrame - now() % kCyclesAFrame;
    return std::exchange(records_, {});
}

}  // namespace leafcast::bench
