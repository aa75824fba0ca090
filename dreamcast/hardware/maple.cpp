#include "hardware/maple.h"

#include "hardware/bus.h"

namespace leafcast::dreamcast {
namespace {

constexpr uintptr_t kMapleTable = 0xa05f6c04;
constexpr uintptr_t kMapleTrigger = 0xa05f6c10;
constexpr uintptr_t kMapleEnable = 0xa05f6c14;
constexpr uintptr_t kMapleBusy = 0xa05f6c18;
constexpr uintptr_t kMapleTiming = 0xa05f6c80;
constexpr uintptr_t kMapleProtection = 0xa05f6c8c;

constexpr uint32_t kController = 0x01000000;

}  // namespace

Maple::Exchange Maple::exchange;

Maple::Maple() {
    at_address(kMapleProtection) = 0x6155404f;  // a key, and all of RAM
    at_address(kMapleTrigger) = 0;              // by the program, not by the picture
    at_address(kMapleTiming) = 50000U << 16;    // a millisecond for an answer
    at_address(kMapleEnable) = 1;
}

Pad Maple::poll() {
    constexpr uint32_t kLastRequest = 1U << 31;
    constexpr uint32_t kGetCondition = 9;
    constexpr uint32_t kCondition = 8;
    constexpr uint32_t kFirstPortsDevice = 0x20;
    if (at_address(kMapleBusy) != 0) return last_;

    const auto physical =
        static_cast<uint32_t>(reinterpret_cast<uintptr_t>(&exchange) & 0x1fffffff);
    volatile uint32_t* request = &at_address(0xa0000000 | physical);
    volatile uint32_t* answer = request + 8;
    last_ = {};
    if ((answer[0] & 0xff) == kCondition && answer[1] == kController) {
        const auto byte = [&](uint32_t word, uint32_t index) {
            return static_cast<int>(answer[word] >> 8 * index & 0xff);
        };
        last_ = {
            ~answer[2] & 0xffff, {byte(3, 0) - 128, byte(3, 1) - 128}, {byte(2, 3), byte(2, 2)}};
    }
    answer[0] = 0;
    request[0] = kLastRequest | 1;
    request[1] = physical + 32;
    request[2] = 1U << 24 | kFirstPortsDevice << 8 | kGetCondition;
    request[3] = kController;
    at_address(kMapleTable) = physical;
    at_address(kMapleBusy) = 1;
    return last_;
}

}  // namespace leafcast::dreamcast
