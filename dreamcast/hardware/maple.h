#pragma once

#include <array>

#include "memory_card.h"
#include "pad.h"

namespace leafcast::dreamcast {

/// What is in the four ports and their slots, which may be plugged in or pulled at any time.
class Maple {
public:
    static constexpr uint32_t kPorts = Inputs::kPads, kSlots = 2;

    /// It takes some milliseconds to find those that are there, and to read them.
    Maple();

    /// Has the bus read the devices, and look for one in an empty port, while the CPU goes on.
    void ask();
    /// Takes its answers, which are there within two milliseconds.
    void listen();

    /// The pad in the first port that has one. With none, nothing is held.
    [[nodiscard]] Pad first_pad() const;
    [[nodiscard]] Inputs inputs() const;

    // The rest wait for the bus.

    /// `strength` is from 0 to 1. It holds for five seconds at most.
    void rumble(uint32_t port, float strength);

    [[nodiscard]] bool has_card(uint32_t port, uint32_t slot);
    bool read_card(uint32_t port, uint32_t slot, uint32_t number, MemoryCard::Block& block);
    bool write_card(uint32_t port, uint32_t slot, uint32_t number, const MemoryCard::Block& block);

private:
    /// The bus reads and writes it behind the cache, so it has its cache lines to itself and is
    /// never touched through them.
    struct alignas(32) Exchange {
        std::array<uint32_t, 40> requests;
        std::array<std::array<uint32_t, 256>, kPorts> answers;  ///< each of the longest kind
    };
    static Exchange exchange;

    struct Port {
        uint32_t function = 0;  ///< of the device in it, if that is one that we read
        uint32_t slots = 0;     ///< a bit for each that is filled
        std::array<std::optional<uint32_t>, kSlots> slot_functions{};  ///< once they are known
        std::array<uint32_t, 5> condition{};                           ///< as it last answered
        bool has_condition = false;
    };

    /// `ports` has a bit for each port that is to be asked.
    void ask(uint32_t ports);
    /// Returns the answer, if it is of the kind that was `wanted`.
    const volatile uint32_t* tell_slot(uint32_t port, uint32_t slot, uint32_t command,
                                       std::span<const uint32_t> words, uint32_t wanted);
    bool slot_has(uint32_t port, uint32_t slot, uint32_t function);

    std::array<Port, kPorts> ports_{};
    uint32_t asked_ = 0;  ///< a bit for each port
    uint32_t turn_ = 0;   ///< the port to look in next
};

}  // namespace leafcast::dreamcast
