#pragma once

#include <array>

#include "pad.h"

namespace leafcast::dreamcast {

/// The pad in the first port.
class Maple {
public:
    Maple();

    /// What it answered to the last call, so that nothing waits. With no pad, all is at rest.
    Pad poll();

private:
    /// A request, then room for the longest answer. The bus reads and writes it behind the cache,
    /// so it has its cache lines to itself and is never touched through them.
    struct alignas(32) Exchange {
        std::array<uint32_t, 8 + 256> words;
    };
    static Exchange exchange;

    Pad last_;
};

}  // namespace leafcast::dreamcast
