// The program that `leafcast cook` joins a level to. It runs on the bare console.
#include "hardware/sound.h"
#include "machine.h"
#include "walkthrough.h"

namespace leafcast::dreamcast {

extern "C" [[gnu::used, noreturn]] void leafcast_play(const PlayerLabel* label) {
    Machine machine(*label);
    const Level level = Level::in(machine.levels);
    Arena arena(machine.free_memory);
    SoundChip sound(level, arena);
    Walkthrough walkthrough(level, arena, Video::texture_memory(), machine.aspect());

    Monitor& monitor = leafcast_monitor;
    machine.restart_clock();
    for (float seconds = 0;;) {
        Player& player = walkthrough.play().player();
        if (monitor.turn != 0) player.turn(0, monitor.turn);
        const Frame& frame =
            walkthrough.advance(machine.maple.first_pad(), seconds, monitor.cycles, &monitor.chip);
        machine.times_chip = walkthrough.shows_counters();
        sound.update(walkthrough.heard());
        monitor.angles = player.angles;
        seconds = machine.present(walkthrough.renderer(), frame);
    }
}

}  // namespace leafcast::dreamcast
