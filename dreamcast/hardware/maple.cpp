#include "hardware/maple.h"

#include "hardware/clock.h"

namespace leafcast::dreamcast {
namespace {

constexpr uintptr_t kMapleTable = 0xa05f6c04;
constexpr uintptr_t kMapleTrigger = 0xa05f6c10;
constexpr uintptr_t kMapleEnable = 0xa05f6c14;
constexpr uintptr_t kMapleBusy = 0xa05f6c18;
constexpr uintptr_t kMapleTiming = 0xa05f6c80;
constexpr uintptr_t kMapleProtection = 0xa05f6c8c;

constexpr uint32_t kController = 0x01000000;

// Commands, and their answers.
constexpr uint32_t kDeviceRequest = 1;
constexpr uint32_t kDeviceStatus = 5;
constexpr uint32_t kGetCondition = 9;
constexpr uint32_t kCondition = 8;

uint32_t physical(const uint32_t* words) {
    return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(words) & 0x1fffffff);
}

volatile uint32_t* uncached(const uint32_t* words) {
    return &at_address(0xa0000000 | physical(words));
}

bool await_bus() {
    return Clock::await(20'000 * Clock::kCyclesAMicrosecond,
                        [] { return at_address(kMapleBusy) == 0; });
}

Pad pad_in(const volatile uint32_t* answer) {
    const auto byte = [&](uint32_t word, uint32_t index) {
        return static_cast<int>(answer[word] >> 8 * index & 0xff);
    };
    return {~answer[2] & 0xffff, {byte(3, 0) - 128, byte(3, 1) - 128}, {byte(2, 3), byte(2, 2)}};
}

}  // namespace

Maple::Exchange Maple::exchange;

Maple::Maple() {
    await_bus();
    at_address(kMapleProtection) = 0x6155404f;  // a key, and all of RAM
    at_address(kMapleTrigger) = 0;              // by the program, not by the picture
    at_address(kMapleTiming) = 50000U << 16;    // a millisecond for an answer
    at_address(kMapleEnable) = 1;
    ask((1U << kPorts) - 1);
    listen();
    ask();
    listen();
}

void Maple::ask() {
    // An empty port holds the bus for a millisecond, so they take turns.
    turn_ = (turn_ + 1) % kPorts;
    ask(present_ | 1U << turn_);
}

void Maple::ask(uint32_t ports) {
    constexpr uint32_t kLastRequest = 1U << 31;
    constexpr uint32_t kMainDevice = 0x20;
    if (asked_ != 0) return;
    volatile uint32_t* out = uncached(exchange.requests.data());
    for (uint32_t port = 0; port < kPorts; ++port) {
        if ((ports >> port & 1) == 0) continue;
        // Most devices answer nothing else until they have been asked what they are.
        const uint32_t more_words = present_ >> port & 1;
        *uncached(exchange.answers[port].data()) = 0;
        *out++ = (ports >> port == 1 ? kLastRequest : 0) | port << 16 | more_words;
        *out++ = physical(exchange.answers[port].data());
        *out++ = more_words << 24 | port << 22 | (port << 6 | kMainDevice) << 8 |
                 (more_words == 0 ? kDeviceRequest : kGetCondition);
        if (more_words != 0) *out++ = kController;
    }
    at_address(kMapleTable) = physical(exchange.requests.data());
    at_address(kMapleBusy) = 1;
    asked_ = ports;
}

void Maple::listen() {
    if (!await_bus()) return;
    for (uint32_t port = 0; port < kPorts; ++port) {
        if ((asked_ >> port & 1) == 0) continue;
        const volatile uint32_t* answer = uncached(exchange.answers[port].data());
        const uint32_t kind = answer[0] & 0xff;
        const bool is_pad =
            (kind == kDeviceStatus || kind == kCondition) && (answer[1] & kController) != 0;
        present_ = (present_ & ~(1U << port)) | (is_pad ? 1U << port : 0);
        pads_[port] = is_pad && kind == kCondition ? pad_in(answer) : Pad();
    }
    asked_ = 0;
}

Pad Maple::first_pad() const {
    for (uint32_t port = 0; port < kPorts; ++port) {
        if ((present_ >> port & 1) != 0) return pads_[port];
    }
    return {};
}

}  // namespace leafcast::dreamcast
