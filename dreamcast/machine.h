// The bare console, as the player and a game both use it.
#pragma once

#include "hardware/clock.h"
#include "hardware/maple.h"
#include "hardware/video.h"
#include "leafcast/level/dreamcast/player_image.h"
#include "monitor.h"

namespace leafcast::dreamcast {

class Machine {
    Clock clock_;  ///< starts the timer

public:
    explicit Machine(const PlayerLabel& label);

    Video video;
    Maple maple;
    std::span<const std::byte> levels;  ///< as ShelfLabel says
    /// The cook has seen to it that this is enough.
    std::span<std::byte> free_memory;

    /// What has gone on since the last frame is not to count as part of the next.
    void restart_clock();
    /// Shows a frame that the renderer has prepared. Returns the seconds since the last.
    float present(pvr::Renderer& renderer, const Frame& frame);

private:
    uint32_t start_ = 0;
    uint32_t waited_ = 0;
};

}  // namespace leafcast::dreamcast
