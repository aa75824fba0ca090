// How entities set each other off.
#pragma once

#include <optional>

#include "leafcast/runtime/state.h"

namespace leafcast {

/// The level's step counter, and the queue of pending signals.
class Signals {
public:
    Signals(const GameEntities& entities, const StateTables<MutableSpan>& state)
        : entities_(entities),
          now_(state.play[0].step),
          pending_(state.signals, state.play[0].signals),
          on_their_way_(state.on_their_way) {}

    /// The number of steps since the level started.
    [[nodiscard]] uint32_t now() const { return now_; }
    /// The step that is this many seconds from now. For kForever, or more than about a year, it is
    /// kNone, which never comes.
    [[nodiscard]] uint32_t after(float seconds) const;
    void tick() { ++now_; }

    /// Queues an entity's outputs for that event. Those to its `target` go to `new_target` instead,
    /// unless that is kNone.
    void send(uint32_t entity, OutputEvent event, uint32_t new_target);
    /// Removes and returns the earliest sent of the signals that are due.
    std::optional<SentSignal> take_due();
    /// The queue's size, which is also the most signals that one step delivers.
    [[nodiscard]] size_t waiting() const { return pending_.size(); }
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

/// The new state of something that is on or off, after a signal.
constexpr bool switched(bool on, Signal signal) {
    return signal == Signal::Toggle ? !on : signal == Signal::On;
}

}  // namespace leafcast
