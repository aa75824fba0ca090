// What the CPU reaches: RAM through its caches, the store queues, and devices that answer at once.
#pragma once

#include <cstring>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "leafcast/level/dreamcast/player_image.h"
#include "leafcast/render/pvr/records.h"
#include "pad.h"

namespace leafcast::bench {

/// What each kind of access costs, in the CPU's cycles. None has been measured on a console.
struct MemoryTimes {
    uint64_t miss, write_back, store_queue, video_read, video_write, sound_read;
};
inline constexpr MemoryTimes kQuickMemory{20, 8, 6, 60, 12, 60};
inline constexpr MemoryTimes kSlowMemory{36, 16, 16, 150, 30, 200};

/// Counts of what the program has done since it started.
struct Tally {
    uint64_t mame_cycles = 0;
    uint64_t pipeline_cycles = 0;
    uint64_t misses = 0, write_backs = 0, store_queues = 0;
    uint64_t video_reads = 0, video_writes = 0, sound_reads = 0, sound_writes = 0;

    [[nodiscard]] uint64_t cycles(const MemoryTimes& times) const {
        return pipeline_cycles + misses * times.miss + write_backs * times.write_back +
               store_queues * times.store_queue + video_reads * times.video_read +
               video_writes * times.video_write +
               (sound_reads + sound_writes / 4) * times.sound_read;
    }
};

class Board {
public:
    static constexpr uint32_t kRamBytes = dreamcast::kRamBytes;

    /// Loads the program, and fills the RAM above it with noise.
    explicit Board(std::span<const uint8_t> program);

    template <class Record>
    Record& in_ram(uint32_t address) {
        return *reinterpret_cast<Record*>(&ram_[address % kRamBytes]);
    }

    uint16_t fetch(uint32_t address) {
        pc_ = address;
        uint32_t& tag = code_tags_[address / 32 % code_tags_.size()];
        if (tag != address / 32) [[unlikely]] {
            tag = address / 32;
            ++tally.misses;
            if (!is_ram(address)) fault("a jump out of RAM");
        }
        return in_ram<uint16_t>(address & ~1U);
    }

    template <class Word>
    Word read(uint32_t address) {
        if (address % sizeof(Word) != 0) [[unlikely]]
            fault("a misaligned read");
        if (!is_cached(address)) [[unlikely]]
            return static_cast<Word>(read_past_cache(address, sizeof(Word)));
        touch(address);
        return in_ram<Word>(address & ~uint32_t{sizeof(Word) - 1});
    }

    template <class Word>
    void write(uint32_t address, Word value) {
        if (address % sizeof(Word) != 0) [[unlikely]]
            fault("a misaligned write");
        if (!is_cached(address) || address < dreamcast::kLoadAddress) [[unlikely]]
            return write_past_cache(address, value, sizeof(Word));
        touch(address).is_dirty = true;
        in_ram<Word>(address & ~uint32_t{sizeof(Word) - 1}) = value;
    }

    /// A line that is asked for ahead costs half a miss: it holds the bus, but not the pipeline.
    void prefetch(uint32_t address);
    /// For a write that does not read its line first. What the line held is lost.
    void claim_line(uint32_t address);

    /// Whether the program has started the graphics chip on a frame.
    [[nodiscard]] bool has_frame() const { return has_frame_; }
    /// Returns that frame's records. The clock moves on to the next vertical blank.
    std::vector<pvr::Record> take_frame();

    /// Notes something that a real console would not have let pass.
    void fault(std::string_view what);
    /// Each fault, with the address of the instruction that first caused it.
    std::map<std::string, uint32_t, std::less<>> faults;

    Tally tally;
    dreamcast::Pad pad;

private:
    struct Line {
        uint32_t tag = 0;
        bool is_dirty = false;
    };

    static bool is_ram(uint32_t address) { return is_cached(address & ~(1U << 29)); }
    static bool is_cached(uint32_t address) {
        return address >> 24 == dreamcast::kRamAddress >> 24;
    }

    Line& line_of(uint32_t address) { return lines_[address / 32 % lines_.size()]; }
    Line& touch(uint32_t address) {
        Line& line = line_of(address);
        if (line.tag != address / 32) [[unlikely]] {
            ++tally.misses;
            tally.write_backs += line.is_dirty ? 1 : 0;
            line = {address / 32, false};
        }
        return line;
    }

    [[nodiscard]] uint64_t now() const { return tally.mame_cycles + waited_; }
    uint64_t read_past_cache(uint32_t address, size_t bytes);
    void write_past_cache(uint32_t address, uint64_t value, size_t bytes);
    void write_register(uint32_t address, uint32_t value);
    void write_sound(uint32_t address, uint32_t value);
    void answer_maple();

    std::vector<uint8_t> ram_, video_;
    std::array<uint32_t, 256> code_tags_{};
    std::array<Line, 512> lines_{};
    uint32_t pc_ = 0;
    bool is_odd_prefetch_ = false;
    uint64_t waited_ = 0;

    std::array<pvr::Record, 2> queues_{};
    std::vector<pvr::Record> records_;
    bool has_frame_ = false;
    uint32_t maple_table_ = 0;

    struct Voice {
        uint64_t start = 0;
        double samples_a_cycle = 0;
        uint32_t loop_end = 1;
    };
    std::array<Voice, 64> voices_{};
    uint32_t watched_voice_ = 0;
};

}  // namespace leafcast::bench
