// Whatever started the program: dcload, or the BIOS from a disc.
#pragma once

#include <string_view>

namespace leafcast::dreamcast {

/// Prints to dc-tool's terminal, if dcload started the program.
void print_line(std::string_view line);

/// Returns to dcload, or else to the BIOS's menu. The chips must be at rest.
[[noreturn]] void leave();

}  // namespace leafcast::dreamcast
