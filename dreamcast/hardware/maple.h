#pragma once

#include <array>

#include "pad.h"

namespace leafcast::dreamcast {

/// The pads in the four ports, which may be plugged in or pulled at any time.
class Maple {
public:
    static constexpr uint32_t kPorts = 4;

    /// It takes some milliseconds to find those that are there, and to read them.
    Maple();

    /// Has the bus read the pads, and look for one in an empty port, while the CPU goes on.
    void ask();
    /// Takes its answers, which are there within two milliseconds.
    void listen();

    /// That of the first port that has one. With none, all is at rest.
    [[nodiscard]] Pad first_pad() const;

private:
    /// The bus reads and writes it behind the cache, so it has its cache lines to itself and is
    /// never touched through them.
    struct alignas(32) Exchange {
        std::array<uint32_t, size_t{4} * kPorts> requests;
        std::array<std::array<uint32_t, 256>, kPorts> answers;  ///< each of the longest kind
    };
    static Exchange exchange;

    /// `ports` is a bit for each.
    void ask(uint32_t ports);

    std::array<Pad, kPorts> pads_{};
    // A bit for each port.
    uint32_t present_ = 0;
    uint32_t asked_ = 0;
    uint32_t turn_ = 0;  ///< the port to look in next
};

}  // namespace leafcast::dreamcast
