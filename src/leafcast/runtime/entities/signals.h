// How entities set each other off.
#pragma once

#include <optional>

#include "leafcast/core/memory.h"
#include "leafcast/level/level.h"

namespace leafcast {

/// The level's clock, and the signals that are on their way. Each output may have kEach of them,
/// and any more are lost, so that entities which feed each other can neither run away nor starve
/// others.
class Signals {
public:
    static constexpr uint8_t kEach = 4;

    struct Sent {
        uint32_t due;  ///< a step
        uint32_t output;
        uint32_t sender;
    };

    Signals(const GameEntities& game_entities, Arena& arena);

    /// In steps since the level started.
    [[nodiscard]] uint32_t now() const { return now_; }
    /// The step that is this many seconds off; kNone, which never comes, for kForever or years.
    [[nodiscard]] uint32_t after(float seconds) const;
    void tick() { ++now_; }

    /// Sends an entity's outputs for that event.
    void fire(uint32_t entity, OutputEvent event = OutputEvent::Fired);
    /// Takes the first sent of those that are due.
    std::optional<Sent> take_due();
    [[nodiscard]] size_t capacity() const { return pending_.size() + pending_.room().size(); }

    /// Whether an entity has no master, or one that is open.
    [[nodiscard]] bool allows(const GameEntity& entity) const;
    /// Flips the input of a multisource, or with no sender sets them all. The multisource fires if
    /// it is then open.
    void flip_input(uint32_t multisource, uint32_t sender);

private:
    [[nodiscard]] bool is_open(const GameEntity& multisource) const;

    const GameEntities& game_entities_;
    Pool<Sent> pending_;
    std::span<uint8_t> on_their_way_;  ///< by output
    Bits inputs_;
    uint32_t now_ = 0;
};

/// What a signal makes of something that is on or off.
constexpr bool switched(bool on, Signal signal) {
    return signal == Signal::Toggle ? !on : signal == Signal::On;
}

}  // namespace leafcast
