#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {
namespace {

constexpr float kLowestPitch = 0.01F;
constexpr float kHighestPitch = 2.55F;

/// From -1 to 1.
float wave_at(Ambient::Wave wave, float cycles) {
    const float triangle = 1 - 4 * std::abs(glm::fract(cycles) - 0.5F);
    switch (wave) {
    case Ambient::Wave::Square: return triangle < 0 ? 1 : -1;
    case Ambient::Wave::Zigzag: return triangle;
    case Ambient::Wave::Random: {
        const uint32_t mixed = (static_cast<uint32_t>(cycles) + 1) * 0x9e3779b1U;
        return static_cast<float>((mixed ^ mixed >> 15) * 0x85ebca6bU >> 24) / 127.5F - 1;
    }
    default: return 0;
    }
}

/// Returns false once it has fallen past its start.
bool follow(const Ambient::Ramp& ramp, float full, bool fading, float& value) {
    if (!fading) {
        if (ramp.rise > 0) value = std::min(value + ramp.rise * kStep, full);
        return true;
    }
    value -= ramp.fall * kStep;
    return ramp.fall == 0 || value >= ramp.start;
}

float full_pitch(const Ambient& ambient, uint32_t gear) {
    if (ambient.gears == 0) return ambient.pitch.full;
    return glm::mix(ambient.pitch.start, kHighestPitch,
                    static_cast<float>(gear) / static_cast<float>(ambient.gears));
}

/// Runs the sounds that stand in the level. Indices are those of GameEntities::ambients.
class Ambients {
public:
    explicit Ambients(EntityStates& game) : game_(game), states_(game.world.tables().ambients) {}

    void start_all();
    void step();
    void receive(uint32_t index, Signal signal);

private:
    void start(uint32_t index);
    void modulate(const Ambient& ambient, AmbientState& state, Voice& voice);

    EntityStates& game_;
    std::span<AmbientState> states_;
};

void Ambients::start_all() {
    for (uint32_t i = 0; i < states_.size(); ++i) {
        states_[i] = {};
        const Ambient& ambient = game_.game_entities.ambients[i];
        if (ambient.endless || game_.states[ambient.owner].on) start(i);
    }
}

void Ambients::start(uint32_t index) {
    const Ambient& ambient = game_.game_entities.ambients[index];
    EntityState& entity = game_.states[ambient.owner];
    states_[index] = {ambient.pitch.rise > 0 ? ambient.pitch.start : full_pitch(ambient, 1),
                      ambient.volume.rise > 0 ? ambient.volume.start : ambient.volume.full, 0, 1,
                      false};
    game_.voices.stop(entity.running);
    game_.start_sounds(ambient.owner);
    if (Voice* voice = game_.voices.find(entity.running)) modulate(ambient, states_[index], *voice);
}

void Ambients::receive(uint32_t index, Signal signal) {
    const Ambient& ambient = game_.game_entities.ambients[index];
    EntityState& entity = game_.states[ambient.owner];
    AmbientState& state = states_[index];
    if (switched(entity.on, signal) == entity.on) return;
    if (!entity.on) {
        entity.on = !ambient.one_shot;
        return start(index);
    }
    if (ambient.gears > 0) {
        state.gear = std::min(state.gear + 1, ambient.gears);
        return;
    }
    entity.on = false;
    state.fading = true;
    if (ambient.pitch.fall == 0 && ambient.volume.fall == 0) game_.stop_sounds(ambient.owner);
}

void Ambients::modulate(const Ambient& ambient, AmbientState& state, Voice& voice) {
    constexpr float kCyclesRepeat = 1024;
    if (!follow(ambient.pitch, full_pitch(ambient, state.gear), state.fading, state.pitch) ||
        !follow(ambient.volume, ambient.volume.full, state.fading, state.volume)) {
        return game_.stop_sounds(ambient.owner);
    }
    const float wave = wave_at(ambient.wave, state.cycles);
    state.cycles = glm::mod(state.cycles + ambient.wave_frequency * kStep, kCyclesRepeat);
    voice.pitch =
        std::clamp(state.pitch + wave * ambient.pitch.wobble, kLowestPitch, kHighestPitch);
    voice.volume = state.volume + wave * ambient.volume.wobble;
}

void Ambients::step() {
    for (uint32_t i = 0; i < states_.size(); ++i) {
        const Ambient& ambient = game_.game_entities.ambients[i];
        if (Voice* voice = game_.voices.find(game_.states[ambient.owner].running))
            modulate(ambient, states_[i], *voice);
    }
}

}  // namespace

void start_ambients(EntityStates& game) {
    Ambients(game).start_all();
}

void step_ambients(EntityStates& game) {
    Ambients(game).step();
}

void receive(EntityStates& game, RowOf<Ambient> ambient, Message message) {
    Ambients(game).receive(ambient.row, message.signal);
}

void receive(EntityStates& game, CdTrack music, Message message) {
    game.tell(GameEvent::Kind::Music, message.entity, kNone, music.track);
    game.states[message.entity].gone = true;
}

bool enter(EntityStates& game, CdTrack music, const Zone& zone) {
    // A point entity's zone is the bounding box of a sphere.
    if (game.entity(zone.owner).brush != kNone ||
        distance(game.player.origin, zone.bounds.center()) <= zone.bounds.size().x / 2)
        receive(game, music, {zone.owner, Signal::Toggle, kNone});
    return false;
}

}  // namespace leafcast
