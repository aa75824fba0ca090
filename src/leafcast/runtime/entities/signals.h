// How entities set each other off.
#pragma once

#include <optional>

#include "leafcast/runtime/state.h"

namespace leafcast {

/// The level's clock, and the signals that are on their way.
class Signals {
public:
    Signals(const GameEntities& entities, const StateTables<MutableSpan>& state)
        : entities_(entities),
          now_(state.play[0].step),
          pending_(state.signals, state.play[0].signals),
          on_their_way_(state.on_their_way) {}

    /// In steps since the level started.
    [[nodiscard]] uint32_t now() const { return now_; }
    /// The step that is this many seconds off; kNone, which never comes, for kForever or years.
    [[nodiscard]] uint32_t after(float seconds) const;
    void tick() { ++now_; }

    /// Sends an entity's outputs for that event. Those to its `target` go to `new_target`, unless
    /// that is kNone.
    void send(uint32_t entity, OutputEvent event, uint32_t new_target);
    /// Takes the first sent of those that are due.
    std::optional<SentSignal> take_due();
    [[nodiscard]] size_t capacity() const { return pending_.size() + pending_.room().size(); }

private:
    const GameEntities& entities_;
    uint32_t& now_;
    PoolView<SentSignal> pending_;
    std::span<uint8_t> on_their_way_;
};

/// A signal, as it reaches an entity.
struct Message {
    uint32_t entity;
    Signal signal;
    uint32_t sender;  ///< kNone for the player or the host
};

/// What a signal makes of something that is on or off.
constexpr bool switched(bool on, Signal signal) {
    return signal == Signal::Toggle ? !on : signal == Signal::On;
}

}  // namespace leafcast
