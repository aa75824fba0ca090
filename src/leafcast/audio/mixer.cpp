#include "leafcast/audio/mixer.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>

#include <algorithm>

#include "leafcast/audio/decode.h"
#include "leafcast/level/dreamcast/samples.h"

namespace leafcast {

namespace {

struct Echo {
    float gain, seconds, brightness;
};

/// For Half-Life's room types: none, generic; then small, medium and large of metal, tunnel,
/// chamber, bright, water, concrete, outside, cavern and weird.
Echo echo_of(uint32_t room) {
    constexpr std::array<Echo, 9> kKinds{{{0.35F, 0.9F, 1},
                                          {0.35F, 1.6F, 0.6F},
                                          {0.3F, 1.1F, 0.7F},
                                          {0.35F, 1, 1},
                                          {0.5F, 1.2F, 0.05F},
                                          {0.3F, 1.2F, 0.8F},
                                          {0.1F, 1.6F, 0.4F},
                                          {0.35F, 2.4F, 0.4F},
                                          {0.5F, 2.8F, 0.9F}}};
    if (room < 2) return {room == 0 ? 0 : 0.15F, 0.6F, 0.8F};
    Echo echo = kKinds.at((room - 2) / 3 % kKinds.size());
    echo.seconds *= 0.7F + 0.45F * static_cast<float>((room - 2) % 3);
    return echo;
}

}  // namespace

struct Mixer::State {
    struct Channel {
        ALuint source = 0;
        VoiceId voice = kNone;
        uint32_t sound = kNone;
    };

    /// It owns the device from here on.
    State(const Level& played, ALCdevice* opened, const ALCint* attributes)
        : level(played),
          device(opened, alcCloseDevice),
          context(opened ? alcCreateContext(opened, attributes) : nullptr, alcDestroyContext),
          buffers(played.sounds.size()) {
        if (!context) refuse(Code::NoSoundDevice, "no sound device answers, so there is no sound");
        use();
        alDistanceModel(AL_NONE);  // the runtime has done that
        alGenEffects(1, &reverb);
        alEffecti(reverb, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
        alGenAuxiliaryEffectSlots(1, &reverb_slot);
        for (Channel& channel : channels) {
            alGenSources(1, &channel.source);
            alSource3i(channel.source, AL_AUXILIARY_SEND_FILTER, static_cast<ALint>(reverb_slot), 0,
                       AL_FILTER_NULL);
        }
    }

    ~State() {
        use();
        for (Channel& channel : channels) alDeleteSources(1, &channel.source);
        alDeleteAuxiliaryEffectSlots(1, &reverb_slot);
        alDeleteEffects(1, &reverb);
        alDeleteBuffers(static_cast<ALsizei>(buffers.size()), buffers.data());
        alcMakeContextCurrent(nullptr);
    }

    State(const State&) = delete;
    State& operator=(const State&) = delete;

    void use() const { alcMakeContextCurrent(context.get()); }

    [[nodiscard]] Result<std::vector<int16_t>> samples_of(uint32_t index) const {
        const auto& [sound, file, codec, spare] = level.sounds[index];
        if (codec == SoundCodec::Wav)
            return decode_sound(level.sound_files.subspan(file.first, file.count), sound.frames);
        std::vector<int16_t> samples(sound.frames);
        SampleReader reader(level, index, 0);
        for (int16_t& sample : samples) sample = reader.next();
        return samples;
    }

    void load(Warnings& warnings) {
        for (size_t i = 0; i < buffers.size(); ++i) {
            const Sound& sound = level.sounds[i].sound;
            if (sound.frames == 0) continue;
            Result<std::vector<int16_t>> samples = samples_of(static_cast<uint32_t>(i));
            if (!samples) {
                warnings.push_back(diagnose(Code::DamagedCompanion, "a sound cannot be decoded: {}",
                                            samples.error().message));
                continue;
            }
            samples->resize(sound.frames);
            alGenBuffers(1, &buffers[i]);
            alBufferData(buffers[i], AL_FORMAT_MONO16, samples->data(),
                         static_cast<ALsizei>(std::span(*samples).size_bytes()),
                         static_cast<ALsizei>(sound.rate));
            const std::array loop{static_cast<ALint>(sound.loop.first),
                                  static_cast<ALint>(sound.loop.end())};
            if (sound.loop.count > 0) alBufferiv(buffers[i], AL_LOOP_POINTS_SOFT, loop.data());
        }
    }

    void enter(uint32_t next) {
        if (std::exchange(room, next) == next) return;
        const Echo echo = echo_of(room);
        alEffectf(reverb, AL_REVERB_GAIN, echo.gain);
        alEffectf(reverb, AL_REVERB_DECAY_TIME, echo.seconds);
        alEffectf(reverb, AL_REVERB_GAINHF, echo.brightness);
        alEffectf(reverb, AL_REVERB_REFLECTIONS_GAIN, 0.5F);
        alAuxiliaryEffectSloti(reverb_slot, AL_EFFECTSLOT_EFFECT,
                               static_cast<ALint>(room == 0 ? AL_EFFECT_NULL : reverb));
    }

    static void adjust(ALuint source, const Heard& voice) {
        alSourcef(source, AL_GAIN, voice.gain);
        alSourcef(source, AL_PITCH, voice.pitch);
        // On a half circle in front of the listener, who stays at the origin and faces -Z.
        alSource3f(source, AL_POSITION, voice.pan, 0,
                   -std::sqrt(std::max(1 - voice.pan * voice.pan, 0.0F)));
    }

    void start(Channel& channel, const Heard& voice) const {
        const Sound& sound = level.sounds[voice.sound].sound;
        const auto frame = static_cast<uint32_t>(
            voice.is_late() ? voice.position * static_cast<float>(sound.rate) : 0);
        channel.voice = voice.id;
        channel.sound = voice.sound;
        if (frame >= sound.frames) return;
        alSourcei(channel.source, AL_BUFFER, static_cast<ALint>(buffers[voice.sound]));
        alSourcei(channel.source, AL_LOOPING, sound.loop.count > 0 ? AL_TRUE : AL_FALSE);
        alSourcei(channel.source, AL_SAMPLE_OFFSET, static_cast<ALint>(frame));
        adjust(channel.source, voice);
        alSourcePlay(channel.source);
    }

    const Level& level;
    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device;
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context;
    std::vector<ALuint> buffers;  ///< by sound; 0 for a silent one
    std::array<Channel, Voices::kMostHeard> channels;
    ALuint reverb = 0, reverb_slot = 0;
    uint32_t room = 0;
};

Result<std::unique_ptr<Mixer>> Mixer::open(const Level& level, Warnings& warnings) {
    return attempt([&] {
        auto state = std::make_unique<State>(level, alcOpenDevice(nullptr), nullptr);
        state->load(warnings);
        return std::unique_ptr<Mixer>(new Mixer(std::move(state)));
    });
}

Result<std::unique_ptr<Mixer>> Mixer::offline(const Level& level, uint32_t rate,
                                              Warnings& warnings) {
    return attempt([&] {
        const std::array<ALCint, 7> format{ALC_FORMAT_CHANNELS_SOFT,
                                           ALC_STEREO_SOFT,
                                           ALC_FORMAT_TYPE_SOFT,
                                           ALC_SHORT_SOFT,
                                           ALC_FREQUENCY,
                                           static_cast<ALCint>(rate),
                                           0};
        auto state =
            std::make_unique<State>(level, alcLoopbackOpenDeviceSOFT(nullptr), format.data());
        state->load(warnings);
        return std::unique_ptr<Mixer>(new Mixer(std::move(state)));
    });
}

Mixer::Mixer(std::unique_ptr<State> state) : state_(std::move(state)) {}

Mixer::~Mixer() = default;

void Mixer::update(std::span<const Heard> voices, uint32_t room) {
    state_->use();
    state_->enter(room);
    auto& channels = state_->channels;
    for (State::Channel& channel : channels) {
        const auto is_on_it = [&](const Heard& voice) {
            return voice.is(channel.voice, channel.sound);
        };
        if (channel.voice == kNone || std::ranges::any_of(voices, is_on_it)) continue;
        alSourceStop(channel.source);
        channel.voice = kNone;
    }
    for (const Heard& voice : voices) {
        if (auto* playing = std::ranges::find(channels, voice.id, &State::Channel::voice);
            playing != channels.end()) {
            State::adjust(playing->source, voice);
        } else if (auto* idle = std::ranges::find(channels, kNone, &State::Channel::voice);
                   idle != channels.end()) {
            state_->start(*idle, voice);
        }
    }
}

void Mixer::render(std::span<int16_t> samples) {
    alcRenderSamplesSOFT(state_->device.get(), samples.data(),
                         static_cast<ALCsizei>(samples.size() / 2));
}

}  // namespace leafcast
