#pragma once

#include "hardware/chip_report.h"
#include "hardware/display.h"
#include "hardware/pvr_registers.h"
#include "leafcast/render/pvr/pvr_renderer.h"

namespace leafcast::dreamcast {

/// The graphics chip, with no system under it. It has two of every buffer, so that it draws one
/// frame while the CPU prepares and sends the next.
class Video {
public:
    explicit Video(bool at_60_hertz);

    [[nodiscard]] static pvr::TextureMemory texture_memory();
    [[nodiscard]] VideoSignal signal() const { return signal_; }

    /// Sends a frame that the renderer has prepared, and waits for the chip to finish the one
    /// before.
    void submit(pvr::Renderer& renderer, const Frame& frame);
    /// At the next vertical blank, shows the finished frame and starts the chip on the one that was
    /// submitted. The chip tells only that it has finished, and not when: so if `is_timed`, this
    /// waits for that too.
    void flip(Rgba background, bool is_timed);

    /// Waits until the chip has no more use for any texture, and drops the frame that is not yet
    /// shown.
    void pause();
    /// Stops the chip in any state, and shows a picture of its own. Returns that, in RGB565.
    static volatile uint16_t* take_over_screen();

    [[nodiscard]] const ChipReport& report() const { return report_; }

    /// The cycles that have gone on waiting for the chip or the screen.
    [[nodiscard]] uint32_t waited() const { return waited_; }

private:
    void finish();
    /// If the chip never answers, it is reset and this is false.
    bool wait_for(uint32_t events);
    bool send(pvr::Renderer& renderer);
    void start_drawing(Rgba background) const;

    VideoSignal signal_;
    FrameRegisters shared_;
    uint32_t half_ = 0;       ///< the offset of the half of memory that the next frame uses
    bool has_lists_ = false;  ///< the chip has taken all of the next frame
    bool is_drawing_ = false;
    bool is_drawn_ = false;  ///< the other half's picture is finished, and is yet to be shown
    ChipReport report_;
    uint32_t waited_ = 0;
};

}  // namespace leafcast::dreamcast
