// What differs between the bare console and KallistiOS, besides hardware/drive.h.
#pragma once

#include "leafcast/game/input.h"
#include "leafcast/game/text.h"
#include "leafcast/render/pvr/pvr_renderer.h"
#include "memory_card.h"

namespace leafcast::dreamcast {

class Console {
public:
    /// The slots for memory cards, of which each port has two.
    static constexpr uint32_t kCardSlots = 2 * Inputs::kPads;
    /// The background of stop()'s screen, in RGB565, and its last line.
    static constexpr uint16_t kStopColor = 0x000c;
    static constexpr std::string_view kHowToLeave = "Hold A, B, X, Y and Start to leave.";

    [[nodiscard]] virtual float aspect() const = 0;
    /// All the memory for textures, and its size in bytes.
    [[nodiscard]] virtual std::pair<pvr::TextureMemory, size_t> texture_memory() const = 0;
    /// How much of the graphics chip's buffers a frame may fill.
    [[nodiscard]] virtual pvr::Cost budget() const { return pvr::kFrameBudget; }

    /// Shows a frame that the renderer has prepared. Returns the seconds since the last. If the pad
    /// asks to leave, it does not return.
    virtual float present(pvr::Renderer& renderer, const Frame& frame) = 0;
    /// Waits until the chip has no more use for any texture.
    virtual void pause() = 0;
    /// What has gone on since the last frame is not to count as part of the next.
    virtual void restart_clock() = 0;
    /// The CPU's cycles since the last frame was shown.
    [[nodiscard]] virtual uint32_t cycles_so_far() const = 0;

    /// Shows a caption in place of frames, with a bar that is filled from 0 to 1. 0 starts it anew.
    virtual void show_progress(std::string_view caption, float part) = 0;
    virtual void log(std::string_view line) = 0;
    /// Shows and prints the lines, until the pad asks to leave.
    [[noreturn]] virtual void stop(std::span<const Text> lines) = 0;

    /// The pads, keyboard and mouse, as they were at the last frame.
    [[nodiscard]] virtual Inputs inputs() const = 0;
    virtual void rumble(uint32_t port, float strength) = 0;
    /// The card in that slot, until the next call; or none.
    virtual MemoryCard::Blocks* card(uint32_t slot) = 0;
    /// The real-time clock, in seconds since 1950.
    [[nodiscard]] virtual uint32_t seconds() const = 0;

protected:
    ~Console() = default;
};

}  // namespace leafcast::dreamcast
