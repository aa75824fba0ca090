#include "shown_sounds.h"

#include "same_bytes.h"
#include "sounds.h"

namespace leafcast::godot {
namespace {

/// The audio players that the import gave an entity.
std::vector<Variant> sound_players_of(const Variant& entity) {
    std::vector<Variant> players;
    if (entity.is_nil()) return players;
    for (const char* name : {"Sound", "StartSound", "MoveSound", "StopSound"}) {
        if (const Variant player = child_of(entity, name); !player.is_nil())
            players.push_back(player);
    }
    return players;
}

}  // namespace

ShownSounds::ShownSounds(const MapScene& map, const Level& level, const Variant& holder)
    : map_(map), holder_(holder) {
    if (const Variant stored = map.stored("sounds"); !stored.is_nil()) streams_ = items_of(stored);
    streams_.resize(level.sounds.size());
    for (const GameEntity& entity : level.game_entities.all) {
        if (entity.sounds.running == kNone) continue;
        for (const Variant& player : sound_players_of(map.entity(entity.number))) {
            if (!streams_[entity.sounds.running].is_nil())
                player.set("autoplay", false).call("stop");
        }
    }
}

void ShownSounds::follow(const LevelState& state, bool jumped) {
    const std::span<const PlayingVoice> playing =
        state.tables().voices.first(state.tables().play[0].voices.playing);
    std::erase_if(sounding_, [&](const Sounding& sounding) {
        if (!jumped && std::ranges::binary_search(playing, sounding.id, {}, &PlayingVoice::id))
            return false;
        sounding.player.with([&](const Variant& player) {
            player.call("stop");
            if (sounding.is_ours) player.call("queue_free");
        });
        return true;
    });
    // A new voice has a higher id than any other, so the two lists now start alike.
    for (size_t i = 0; i < playing.size(); ++i) {
        if (i == sounding_.size()) {
            sounding_.push_back(start(state, playing[i]));
        } else if (!same_bytes(sounding_[i].voice, playing[i].voice)) {
            sounding_[i].voice = playing[i].voice;
            tune(sounding_[i]);
        }
    }
}

Variant ShownSounds::own_player(const LevelState& state, VoiceId id, const Variant& stream) const {
    const std::span<const EntityState> states = state.tables().entities;
    const auto owner = std::ranges::find_if(states, [&](const EntityState& each) {
        return !each.gone && (each.running == id || each.struck == id);
    });
    if (owner == states.end()) return {};
    const GameEntity& entity =
        state.level().game_entities.all[static_cast<size_t>(owner - states.begin())];
    for (const Variant& player : sound_players_of(map_.entity(entity.number))) {
        if (Weak(player["stream"]) == Weak(stream) &&
            std::ranges::count(sounding_, Weak(player), &Sounding::player) == 0)
            return player;
    }
    return {};
}

ShownSounds::Sounding ShownSounds::start(const LevelState& state,
                                         const PlayingVoice& playing) const {
    Sounding sounding{playing.id, playing.voice, {}, false};
    const Variant& stream = streams_[playing.voice.sound];
    if (stream.is_nil() || !holder_.is_there()) return sounding;
    Variant player = own_player(state, playing.id, stream);
    sounding.is_ours = player.is_nil();
    if (sounding.is_ours)
        player = add_sound_player(holder_.get(), "Voice", stream, playing.voice.attenuation,
                                  map_.space());
    sounding.player = Weak(player);
    tune(sounding);
    // A sound that has only just begun is played from its start, to keep its attack.
    player.call("play", playing.position > 2 * kStep ? playing.position : 0);
    return sounding;
}

void ShownSounds::tune(const Sounding& sounding) const {
    constexpr float kLowestPitch = 0.01F;
    const Voice& voice = sounding.voice;
    sounding.player.with([&](const Variant& player) {
        player.set("volume_db", decibels_of(std::min(voice.volume, 1.0F)))
            .set("pitch_scale", std::max(voice.pitch, kLowestPitch));
        if (sounding.is_ours && voice.attenuation > 0)
            player.set("position", map_.space().point(voice.origin));
    });
}

}  // namespace leafcast::godot
