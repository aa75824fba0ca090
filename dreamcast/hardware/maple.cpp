#include "hardware/maple.h"

#include <bit>
#include <utility>

#include "hardware/clock.h"

namespace leafcast::dreamcast {
namespace {

constexpr uintptr_t kMapleTable = 0xa05f6c04;
constexpr uintptr_t kMapleTrigger = 0xa05f6c10;
constexpr uintptr_t kMapleEnable = 0xa05f6c14;
constexpr uintptr_t kMapleBusy = 0xa05f6c18;
constexpr uintptr_t kMapleTiming = 0xa05f6c80;
constexpr uintptr_t kMapleProtection = 0xa05f6c8c;

// What a device can be.
constexpr uint32_t kController = 0x01000000;
constexpr uint32_t kCard = 0x02000000;
constexpr uint32_t kKeyboard = 0x40000000;
constexpr uint32_t kMouse = 0x00020000;
constexpr uint32_t kRumblePack = 0x00010000;

// Commands, and their answers.
constexpr uint32_t kDeviceRequest = 1;
constexpr uint32_t kDeviceStatus = 5;
constexpr uint32_t kAgreed = 7;
constexpr uint32_t kData = 8;
constexpr uint32_t kGetCondition = 9;
constexpr uint32_t kReadBlock = 11;
constexpr uint32_t kWriteBlock = 12;
constexpr uint32_t kEndWrite = 13;
constexpr uint32_t kSetCondition = 14;

constexpr uint32_t kMainDevice = 0x20;
constexpr uint32_t kLastRequest = 1U << 31;

uint32_t physical(const uint32_t* words) {
    return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(words) & 0x1fffffff);
}

volatile uint32_t* uncached(const uint32_t* words) {
    return &at_address(0xa0000000 | physical(words));
}

bool await_bus() {
    return Clock::await(20'000 * Clock::kCyclesAMicrosecond,
                        [] { return at_address(kMapleBusy) == 0; });
}

/// Writes a request for the bus. `unit` is kMainDevice, or a slot's bit. Returns where the next
/// request may go.
volatile uint32_t* put_request(volatile uint32_t* out, uint32_t port, uint32_t unit,
                               uint32_t command, std::span<const uint32_t> words,
                               const uint32_t* answer, bool is_last) {
    const auto count = static_cast<uint32_t>(words.size());
    *uncached(answer) = 0;
    *out++ = (is_last ? kLastRequest : 0) | port << 16 | count;
    *out++ = physical(answer);
    *out++ = count << 24 | port << 22 | (port << 6 | unit) << 8 | command;
    for (const uint32_t word : words) *out++ = word;
    return out;
}

void start_bus(const uint32_t* requests) {
    at_address(kMapleTable) = physical(requests);
    at_address(kMapleBusy) = 1;
}

/// A block is written in four parts, and a fifth ends the write.
uint32_t place_on_card(uint32_t block, uint32_t part = 0) {
    return block << 24 | part << 8;
}

Pad pad_in(std::span<const uint32_t> condition) {
    const auto byte = [&](uint32_t word, uint32_t index) {
        return static_cast<int>(condition[word] >> 8 * index & 0xff);
    };
    return {~condition[0] & 0xffff, {byte(1, 0) - 128, byte(1, 1) - 128}, {byte(0, 3), byte(0, 2)}};
}

/// A keyboard answers with a byte of modifier keys, a byte of lamps, and six keys.
void add_keys(std::span<const uint32_t> condition, Inputs& inputs) {
    for (uint32_t shift = 0; shift < 8; ++shift) {
        if ((condition[0] >> shift & 1) != 0)
            inputs.keys[static_cast<size_t>(Key::LeftControl) + shift] = true;
    }
    for (uint32_t byte = 2; byte < 8; ++byte) {
        const uint32_t key = condition[byte / 4] >> 8 * (byte % 4) & 0xff;
        if (key >= static_cast<uint32_t>(Key::A)) inputs.keys[key] = true;
    }
}

Mouse mouse_in(std::span<const uint32_t> condition) {
    const auto axis = [](uint32_t half) {
        return static_cast<float>(static_cast<int>(half & 0xffff) - 0x200);
    };
    return {{axis(condition[1]), axis(condition[1] >> 16)},
            -axis(condition[2]),
            (condition[0] & 4) == 0,
            (condition[0] & 2) == 0};
}

}  // namespace

Maple::Exchange Maple::exchange;

Maple::Maple() {
    await_bus();
    at_address(kMapleProtection) = 0x6155404f;  // a key, and all of RAM
    at_address(kMapleTrigger) = 0;              // by the program, not by the picture
    at_address(kMapleTiming) = 50000U << 16;    // a millisecond for an answer
    at_address(kMapleEnable) = 1;
    ask((1U << kPorts) - 1);
    listen();
    ask();
    listen();
}

void Maple::ask() {
    // An empty port holds the bus for a millisecond, so they take turns.
    turn_ = (turn_ + 1) % kPorts;
    uint32_t ports = 1U << turn_;
    for (uint32_t port = 0; port < kPorts; ++port)
        ports |= ports_[port].function != 0 ? 1U << port : 0;
    ask(ports);
}

void Maple::ask(uint32_t ports) {
    if (asked_ != 0) return;
    volatile uint32_t* out = uncached(exchange.requests.data());
    for (uint32_t port = 0; port < kPorts; ++port) {
        if ((ports >> port & 1) == 0) continue;
        // Most devices answer nothing else until they have been asked what they are.
        const uint32_t& function = ports_[port].function;
        out = put_request(out, port, kMainDevice, function == 0 ? kDeviceRequest : kGetCondition,
                          {&function, function == 0 ? 0U : 1U}, exchange.answers[port].data(),
                          ports >> port == 1);
    }
    start_bus(exchange.requests.data());
    asked_ = ports;
}

void Maple::listen() {
    if (!await_bus()) return;
    for (uint32_t number = 0; number < kPorts; ++number) {
        if ((asked_ >> number & 1) == 0) continue;
        const volatile uint32_t* answer = uncached(exchange.answers[number].data());
        const uint32_t kind = answer[0] & 0xff;
        Port& port = ports_[number];
        port.function = 0;
        for (const uint32_t function : {kMouse, kKeyboard, kController}) {
            if ((kind == kDeviceStatus || kind == kData) && (answer[1] & function) != 0)
                port.function = function;
        }
        // Its own address tells which of its slots are filled.
        const uint32_t slots = port.function == 0 ? 0 : answer[0] >> 16 & ((1U << kSlots) - 1);
        if (std::exchange(port.slots, slots) != slots) port.slot_functions = {};
        port.has_condition = kind == kData;
        for (size_t i = 0; i < port.condition.size(); ++i) port.condition[i] = answer[2 + i];
    }
    asked_ = 0;
}

Pad Maple::first_pad() const {
    for (const Port& port : ports_) {
        if (port.function == kController && port.has_condition) return pad_in(port.condition);
    }
    return {};
}

Inputs Maple::inputs() const {
    Inputs inputs;
    for (uint32_t number = 0; number < kPorts; ++number) {
        const Port& port = ports_[number];
        if (!port.has_condition) continue;
        if (port.function == kController) inputs.pads[number] = pad_in(port.condition).for_a_game();
        if (port.function == kKeyboard) add_keys(port.condition, inputs);
        if (port.function == kMouse) inputs.mouse = mouse_in(port.condition);
    }
    return inputs;
}

const volatile uint32_t* Maple::tell_slot(uint32_t port, uint32_t slot, uint32_t command,
                                          std::span<const uint32_t> words, uint32_t wanted) {
    // A card that is busy with its flash asks to be told again.
    constexpr uint32_t kAgain = 0xfc, kTries = 50;
    listen();
    const volatile uint32_t* answer = uncached(exchange.answers[port].data());
    for (uint32_t i = 0; i < kTries && asked_ == 0; ++i) {
        put_request(uncached(exchange.requests.data()), port, 1U << slot, command, words,
                    exchange.answers[port].data(), true);
        start_bus(exchange.requests.data());
        if (!await_bus()) return nullptr;
        if ((answer[0] & 0xff) != kAgain) return (answer[0] & 0xff) == wanted ? answer : nullptr;
        Clock::pause(2000);
    }
    return nullptr;
}

bool Maple::slot_has(uint32_t port, uint32_t slot, uint32_t function) {
    if ((ports_[port].slots >> slot & 1) == 0) return false;
    std::optional<uint32_t>& functions = ports_[port].slot_functions[slot];
    if (!functions) {
        if (const volatile uint32_t* answer =
                tell_slot(port, slot, kDeviceRequest, {}, kDeviceStatus))
            functions = uint32_t{answer[1]};
    }
    return (functions.value_or(0) & function) != 0;
}

void Maple::rumble(uint32_t port, float strength) {
    const std::array words{kRumblePack, rumble_word(strength)};
    for (uint32_t slot = 0; slot < kSlots; ++slot) {
        if (slot_has(port, slot, kRumblePack)) tell_slot(port, slot, kSetCondition, words, kAgreed);
    }
}

bool Maple::has_card(uint32_t port, uint32_t slot) {
    return slot_has(port, slot, kCard);
}

bool Maple::read_card(uint32_t port, uint32_t slot, uint32_t number, MemoryCard::Block& block) {
    const volatile uint32_t* answer =
        tell_slot(port, slot, kReadBlock, std::array{kCard, place_on_card(number)}, kData);
    std::array<uint32_t, MemoryCard::kBlockBytes / 4> words{};
    if (!answer || answer[0] >> 24 != 2 + words.size()) return false;
    for (size_t i = 0; i < words.size(); ++i) words[i] = answer[3 + i];
    block = std::bit_cast<MemoryCard::Block>(words);
    return true;
}

bool Maple::write_card(uint32_t port, uint32_t slot, uint32_t number,
                       const MemoryCard::Block& block) {
    constexpr uint32_t kParts = 4, kWordsAPart = MemoryCard::kBlockBytes / 4 / kParts, kTries = 3;
    const auto words = std::bit_cast<std::array<uint32_t, size_t{kParts} * kWordsAPart>>(block);
    const auto write = [&] {
        for (uint32_t part = 0; part < kParts; ++part) {
            std::array<uint32_t, 2 + kWordsAPart> message{kCard, place_on_card(number, part)};
            std::copy_n(&words[size_t{part} * kWordsAPart], kWordsAPart, &message[2]);
            if (!tell_slot(port, slot, kWriteBlock, message, kAgreed)) return false;
            // Other programs send a part in each frame, and cards count on that time for their
            // flash.
            Clock::pause(16'000);
        }
        return tell_slot(port, slot, kEndWrite, std::array{kCard, place_on_card(number, kParts)},
                         kAgreed) != nullptr;
    };
    for (uint32_t i = 0; i < kTries; ++i) {
        if (write()) return true;
        Clock::pause(100'000);
    }
    return false;
}

}  // namespace leafcast::dreamcast
