#include "machine.h"

#include "crash.h"
#include "hardware/loader.h"
#include "hardware/sound.h"
#include "leafcast/game/text.h"

namespace leafcast::dreamcast {

static_assert(kLevelVersion == 3, "start.S states it too");

[[gnu::used]] constinit Monitor leafcast_monitor{};

std::array<std::span<std::byte>, 2> shelf_and_free_ram(const PlayerLabel& label) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const std::span all(reinterpret_cast<std::byte*>(uintptr_t{label.level_address}),
                        kRamAddress + kRamBytes - kStackBytes - label.level_address);
    return {all.first(label.level_bytes), all.subspan(label.level_bytes)};
}

void Machine::show_progress(std::string_view caption, float part) {
    if (part == 0 || !screen_) screen_.emplace(0).write(caption);
    screen_->show_progress(part);
}

void Machine::stop(std::span<const Text> lines) {
    stop_with(lines);
}

MemoryCard::Blocks* Machine::card(uint32_t slot) {
    card_slot_ = slot;
    return maple.has_card(slot / Maple::kSlots, slot % Maple::kSlots) ? this : nullptr;
}

bool Machine::read(uint32_t number, MemoryCard::Block& block) {
    return maple.read_card(card_slot_ / Maple::kSlots, card_slot_ % Maple::kSlots, number, block);
}

bool Machine::write(uint32_t number, const MemoryCard::Block& block) {
    return maple.write_card(card_slot_ / Maple::kSlots, card_slot_ % Maple::kSlots, number, block);
}

uint32_t Machine::seconds() const {
    constexpr uintptr_t kHighHalf = 0xa0710000, kLowHalf = 0xa0710004;
    wait_for_sound_bus();
    return at_address(kHighHalf) << 16 | (at_address(kLowHalf) & 0xffff);
}

/// The line goes to the monitor, from which a crash's screen takes it, and to dcload.
void Machine::log(std::string_view line) {
    std::array<char, 64>& letters = leafcast_monitor.log;
    letters[line.copy(letters.data(), letters.size() - 1)] = 0;
    print_line(line);
}

Machine::Machine() {
    leafcast_monitor.signal = static_cast<uint32_t>(video.signal());
    constexpr std::array kSignals{"VGA", "a television at 60 Hz", "a television at 50 Hz"};
    print_line(Text("leafcast: on ", kSignals[leafcast_monitor.signal]).view());
}

void Machine::restart_clock() {
    start_ = Clock::now();
    waited_ = video.waited();
}

uint32_t Machine::cycles_so_far() const {
    return leafcast_monitor.other_cycles = Clock::now() - start_;
}

void Machine::note_chip() const {
    const ChipReport& now = video.report();
    const ChipReport before = std::exchange(leafcast_monitor.chip, now);
    if (now.errors != before.errors || now.time_outs != before.time_outs)
        print_line(Text("leafcast: by frame ", leafcast_monitor.frames, " the chip has errors ",
                        now.errors, " and ", now.time_outs, " time-outs")
                       .view());
}

float Machine::present(pvr::Renderer& renderer, const Frame& frame) {
    Monitor& monitor = leafcast_monitor;
    monitor.workload = renderer.workload();
    monitor.thrift = frame.thrift;
    video.submit(renderer, frame);
    // As late as it can be, with the answer there for the next frame.
    maple.ask();
    video.flip(frame.background(), times_chip && monitor.frames % 64 == 0);
    monitor.cycles = Clock::now() - start_ - (video.waited() - waited_);
    maple.listen();
    if (maple.first_pad().asks_to_leave()) {
        video.pause();
        SoundChip::silence();
        for (uint32_t port = 0; port < Maple::kPorts; ++port) rumble(port, 0);
        leave();
    }
    note_chip();
    const uint32_t spent = Clock::now() - start_;
    restart_clock();
    monitor.most_cycles = std::max(monitor.most_cycles, monitor.cycles);
    monitor.eye = frame.view.eye.origin;
    monitor.counters = renderer.counters();
    ++monitor.frames;
    return static_cast<float>(spent) / Clock::kCyclesASecond;
}

}  // namespace leafcast::dreamcast
