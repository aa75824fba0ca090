// The console as KallistiOS drives it, for a game.
#pragma once

#include "console.h"
#include "kos/kos_layer.h"

namespace leafcast::kos {

/// It takes the graphics chip and all the memory for textures. When the pad asks to leave, it ends
/// the thread that it is used on.
class Console final : public dreamcast::Console, dreamcast::MemoryCard::Blocks {
public:
    Console();

    [[nodiscard]] float aspect() const override { return pvr::kAspect; }
    [[nodiscard]] std::pair<pvr::TextureMemory, size_t> texture_memory() const override {
        return {textures_, pvr::kTextureBytes};
    }
    [[nodiscard]] pvr::Cost budget() const override { return Video::budget(); }
    float present(pvr::Renderer& renderer, const Frame& frame) override;
    void pause() override { Video::pause(); }
    void restart_clock() override;
    [[nodiscard]] uint32_t cycles_so_far() const override;
    void show_progress(std::string_view caption, float part) override;
    void log(std::string_view line) override;
    [[noreturn]] void stop(std::span<const Text> lines) override;
    [[nodiscard]] Inputs inputs() const override;
    void rumble(uint32_t port, float strength) override;
    dreamcast::MemoryCard::Blocks* card(uint32_t slot) override;
    [[nodiscard]] uint32_t seconds() const override;

private:
    bool read(uint32_t number, dreamcast::MemoryCard::Block& block) override;
    bool write(uint32_t number, const dreamcast::MemoryCard::Block& block) override;
    void send_rumbles();
    void hush();

    Video video_;
    pvr::TextureMemory textures_;
    /// Each port's rumble strength, kept until its pack has taken it: KallistiOS sends a device one
    /// message in a frame.
    std::array<std::optional<float>, Inputs::kPads> rumbles_{};
    uint32_t card_slot_ = 0;
    uint32_t start_ = 0;
};

}  // namespace leafcast::kos
