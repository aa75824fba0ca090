#pragma once

#include <cstdint>

namespace leafcast::dreamcast {

template <class T = uint32_t>
volatile T& at_address(uintptr_t address) {
    return *reinterpret_cast<volatile T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

/// Waits for the sound chip's bus, G2, to drain. It holds eight words, and loses what comes when it
/// is full.
inline void wait_for_sound_bus() {
    constexpr uintptr_t kBusState = 0xa05f688c;
    for (int tries = 0; tries < 4096 && (at_address(kBusState) & 0x11) != 0;) ++tries;
}

}  // namespace leafcast::dreamcast
