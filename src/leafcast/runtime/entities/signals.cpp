#include "leafcast/runtime/entities/signals.h"

namespace leafcast {

uint32_t Signals::after(float seconds) const {
    constexpr float kLongest = 3e7F;  // about a year: its steps fit in 31 bits
    if (seconds < 0 || seconds > kLongest) return kNone;
    return now_ + static_cast<uint32_t>(std::round(seconds / kStep));
}

void Signals::send(uint32_t entity, OutputEvent event, uint32_t new_target) {
    const Range outputs = entities_.all[entity].outputs;
    for (uint32_t i = outputs.first; i < outputs.end(); ++i) {
        const Output& output = entities_.outputs[i];
        if (output.event != event || on_their_way_[i] >= SentSignal::kEach || pending_.is_full())
            continue;
        ++on_their_way_[i];
        const bool is_diverted = new_target != kNone && output.signal != Signal::Remove &&
                                 output.name == entities_.traits_of(entity).target;
        pending_.add({after(output.delay), i, entity, is_diverted ? new_target : output.name});
    }
}

std::optional<SentSignal> Signals::take_due() {
    const std::span<SentSignal> all = pending_.used();
    const auto found =
        std::ranges::find_if(all, [&](const SentSignal& sent) { return sent.due <= now_; });
    if (found == all.end()) return std::nullopt;
    const SentSignal sent = *found;
    std::copy(found + 1, all.end(), found);
    pending_.resize(all.size() - 1);
    --on_their_way_[sent.output];
    return sent;
}

}  // namespace leafcast
