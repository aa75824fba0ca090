#include "leafcast/runtime/entities/signals.h"

#include "leafcast/runtime/physics/player.h"

namespace leafcast {

Signals::Signals(const GameEntities& game_entities, Arena& arena)
    : game_entities_(game_entities),
      pending_(arena, kEach * game_entities.outputs.size()),
      on_their_way_(arena.take<uint8_t>(game_entities.outputs.size())),
      inputs_(arena, game_entities.inputs.size()) {
    std::ranges::fill(on_their_way_, 0);
    inputs_.fill(false);
}

uint32_t Signals::after(float seconds) const {
    constexpr float kLongest = 3e7F;  // about a year: its steps fit in 31 bits
    if (seconds < 0 || seconds > kLongest) return kNone;
    return now_ + static_cast<uint32_t>(std::round(seconds / kStep));
}

void Signals::fire(uint32_t entity, OutputEvent event) {
    const Range outputs = game_entities_.all[entity].outputs;
    for (uint32_t i = outputs.first; i < outputs.end(); ++i) {
        const Output& output = game_entities_.outputs[i];
        if (output.event != event || on_their_way_[i] == kEach) continue;
        ++on_their_way_[i];
        pending_.add({after(output.delay), i, entity});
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

bool Signals::is_open(const GameEntity& multisource) const {
    for (uint32_t i = multisource.list.first; i < multisource.list.end(); ++i) {
        if (!inputs_[i]) return false;
    }
    return true;
}

bool Signals::allows(const GameEntity& entity) const {
    return entity.master == kNone || is_open(game_entities_.all[entity.master]);
}

void Signals::flip_input(uint32_t multisource, uint32_t sender) {
    const GameEntity& entity = game_entities_.all[multisource];
    for (uint32_t i = entity.list.first; i < entity.list.end(); ++i) {
        if (sender == kNone) {
            inputs_.set(i);
        } else if (game_entities_.inputs[i] == sender) {
            inputs_[i] ? inputs_.reset(i) : inputs_.set(i);
        }
    }
    if (is_open(entity)) fire(multisource);
}

}  // namespace leafcast
