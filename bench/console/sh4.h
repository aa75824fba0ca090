// The console's CPU, as an interpreter that is stricter than the emulators are.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "board.h"

namespace leafcast::bench {

class Sh4;

/// An instruction's word.
struct Opcode {
    uint16_t bits;

    [[nodiscard]] uint32_t n() const { return bits >> 8 & 15; }
    [[nodiscard]] uint32_t m() const { return bits >> 4 & 15; }
    [[nodiscard]] uint32_t low4() const { return bits & 15; }
    [[nodiscard]] uint32_t low8() const { return bits & 255; }
    [[nodiscard]] uint32_t signed8() const {
        return static_cast<uint32_t>(static_cast<int8_t>(bits));
    }
    [[nodiscard]] uint32_t signed12() const {
        return static_cast<uint32_t>(static_cast<int16_t>(bits << 4) >> 4);
    }
};

/// The manual's groups. Two instructions issue together if they are of different ones, or both MT;
/// but CO goes alone.
enum class Group : uint8_t { MT, EX, BR, LS, FE, CO };

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that the table is read in
struct Instruction {
    /// Four hex digits, with a dot for each that is an operand.
    std::string_view pattern;
    Group group;
    /// A letter for each: n, m and 0 are Rn, Rm and R0; N, M and F are FRn, FRm and FR0; V and W
    /// the vectors; T is the flag; U is FPUL, A the multiplier's result and P the return address.
    std::string_view reads, writes;
    uint8_t latency;      ///< of the last that it writes; any others take one cycle
    uint8_t held;         ///< further cycles for which the pipeline, or for FE its unit, is busy
    uint8_t mame_cycles;  ///< a conditional branch takes more, if it is taken
    void (*run)(Sh4&, Opcode);
};

std::span<const Instruction> instruction_set();

class Sh4 {
public:
    Sh4(Board& own, uint32_t start);

    /// Runs until the board has a frame. Returns false if the program has stopped for good.
    bool run_frame();

    /// The cycles spent at each instruction, from kLoadAddress on. An empty `profile` counts none.
    struct Profile {
        uint64_t mame_cycles = 0, modelled_cycles = 0;
    };
    std::vector<Profile> profile;

    // The rest is for the instructions.

    /// Runs the instruction in the delay slot, and then jumps.
    void jump(uint32_t target);
    void branch(bool is_taken, Opcode code, bool is_delayed);
    /// The program counter as an instruction reads it: its own address plus 4. It is a fault to
    /// call it from a delay slot.
    [[nodiscard]] uint32_t after_next();
    void set_fpscr(uint32_t value);
    [[nodiscard]] bool is_double() const { return (fpscr >> 19 & 1) != 0; }
    [[nodiscard]] bool moves_pairs() const { return (fpscr >> 20 & 1) != 0; }

    Board& board;
    std::array<uint32_t, 16> r{};
    std::array<float, 16> fr{}, xf{};
    uint32_t pr = 0, mach = 0, macl = 0, fpul = 0, fpscr = 0x40001;
    bool t = false, q = false, m = false;

private:
    static constexpr uint8_t kNoRegister = 36;

    struct Decoded {
        void (*run)(Sh4&, Opcode) = nullptr;
        std::array<uint8_t, 4> reads{}, writes{};  ///< in `ready_`
        Group group{};
        uint8_t first_latency = 0, latency = 0, held = 0, mame_cycles = 0;
    };

    static Decoded decoded(const Instruction& instruction, Opcode code);
    void step();
    void issue(const Decoded& next);
    void stall(uint32_t cycles);

    std::vector<Decoded> table_;
    uint32_t pc_;
    bool is_in_slot_ = false, has_stopped_ = false;

    std::array<uint64_t, kNoRegister + 2> ready_{};  ///< the cycle at which each can be read
    uint64_t fpu_ready_ = 0;
    Group last_group_ = Group::CO;  ///< CO, too, if the last was the second of a pair
};

}  // namespace leafcast::bench
