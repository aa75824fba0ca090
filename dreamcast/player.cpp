// The program that `leafcast cook` joins a level to. It runs on the bare console.
#include "hardware/clock.h"
#include "hardware/maple.h"
#include "hardware/sound.h"
#include "hardware/video.h"
#include "leafcast/runtime/player_image.h"
#include "tour.h"

namespace leafcast::dreamcast {

/// For a debugger or an emulator's script.
struct Monitor {
    uint32_t frames;
    uint32_t cycles;  ///< of the last, less its waits
    uint32_t signal;
    vec3 eye, angles;
    pvr::Counters counters;
    float turn;  ///< theirs to set: degrees to the left in each frame
};

static_assert(kLevelVersion == 1, "start.S states it too");

extern "C" {

[[gnu::used]] constinit Monitor leafcast_monitor{};

[[gnu::used, noreturn]] void leafcast_play(const PlayerLabel* label) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    auto* const block = reinterpret_cast<std::byte*>(uintptr_t{label->level_address});
    const Level level = Level::in({block, label->level_bytes});
    // The cook has seen to it that this is enough.
    Arena arena({block + label->level_bytes, kRamAddress + kRamBytes - kStackBytes -
                                                 label->level_address - label->level_bytes});

    const Clock clock;
    Video video;
    Maple maple;
    SoundChip sound(level, arena);
    Tour tour(level, arena, Video::texture_memory());

    Monitor& monitor = leafcast_monitor;
    monitor.signal = static_cast<uint32_t>(video.signal());
    for (float seconds = 0;; ++monitor.frames) {
        const uint32_t start = Clock::now();
        const uint32_t waited = video.waited();
        Player& player = tour.play().player();
        if (monitor.turn != 0) player.turn(0, monitor.turn);
        const Frame& frame = tour.advance(maple.poll(), seconds, monitor.cycles);
        sound.update(tour.heard());
        video.present(tour.renderer(), frame);

        const uint32_t spent = Clock::now() - start;
        seconds = static_cast<float>(spent) / Clock::kCyclesASecond;
        monitor.cycles = spent - (video.waited() - waited);
        monitor.eye = frame.view.eye.origin;
        monitor.angles = player.angles;
        monitor.counters = tour.renderer().counters();
    }
}

}  // extern "C"

}  // namespace leafcast::dreamcast
