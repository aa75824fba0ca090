#include "sounds.h"

#include "leafcast/formats/wav.h"
#include "leafcast/runtime/entities/voices.h"

namespace leafcast::godot {
namespace {

Variant stream_of(const SceneSound& sound, Warnings& warnings) {
    if (sound.file.empty()) return {};
    const Result<Pcm> pcm = read_pcm(sound.file);
    if (!pcm) {
        warnings.push_back(diagnose(Code::DamagedCompanion, "{} is not used: {}", sound.name,
                                    pcm.error().message));
        return {};
    }
    Variant stream = make("AudioStreamWAV");
    stream.set("format", pcm->is_wide ? 1 : 0)
        .set("mix_rate", sound.facts.rate)
        .set("data", pcm->samples)
        .set("resource_name", sound.name);
    if (sound.facts.loop.count > 0)
        stream.set("loop_mode", 1)
            .set("loop_begin", sound.facts.loop.first)
            .set("loop_end", sound.facts.loop.end());
    return stream;
}

}  // namespace

std::vector<Variant> streams_of(std::span<const SceneSound> sounds, Warnings& warnings) {
    std::vector<Variant> streams;
    for (const SceneSound& sound : sounds) streams.push_back(stream_of(sound, warnings));
    return streams;
}

Variant add_sound_player(const Variant& parent, std::string_view name, const Variant& stream,
                         float attenuation, Space space) {
    // With no curve of its own, a player fades evenly to its greatest distance, as in the games.
    constexpr int kNoCurve = 3;
    constexpr float kNoMuffling = 20500;
    if (!(attenuation > 0))
        return add_node(parent, "AudioStreamPlayer", name).set("stream", stream);
    return add_node(parent, "AudioStreamPlayer3D", name)
        .set("stream", stream)
        .set("attenuation_model", kNoCurve)
        .set("max_distance", kFadeDistance / attenuation * space.scale)
        .set("attenuation_filter_cutoff_hz", kNoMuffling);
}

}  // namespace leafcast::godot
