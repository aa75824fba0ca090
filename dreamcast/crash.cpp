#include "crash.h"

#include "console.h"
#include "hardware/loader.h"
#include "hardware/sound.h"
#include "machine.h"
#include "screen.h"

namespace leafcast::dreamcast {

extern "C" const std::byte leafcast_code_end;

namespace {

Text hex(uint32_t word) {
    std::array<char, 8> digits{};
    for (size_t i = digits.size(); i-- > 0; word >>= 4) digits[i] = "0123456789abcdef"[word & 15];
    return std::string_view(digits.data(), digits.size());
}

Text cause_of_fault() {
    constexpr uintptr_t kFaultyAddress = 0xff00000c;
    constexpr uintptr_t kExceptionCode = 0xff000024;
    const uint32_t code = at_address(kExceptionCode);
    const Text address = hex(at_address(kFaultyAddress));
    switch (code) {
    case 0x0e0: return {"a read of the bad address ", address.view()};
    case 0x100: return {"a write to the bad address ", address.view()};
    case 0x120: return "a floating-point error";
    case 0x160: return "a failed check";
    case 0x180:
    case 0x1a0: return "an illegal instruction";
    default: return {"exception ", hex(code).view()};
    }
}

/// Whether the instruction before its delay slot is a `jsr`, `bsr` or `bsrf`.
bool follows_a_call(uint32_t address) {
    if (address % 2 != 0 || address < kLoadAddress + 4 ||
        address > reinterpret_cast<uintptr_t>(&leafcast_code_end))
        return false;
    const uint32_t instruction = at_address<uint16_t>(address - 4);
    return (instruction & 0xf0ff) == 0x400b || instruction >> 12 == 0xb ||
           (instruction & 0xf0ff) == 0x0003;
}

/// Lists the return addresses on the stack. The code has no frame pointers, so one of these may be
/// left from an earlier call.
Text callers_of(const Fault& fault) {
    constexpr int kMost = 7;
    constexpr uint32_t kTop = kRamAddress + kRamBytes;
    Text callers("called from ", hex(fault.return_address).view());
    int count = 0;
    for (uint32_t at = fault.registers.back() & ~3U;
         at >= kTop - kStackBytes && at < kTop && count < kMost; at += 4) {
        const uint32_t word = at_address(at);
        if (!follows_a_call(word)) continue;
        callers = {callers.view(), " ", hex(word).view()};
        ++count;
    }
    return callers;
}

Text registers_of(const Fault& fault, size_t first) {
    Text line("r", first, ":");
    for (const uint32_t word : std::span(fault.registers).subspan(first, 4))
        line = {line.view(), " ", hex(word).view()};
    return line;
}

}  // namespace

void stop_with(std::span<const Text> lines) {
    SoundChip::silence();
    Screen screen(Console::kStopColor);
    for (const Text& line : lines) screen.write(line.view());
    screen.write("");
    screen.write(Console::kHowToLeave);
    for (const Text& line : lines) print_line(line.view());
    for (Maple maple; !maple.first_pad().asks_to_leave(); maple.listen()) {
        // A pad wants some rest between questions.
        Clock::pause(16'000);
        maple.ask();
    }
    leave();
}

extern "C" [[gnu::used, noreturn]] void leafcast_crash(const Fault* fault) {
    const Monitor& monitor = leafcast_monitor;
    const glm::ivec3 eye(round(monitor.eye));
    stop_with(std::array<Text, 9>{Text("Crashed, by ", cause_of_fault().view()),
                                  Text("at ", hex(fault->address).view()), callers_of(*fault),
                                  registers_of(*fault, 0), registers_of(*fault, 4),
                                  registers_of(*fault, 8), registers_of(*fault, 12),
                                  Text("frame ", monitor.frames, ", --at=", eye.x, ",", eye.y, ",",
                                       eye.z, ", chip errors ", monitor.chip.errors),
                                  Text(monitor.log.data())});
}

}  // namespace leafcast::dreamcast
