#include "leafcast/scene/entities/ambience.h"

#include <algorithm>

namespace leafcast {
namespace {

/// The keys that shape a sound, each with its largest value.
enum Key : size_t {
    kPitch,
    kPitchStart,
    kSpinUp,
    kSpinDown,
    kVolume,
    kVolumeStart,
    kFadeIn,
    kFadeOut,
    kWave,
    kWaveRate,
    kWavePitch,
    kWaveVolume,
    kGears,
    kKeys
};
constexpr std::pair<std::string_view, float> kRanges[kKeys] = {
    {"pitch", 255},  {"pitchstart", 255}, {"spinup", 100},      {"spindown", 100},
    {"health", 10},  {"volstart", 10},    {"fadein", 100},      {"fadeout", 100},
    {"lfotype", 3},  {"lforate", 1000},   {"lfomodpitch", 100}, {"lfomodvol", 100},
    {"cspinup", 100}};

using Shape = std::array<float, kKeys>;

/// The values that the key `preset` stands for, from 1.
constexpr Shape kPresets[] = {
    {255, 75, 95, 95, 10, 1, 50, 95},
    {255, 85, 70, 88, 10, 1, 20, 88},
    {255, 100, 50, 75, 10, 1, 10, 75},
    {100, 100, 0, 0, 10, 1, 90, 90},
    {100, 100, 0, 0, 10, 1, 80, 80},
    {100, 100, 0, 0, 10, 1, 50, 70},
    {100, 100, 0, 0, 5, 1, 40, 50, 1, 50, 0, 10},
    {100, 100, 0, 0, 5, 1, 40, 50, 1, 150, 0, 10},
    {100, 100, 0, 0, 5, 1, 40, 50, 1, 750, 0, 10},
    {128, 100, 50, 75, 10, 1, 30, 40, 2, 8, 20},
    {128, 100, 50, 75, 10, 1, 30, 40, 2, 25, 20},
    {128, 100, 50, 75, 10, 1, 30, 40, 2, 70, 20},
    {50, 50, 0, 0, 10, 1, 20, 50},
    {70, 70, 0, 0, 10, 1, 20, 50},
    {90, 90, 0, 0, 10, 1, 20, 50},
    {120, 120, 0, 0, 10, 1, 20, 50},
    {180, 180, 0, 0, 10, 1, 20, 50},
    {255, 255, 0, 0, 10, 1, 20, 50},
    {200, 75, 90, 90, 10, 1, 50, 90, 2, 100, 20},
    {255, 75, 97, 90, 10, 1, 50, 90, 1, 40, 50},
    {100, 100, 0, 0, 10, 1, 30, 50, 3, 15, 20},
    {160, 160, 0, 0, 10, 1, 50, 50, 3, 500, 25},
    {255, 75, 88, 0, 10, 1, 40, 0, 0, 0, 0, 0, 5},
    {200, 20, 95, 70, 10, 1, 70, 70, 3, 20, 50},
    {180, 100, 50, 60, 10, 1, 40, 60, 2, 90, 100, 100},
    {60, 60, 0, 0, 10, 1, 40, 70, 3, 80, 20, 50},
    {128, 90, 10, 10, 10, 1, 20, 40, 1, 5, 10, 20},
};

Shape shape_of(const Entity& entity) {
    if (const int preset = entity.integer("preset"); preset >= 1 && preset <= std::ssize(kPresets))
        return kPresets[preset - 1];
    Shape shape{};
    for (size_t key = 0; key < kKeys; ++key)
        shape[key] = std::clamp(entity.number(kRanges[key].first), 0.0F, kRanges[key].second);
    return shape;
}

/// From a key's "time", which is 1 for the quickest ramp and 100 for the slowest.
float rate_of(float time) {
    return time > 0 ? (101 - time) * 0.0125F : 0;
}

float attenuation_of(const Entity& entity) {
    constexpr int kEverywhere = 1;
    constexpr int kSmallRadius = 2;
    constexpr int kMediumRadius = 4;
    constexpr int kLargeRadius = 8;
    if (entity.has_flag(kEverywhere)) return 0;
    if (entity.has_flag(kSmallRadius)) return 2;
    return entity.has_flag(kLargeRadius) && !entity.has_flag(kMediumRadius) ? 0.8F : 1.25F;
}

}  // namespace

void make_ambient(EntityDraft& draft) {
    constexpr int kStartsSilent = 16;
    constexpr int kOneShot = 32;
    // A wave swings 128 steps each way, and goes round in 510 at five times its rate a second.
    constexpr float kWobble = 128.0F / 100 / 100;
    constexpr float kFrequency = 5.0F / 510;
    const Entity& entity = draft.entity;
    const Shape keys = shape_of(entity);
    Ambient& ambient = draft.add(draft.scene.game_entities.ambients);
    ambient.pitch = {keys[kPitchStart] / 100, keys[kPitch] > 0 ? keys[kPitch] / 100 : 1,
                     rate_of(keys[kSpinUp]), rate_of(keys[kSpinDown]), keys[kWavePitch] * kWobble};
    ambient.volume = {keys[kVolumeStart] / 10, keys[kVolume] / 10, rate_of(keys[kFadeIn]),
                      rate_of(keys[kFadeOut]), keys[kWaveVolume] * kWobble};
    ambient.wave = static_cast<Ambient::Wave>(static_cast<uint8_t>(keys[kWave]));
    ambient.wave_frequency = keys[kWaveRate] * kFrequency;
    ambient.gears = static_cast<uint32_t>(keys[kGears]);
    ambient.one_shot = entity.has_flag(kOneShot);
    draft.record.obeys = true;
    draft.record.starts_on = !entity.has_flag(kStartsSilent | kOneShot);
    draft.play(
        {.running = std::string(entity.text("message")), .attenuation = attenuation_of(entity)});
}

void add_quake_ambience(EntityDraft& draft) {
    const SoundNames sounds = quake_ambience(draft.entity);
    if (sounds.running.empty()) return;
    draft.play(sounds);
    draft.scene.game_entities.ambients.push_back({.owner = size_of(draft.scene.game_entities.all),
                                                  .volume = {.full = sounds.volume},
                                                  .endless = true});
}

void make_cd_track(EntityDraft& draft) {
    const int track = draft.entity.integer("health");
    if (track < -1 || track > 30) return;  // as the game does
    draft.record.become(CdTrack{static_cast<int8_t>(track)});
    if (draft.record.brush != kNone) {
        draft.add_zone();
    } else if (const float radius = draft.entity.number("radius"); radius > 0) {
        draft.add_zone(Box{vec3(-radius), vec3(radius)}.moved(draft.record.origin));
    }
}

}  // namespace leafcast
