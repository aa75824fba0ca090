#pragma once

#ifdef _arch_dreamcast
#include <kos/timer.h>
#endif

#include "hardware/bus.h"

namespace leafcast::dreamcast {

/// The CPU's first timer.
class Clock {
public:
    static constexpr float kCyclesASecond = 200e6F;
    static constexpr uint32_t kCyclesAMicrosecond = 200;

    Clock() {
        constexpr uintptr_t kStart = 0xffd80004;
        constexpr uintptr_t kReload = 0xffd80008;
        constexpr uintptr_t kControl = 0xffd80010;
        at_address<uint8_t>(kStart) = 0;
        at_address<uint16_t>(kControl) = 0;
        at_address(kReload) = UINT32_MAX;
        at_address(kCount) = UINT32_MAX;
        at_address<uint8_t>(kStart) = 1;
    }

    /// In the CPU's cycles. It wraps after 21 seconds, so only differences count.
    [[nodiscard]] static uint32_t now() {
#ifdef _arch_dreamcast
        // KallistiOS restarts that timer for its threads, so make no Clock there.
        return static_cast<uint32_t>(timer_ns_gettime64() / (1000 / kCyclesAMicrosecond));
#else
        return ~at_address(kCount) * kCyclesATick;
#endif
    }

    /// Waits until `is_done()`, for at most that many cycles. Returns whether it is done.
    template <class IsDone>
    static bool await(uint32_t cycles, IsDone is_done) {
        const uint32_t start = now();
        while (!is_done()) {
            if (now() - start >= cycles) return false;
        }
        return true;
    }

    static void pause(uint32_t microseconds) {
        await(microseconds * kCyclesAMicrosecond, [] { return false; });
    }

private:
    static constexpr uintptr_t kCount = 0xffd8000c;
    static constexpr uint32_t kCyclesATick = 16;
};

}  // namespace leafcast::dreamcast
