#include "leafcast/runtime/entities/behaviours.h"

#include "leafcast/runtime/entities/monsters.h"

namespace leafcast {
namespace {

void say(EntityStates& game, const Speech& speech, uint32_t speaker) {
    const uint32_t choice = game.random.next();
    if (speech.lines.count == 0) return;
    const EntitySounds& sounds = game.entity(speech.owner).sounds;
    VoiceId& voice = game.states[speaker].struck;
    game.voices.stop(voice);
    voice = game.voices.play(
        {game.game_entities.lines[speech.lines.first + choice % speech.lines.count],
         game.bounds_of(speaker).center(), sounds.volume, 1, sounds.attenuation});
}

/// Returns how long it is until it acts again.
float speak(EntityStates& game, const Speech& speech) {
    EntityState& state = game.states[speech.owner];
    if (speech.is_announcer) {
        say(game, speech, speech.owner);
        state.on = speech.repeats;
        return game.random.between(15, 135);
    }
    const uint32_t casting =
        cast_from(game, speech.castings, game.entity(speech.owner).origin, speech.radius, false);
    if (casting == kNone) return speech.refire + 0.5F;
    say(game, speech,
        game.game_entities.monsters[game.game_entities.castings[casting].monster].owner);
    game.fire(speech.owner);
    state.on = game.entity(speech.owner).starts_on;
    state.gone = !speech.repeats;
    return speech.duration + speech.refire;
}

}  // namespace

void step_speeches(EntityStates& game) {
    for (const Speech& speech : game.game_entities.speeches) {
        EntityState& state = game.states[speech.owner];
        if (!state.on || state.gone || !game.is_ready(speech.owner)) continue;
        // One that starts on has not been given a time yet.
        const bool is_first = state.ready == 0;
        state.ready = game.signals.after(!is_first             ? speak(game, speech)
                                         : speech.is_announcer ? game.random.between(5, 15)
                                                               : 1);
    }
}

void receive(EntityStates& game, RowOf<Speech> speech, Message message) {
    EntityState& state = game.states[message.entity];
    if (game.game_entities.speeches[speech.row].is_announcer) {
        if (game.switch_over(message)) state.ready = game.signals.after(0.1F);
    } else if (state.on || game.is_ready(message.entity)) {
        state.on = true;
        state.ready = game.signals.now() + 1;
    }
}

}  // namespace leafcast
