#include "kos/kos_console.h"

#include <dc/biosfont.h>
#include <dc/maple/keyboard.h>
#include <dc/maple/mouse.h>
#include <dc/maple/purupuru.h>
#include <dc/maple/vmu.h>
#include <dc/video.h>
#include <kos/rtc.h>
#include <kos/thread.h>

#include <cstdio>

#include "hardware/clock.h"
#include "hardware/sound.h"

namespace leafcast::kos {
namespace {

using dreamcast::Clock;
using dreamcast::MemoryCard;

constexpr uint32_t kSlotsAPort = Console::kCardSlots / Inputs::kPads;
/// Long enough for KallistiOS to have shown a picture and served the pads, at any rate of fields.
constexpr unsigned kFrameMilliseconds = 40;

constexpr int kMargin = 48;  ///< televisions hide their edges
constexpr uint16_t kInk = 0xffff;

/// Unit 0 is what is in the port, and its slots follow.
maple_device_t* device_at(uint32_t port, uint32_t unit, uint32_t function) {
    maple_device_t* device = maple_enum_dev(static_cast<int>(port), static_cast<int>(unit));
    return device && (device->info.functions & function) != 0 ? device : nullptr;
}

template <class State>
const State* state_at(uint32_t port, uint32_t function) {
    maple_device_t* device = device_at(port, 0, function);
    // A device of several functions has the state of only the driver that took it.
    if (!device || !device->drv || (device->drv->functions & function) == 0) return nullptr;
    return static_cast<const State*>(maple_dev_status(device));
}

maple_device_t* card_in(uint32_t slot) {
    return device_at(slot / kSlotsAPort, 1 + slot % kSlotsAPort, MAPLE_FUNC_MEMCARD);
}

void add_keys(const kbd_state_t& keyboard, Inputs& inputs) {
    for (auto key = static_cast<size_t>(Key::A); key < inputs.keys.size(); ++key) {
        if (keyboard.key_states[key].is_down) inputs.keys[key] = true;
    }
    inputs.keys |= decltype(inputs.keys)(keyboard.cond.modifiers.raw)
                   << static_cast<size_t>(Key::LeftControl);
}

Mouse mouse_of(const mouse_state_t& mouse) {
    return {vec2(mouse.dx, mouse.dy), static_cast<float>(-mouse.dz),
            (mouse.buttons & MOUSE_LEFTBUTTON) != 0, (mouse.buttons & MOUSE_RIGHTBUTTON) != 0};
}

/// Fills a rectangle of the picture that is being shown, which the chip's next frame replaces.
void fill(glm::ivec2 first, glm::ivec2 end, uint16_t color) {
    volatile uint16_t* pixels = vram_s;
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) pixels[y * pvr::kWidth + x] = color;
    }
}

void clear_screen(uint16_t color) {
    Video::pause();
    thd_sleep(kFrameMilliseconds);
    fill({0, 0}, {pvr::kWidth, pvr::kHeight}, color);
}

/// Writes a line, wrapped between words where it can be. Returns the top of the next line.
int write_line(std::string_view line, int top) {
    constexpr size_t kColumns = (pvr::kWidth - 2 * kMargin) / BFONT_THIN_WIDTH;
    for (; !line.empty() && top + BFONT_HEIGHT <= pvr::kHeight; top += BFONT_HEIGHT) {
        const size_t count = line.size() <= kColumns
                                 ? line.size()
                                 : std::min(line.rfind(' ', kColumns), kColumns - 1) + 1;
        uint16_t* pen = vram_s + top * pvr::kWidth + kMargin;
        for (const char letter : line.substr(0, count)) {
            bfont_draw_ex(pen, pvr::kWidth, kInk, 0, 16, false, static_cast<uint8_t>(letter), false,
                          false);
            pen += BFONT_THIN_WIDTH;
        }
        line.remove_prefix(count);
    }
    return top;
}

}  // namespace

Console::Console() {
    // All that the cook fits a level to, so that none can run past its end.
    const std::optional<pvr::TextureMemory> textures = Video::texture_memory(pvr::kTextureBytes);
    if (!textures)
        stop(std::array{Text("KallistiOS cannot spare the ", pvr::kTextureBytes / 1024,
                             " KB of video memory that levels are cooked for.")});
    textures_ = *textures;
    restart_clock();
}

float Console::present(pvr::Renderer& renderer, const Frame& frame) {
    video_.present(renderer, frame);
    send_rumbles();
    if (read_pad().asks_to_leave()) {
        hush();
        thd_exit(nullptr);
    }
    const uint32_t spent = cycles_so_far();
    start_ += spent;
    return static_cast<float>(spent) / Clock::kCyclesASecond;
}

void Console::restart_clock() {
    start_ = Clock::now();
}

uint32_t Console::cycles_so_far() const {
    return Clock::now() - start_;
}

void Console::show_progress(std::string_view caption, float part) {
    constexpr int kTop = kMargin + 3 * BFONT_HEIGHT, kThickness = 8;
    if (part == 0) {
        clear_screen(0);
        write_line(caption, kMargin);
    }
    const auto length = static_cast<int>(std::min(part, 1.0F) * (pvr::kWidth - 2 * kMargin));
    fill({kMargin, kTop}, {kMargin + length, kTop + kThickness}, kInk);
    send_rumbles();
}

void Console::log(std::string_view line) {
    std::printf("%.*s\n", static_cast<int>(line.size()), line.data());
}

void Console::stop(std::span<const Text> lines) {
    hush();
    clear_screen(kStopColor);
    int top = kMargin;
    for (const Text& line : lines) {
        top = write_line(line.view(), top);
        log(line.view());
    }
    write_line(kHowToLeave, top + BFONT_HEIGHT);
    while (!read_pad().asks_to_leave()) thd_sleep(kFrameMilliseconds);
    thd_exit(nullptr);
}

void Console::hush() {
    Video::pause();
    dreamcast::SoundChip::silence();
    rumbles_.fill(0.0F);
    // The first may find a pack busy with its last message.
    for (int i = 0; i < 2; ++i) {
        send_rumbles();
        thd_sleep(kFrameMilliseconds);
    }
}

Inputs Console::inputs() const {
    Inputs inputs;
    for (uint32_t port = 0; port < Inputs::kPads; ++port) {
        if (const auto* pad = state_at<cont_state_t>(port, MAPLE_FUNC_CONTROLLER))
            inputs.pads[port] = pad_of(*pad).for_a_game();
        if (const auto* keyboard = state_at<kbd_state_t>(port, MAPLE_FUNC_KEYBOARD))
            add_keys(*keyboard, inputs);
        if (const auto* mouse = state_at<mouse_state_t>(port, MAPLE_FUNC_MOUSE))
            inputs.mouse = mouse_of(*mouse);
    }
    return inputs;
}

void Console::rumble(uint32_t port, float strength) {
    rumbles_[port] = strength;
    send_rumbles();
}

void Console::send_rumbles() {
    for (uint32_t port = 0; port < Inputs::kPads; ++port) {
        const std::optional<float> strength = std::exchange(rumbles_[port], std::nullopt);
        for (uint32_t unit = 1; strength && unit <= kSlotsAPort; ++unit) {
            maple_device_t* pack = device_at(port, unit, MAPLE_FUNC_PURUPURU);
            if (pack &&
                purupuru_rumble_raw(pack, dreamcast::rumble_word(*strength)) == MAPLE_EAGAIN)
                rumbles_[port] = strength;
        }
    }
}

MemoryCard::Blocks* Console::card(uint32_t slot) {
    card_slot_ = slot;
    return card_in(slot) ? this : nullptr;
}

bool Console::read(uint32_t number, MemoryCard::Block& block) {
    maple_device_t* device = card_in(card_slot_);
    return device && vmu_block_read(device, static_cast<uint16_t>(number),
                                    reinterpret_cast<uint8_t*>(block.data())) == MAPLE_EOK;
}

bool Console::write(uint32_t number, const MemoryCard::Block& block) {
    maple_device_t* device = card_in(card_slot_);
    return device && vmu_block_write(device, static_cast<uint16_t>(number),
                                     reinterpret_cast<const uint8_t*>(block.data())) == MAPLE_EOK;
}

uint32_t Console::seconds() const {
    constexpr uint32_t kFrom1950To1970 = (20 * 365 + 5) * 24 * 60 * 60;
    return static_cast<uint32_t>(rtc_unix_secs()) + kFrom1950To1970;
}

}  // namespace leafcast::kos
