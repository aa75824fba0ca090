// The bare console, as the player and a game both use it.
#pragma once

#include "console.h"
#include "hardware/clock.h"
#include "hardware/maple.h"
#include "hardware/video.h"
#include "leafcast/level/dreamcast/player_image.h"
#include "monitor.h"
#include "screen.h"

namespace leafcast::dreamcast {

class Machine final : public Console, MemoryCard::Blocks {
    Clock clock_;  ///< starts the timer

public:
    Machine();

    Maple maple;
    /// B, held at the start, asks for 60 Hz.
    Video video{maple.first_pad().holds(Pad::kB)};

    /// Whether to find the chip's drawing time, by waiting for it in one frame of 64.
    bool times_chip = false;

    [[nodiscard]] float aspect() const override { return aspect_of(video.signal()); }
    [[nodiscard]] std::pair<pvr::TextureMemory, size_t> texture_memory() const override {
        return {Video::texture_memory(), pvr::kTextureBytes};
    }
    float present(pvr::Renderer& renderer, const Frame& frame) override;
    void pause() override { video.pause(); }
    void restart_clock() override;
    [[nodiscard]] uint32_t cycles_so_far() const override;
    void show_progress(std::string_view caption, float part) override;
    void log(std::string_view line) override;
    [[noreturn]] void stop(std::span<const Text> lines) override;
    [[nodiscard]] Inputs inputs() const override { return maple.inputs(); }
    void rumble(uint32_t port, float strength) override { maple.rumble(port, strength); }
    MemoryCard::Blocks* card(uint32_t slot) override;
    [[nodiscard]] uint32_t seconds() const override;

private:
    bool read(uint32_t number, MemoryCard::Block& block) override;
    bool write(uint32_t number, const MemoryCard::Block& block) override;
    void note_chip() const;

    std::optional<Screen> screen_;
    uint32_t card_slot_ = 0;
    uint32_t start_ = 0;
    uint32_t waited_ = 0;
};

/// The levels that are joined to the program, and the RAM from there to the stack.
std::array<std::span<std::byte>, 2> shelf_and_free_ram(const PlayerLabel& label);

}  // namespace leafcast::dreamcast
