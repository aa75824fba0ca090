// The screen that says why the program has stopped.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "leafcast/game/text.h"

namespace leafcast::dreamcast {

/// The CPU's state at an exception, as start.S lays it out.
struct Fault {
    uint32_t return_address;
    uint32_t address;
    std::array<uint32_t, 16> registers;
};

/// Shows and prints the lines, whatever state the machine is in, until the pad asks to leave.
[[noreturn]] void stop_with(std::span<const Text> lines);

}  // namespace leafcast::dreamcast
