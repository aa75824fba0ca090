#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {
namespace {

/// Runs the brushes that spin or swing, each while its entity is on.
class Rotors {
public:
    explicit Rotors(EntityStates& game) : game_(game), states_(game.world.tables().rotors) {}

    void start_all();
    void step();

private:
    void spin(const Rotor& rotor, RotorState& state);
    void swing(const Rotor& rotor, RotorState& state);
    bool turn(const Rotor& rotor, RotorState& state, float pace);

    EntityStates& game_;
    std::span<RotorState> states_;
};

void Rotors::start_all() {
    std::ranges::fill(states_, RotorState());
    for (const Rotor& rotor : game_.game_entities.rotors) {
        // The game starts a fan late, so that its sound is heard.
        constexpr float kFanWaits = 1.3F;
        EntityState& state = game_.states[rotor.owner];
        state.place = rotor.start;
        if (state.on && rotor.swing == 0) state.ready = game_.signals.after(kFanWaits) + 1;
    }
}

bool Rotors::turn(const Rotor& rotor, RotorState& state, float pace) {
    const float angle = state.angle + pace * rotor.speed * kStep;
    if (!game_.move(rotor.owner, {rotor.start.origin, rotor.start.angles + rotor.axis * angle}))
        return false;
    state.angle = angle;
    state.pace = pace;
    return true;
}

void Rotors::spin(const Rotor& rotor, RotorState& state) {
    constexpr float kLowestPitch = 0.3F;
    EntityState& entity = game_.states[rotor.owner];
    if (state.pace == 0 && (!entity.on || !game_.is_ready(rotor.owner))) return;
    if (state.pace == 0) game_.start_sounds(rotor.owner);
    state.pace =
        std::clamp(state.pace + (entity.on ? rotor.quickens : -rotor.slows) * kStep, 0.0F, 1.0F);
    if (Voice* voice = game_.voices.find(entity.running)) {
        voice->volume = game_.entity(rotor.owner).sounds.volume * state.pace;
        voice->pitch = glm::mix(kLowestPitch, 1.0F, state.pace);
    }
    if (state.pace == 0) return game_.stop_sounds(rotor.owner);

    // Whole turns are dropped, or after an hour the angle would move in jerks.
    const float whole = 360 * std::floor(state.angle / 360);
    state.angle -= whole;
    entity.place.angles -= rotor.axis * whole;
    turn(rotor, state, state.pace);
}

/// It is pulled evenly toward the middle of its swing, up to its full speed.
void Rotors::swing(const Rotor& rotor, RotorState& state) {
    constexpr float kSlowest = 30;  // degrees a second
    EntityState& entity = game_.states[rotor.owner];
    if (!entity.on) {
        state = {state.angle, 0, 1};
        return;
    }
    const float pull = rotor.speed / (2 * std::abs(rotor.swing)) * kStep;
    const float pace = state.pace + (state.angle > rotor.swing / 2 ? -pull : pull);
    if (!turn(rotor, state, std::clamp(pace, -state.vigour, state.vigour))) return;
    state.vigour *= std::max(1 - rotor.slows * kStep, 0.0F);
    if (rotor.slows > 0 && state.vigour * rotor.speed < kSlowest) entity.on = false;
}

void Rotors::step() {
    for (uint32_t i = 0; i < states_.size(); ++i) {
        const Rotor& rotor = game_.game_entities.rotors[i];
        if (game_.states[rotor.owner].gone) continue;
        rotor.swing != 0 ? swing(rotor, states_[i]) : spin(rotor, states_[i]);
    }
}

}  // namespace

void start_rotors(EntityStates& game) {
    Rotors(game).start_all();
}

void step_rotors(EntityStates& game) {
    Rotors(game).step();
}

void receive(EntityStates& game, RowOf<Rotor> /*rotor*/, Message message) {
    game.switch_over(message);
    game.states[message.entity].ready = 0;
}

}  // namespace leafcast
