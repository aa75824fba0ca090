#include "leafcast/runtime/signals.h"

#include "leafcast/runtime/player.h"

namespace leafcast {

Signals::Signals(const Devices& devices, Arena& arena)
    : devices_(devices),
      pending_(arena, kEach * devices.outputs.size()),
      on_their_way_(arena.take<uint8_t>(devices.outputs.size())),
      inputs_(arena, devices.inputs.size()) {
    std::ranges::fill(on_their_way_, 0);
    inputs_.fill(false);
}

uint32_t Signals::after(float seconds) const {
    constexpr float kLongest = 3e7F;  // about a year: its steps fit in 31 bits
    if (seconds < 0 || seconds > kLongest) return kNone;
    return now_ + static_cast<uint32_t>(std::round(seconds / kStep));
}

void Signals::fire(uint32_t device, Moment moment) {
    const Range outputs = devices_.all[device].outputs;
    for (uint32_t i = outputs.first; i < outputs.end(); ++i) {
        const Output& output = devices_.outputs[i];
        if (output.moment != moment || on_their_way_[i] == kEach) continue;
        ++on_their_way_[i];
        pending_.add({after(output.delay), i, device});
    }
}

std::optional<Signals::Sent> Signals::take_due() {
    const std::span<Sent> all = pending_.used();
    const auto found =
        std::ranges::find_if(all, [&](const Sent& sent) { return sent.due <= now_; });
    if (found == all.end()) return std::nullopt;
    const Sent sent = *found;
    std::copy(found + 1, all.end(), found);
    pending_.resize(all.size() - 1);
    --on_their_way_[sent.output];
    return sent;
}

bool Signals::is_open(const Device& gate) const {
    for (uint32_t i = gate.list.first; i < gate.list.end(); ++i) {
        if (!inputs_[i]) return false;
    }
    return true;
}

bool Signals::allows(const Device& device) const {
    return device.master == kNone || is_open(devices_.all[device.master]);
}

void Signals::flip_input(uint32_t gate, uint32_t sender) {
    const Device& device = devices_.all[gate];
    for (uint32_t i = device.list.first; i < device.list.end(); ++i) {
        if (sender == kNone) {
            inputs_.set(i);
        } else if (devices_.inputs[i] == sender) {
            inputs_[i] ? inputs_.reset(i) : inputs_.set(i);
        }
    }
    if (is_open(device)) fire(gate);
}

}  // namespace leafcast
