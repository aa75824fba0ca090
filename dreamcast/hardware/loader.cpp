#include "hardware/loader.h"

#include "hardware/bus.h"

namespace leafcast::dreamcast {

extern "C" [[noreturn]] void leafcast_return();

namespace {

enum class DcloadCall : uint8_t { Write = 1, Exit = 15 };

bool has_dcload() {
    constexpr uintptr_t kDcloadMark = 0x8c004004;
    return at_address(kDcloadMark) == 0xdeadbeef;
}

/// A function whose address is kept there, or none.
template <class Function>
Function* vector_at(uintptr_t address) {
    return at_address<Function*>(address);
}

void call_dcload(DcloadCall call, int number, std::string_view text = {}) {
    constexpr uintptr_t kDcloadVector = 0x8c004008;
    // Its network adapter is on the sound chip's bus.
    wait_for_sound_bus();
    vector_at<int(int, int, const char*, size_t)>(kDcloadVector)(static_cast<int>(call), number,
                                                                 text.data(), text.size());
}

}  // namespace

void print_line(std::string_view line) {
    constexpr int kStandardOutput = 1;
    if (!has_dcload()) return;
    if (!line.empty()) call_dcload(DcloadCall::Write, kStandardOutput, line);
    call_dcload(DcloadCall::Write, kStandardOutput, "\n");
}

void leave() {
    constexpr uintptr_t kSystemVector = 0x8c0000e0;
    constexpr int kMenu = 1;
    if (has_dcload())
        call_dcload(DcloadCall::Exit, 0);
    else if (const auto system = vector_at<void(int)>(kSystemVector))
        system(kMenu);
    leafcast_return();
}

}  // namespace leafcast::dreamcast
