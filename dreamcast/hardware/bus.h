#pragma once

#include <cstdint>

namespace leafcast::dreamcast {

template <class T = uint32_t>
volatile T& at_address(uintptr_t address) {
    return *reinterpret_cast<volatile T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace leafcast::dreamcast
