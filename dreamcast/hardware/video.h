#pragma once

#include "hardware/display.h"
#include "hardware/pvr_registers.h"
#include "leafcast/render/pvr/pvr_renderer.h"

namespace leafcast::dreamcast {

/// The graphics chip, with no system under it. It has two of every buffer, so that it draws one
/// frame while the CPU prepares and sends the next.
class Video {
public:
    Video();

    [[nodiscard]] static pvr::TextureMemory texture_memory();
    [[nodiscard]] VideoSignal signal() const { return signal_; }

    /// Sends a frame that the renderer has prepared, shows the one before, and starts the chip on
    /// this.
    void present(pvr::Renderer& renderer, const Frame& frame);

    /// Waits until the chip has no more use for any texture.
    void finish() const;

    /// The cycles that have gone on waiting for the chip or the screen.
    [[nodiscard]] uint32_t waited() const { return waited_; }

private:
    void wait_for(uint32_t events);
    void send(pvr::Renderer& renderer);
    void start_drawing(Rgba background) const;

    VideoSignal signal_;
    FrameRegisters shared_;
    uint32_t half_ = 0;  ///< where the half of the memory starts that the next frame has
    bool is_drawing_ = false;
    uint32_t waited_ = 0;
};

}  // namespace leafcast::dreamcast
