#include "machine.h"

namespace leafcast::dreamcast {

static_assert(kLevelVersion == 3, "start.S states it too");

[[gnu::used]] constinit Monitor leafcast_monitor{};

Machine::Machine(const PlayerLabel& label) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    auto* const first = reinterpret_cast<std::byte*>(uintptr_t{label.level_address});
    levels = {first, label.level_bytes};
    free_memory = {first + label.level_bytes,
                   kRamAddress + kRamBytes - kStackBytes - label.level_address - label.level_bytes};
    leafcast_monitor.signal = static_cast<uint32_t>(video.signal());
}

void Machine::restart_clock() {
    start_ = Clock::now();
    waited_ = video.waited();
}

float Machine::present(pvr::Renderer& renderer, const Frame& frame) {
    video.present(renderer, frame);
    const uint32_t spent = Clock::now() - start_;
    Monitor& monitor = leafcast_monitor;
    monitor.cycles = spent - (video.waited() - waited_);
    restart_clock();
    monitor.most_cycles = std::max(monitor.most_cycles, monitor.cycles);
    monitor.eye = frame.view.eye.origin;
    monitor.counters = renderer.counters();
    ++monitor.frames;
    return static_cast<float>(spent) / Clock::kCyclesASecond;
}

}  // namespace leafcast::dreamcast
