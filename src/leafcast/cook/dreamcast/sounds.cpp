#include "leafcast/cook/dreamcast/sounds.h"

#include "leafcast/formats/wav.h"

namespace leafcast::dreamcast {
namespace {

struct Draft {
    Sound sound;
    std::vector<int16_t> samples;
    SoundCodec codec = SoundCodec::Pcm8;
    bool slowed = false;

    /// Padded, since sound memory is written a word at a time.
    [[nodiscard]] uint32_t bytes() const { return (sound_bytes(codec, sound.frames) + 3) / 4 * 4; }
    [[nodiscard]] uint32_t resident_bytes() const {
        return codec == SoundCodec::Stream ? 0 : bytes();
    }

    void halve_rate() {
        sound = {sound.rate / 2, sound.frames / 2, {sound.loop.first / 2, sound.loop.count / 2}};
        halve_samples(samples);
    }
};

Draft draft_of(const SoundEntry& entry, const Pcm& pcm) {
    Draft draft{entry.sound, pcm.widened(), pcm.is_wide ? SoundCodec::Pcm16 : SoundCodec::Pcm8};
    // What lies after a loop is never heard.
    if (entry.sound.loop.count > 0) draft.sound.frames = entry.sound.loop.end();
    if (draft.samples.size() < draft.sound.frames)
        refuse(Code::Truncated, "it has fewer samples than it says");
    while (draft.sound.rate > kHighestSampleRate) draft.halve_rate();
    if (draft.sound.frames > kMostChipFrames) draft.codec = SoundCodec::Stream;
    return draft;
}

/// While the sum of `size` is over `room`, it changes the largest that `may` be changed.
template <class Size, class May, class Change>
void reduce(std::vector<Draft>& drafts, uint64_t room, Size size, May may, Change change) {
    uint64_t total = 0;
    for (const Draft& draft : drafts) total += std::invoke(size, draft);
    const auto gain = [&](const Draft& draft) { return may(draft) ? std::invoke(size, draft) : 0; };
    while (total > room) {
        Draft& largest = *std::ranges::max_element(drafts, {}, gain);
        if (gain(largest) == 0) return;
        total -= std::invoke(size, largest);
        change(largest);
        total += std::invoke(size, largest);
    }
}

void fit_sounds(std::vector<Draft>& drafts, uint64_t ram) {
    constexpr uint32_t kLowestRate = 5000;
    const auto is_pcm = [](const Draft& draft) { return draft.codec < SoundCodec::Adpcm; };
    const auto compress = [](Draft& draft) { draft.codec = SoundCodec::Adpcm; };
    reduce(drafts, kResidentSoundBytes, &Draft::resident_bytes, is_pcm, compress);
    reduce(drafts, ram, &Draft::bytes, is_pcm, compress);
    reduce(
        drafts, ram, &Draft::bytes,
        [](const Draft& draft) { return draft.sound.rate >= 2 * kLowestRate; },
        [](Draft& draft) {
            draft.halve_rate();
            draft.slowed = true;
        });
    reduce(
        drafts, kResidentSoundBytes, &Draft::resident_bytes,
        [](const Draft& /*draft*/) { return true; },
        [](Draft& draft) { draft.codec = SoundCodec::Stream; });
}

/// With any codec but Wav. For Pcm8 the low bytes are dropped.
Buffer encode_sound(std::span<const int16_t> samples, SoundCodec codec) {
    Buffer bytes;
    AdpcmState state;
    for (size_t i = 0; i < samples.size(); ++i) {
        if (codec == SoundCodec::Pcm16) {
            append(bytes, samples[i]);
        } else if (codec == SoundCodec::Pcm8) {
            bytes.push_back(static_cast<uint8_t>(samples[i] >> 8));
        } else {
            if (codec == SoundCodec::Stream && i % kStreamBlockFrames == 0) append(bytes, state);
            const unsigned code = encode_adpcm(state, samples[i]);
            if (i % 2 == 0) bytes.push_back(0);
            bytes.back() |= static_cast<uint8_t>(code << i % 2 * 4);
        }
    }
    bytes.resize(sound_bytes(codec, size_of(samples)));
    return bytes;
}

}  // namespace

unsigned encode_adpcm(AdpcmState& state, int sample) {
    const int way = sample - state.sample;
    const unsigned code =
        static_cast<unsigned>(std::min(4 * std::abs(way) / state.step, 7)) | (way < 0 ? 8U : 0U);
    state.take(code);
    return code;
}

void halve_samples(std::vector<int16_t>& samples) {
    for (size_t i = 0; i < samples.size() / 2; ++i)
        samples[i] = static_cast<int16_t>((samples[2 * i] + samples[2 * i + 1]) / 2);
    samples.resize(samples.size() / 2);
}

CookedSounds cook_sounds(const Level& level, uint64_t ram, Warnings& warnings) {
    std::vector<Draft> drafts;
    for (const SoundEntry& entry : level.sounds) {
        Draft& draft = drafts.emplace_back();
        if (entry.sound.frames == 0) continue;
        const Result<void> outcome = attempt([&] {
            draft = draft_of(
                entry,
                require(read_pcm(level.sound_files.subspan(entry.file.first, entry.file.count))));
        });
        if (!outcome)
            warnings.push_back(diagnose(Code::DamagedCompanion, "a sound is left out: {}",
                                        outcome.error().message));
    }
    fit_sounds(drafts, ram);

    CookedSounds cooked;
    for (const Draft& draft : drafts) {
        Buffer bytes =
            encode_sound(std::span(draft.samples).first(draft.sound.frames), draft.codec);
        bytes.resize(draft.bytes());
        cooked.entries.push_back(
            {draft.sound, {size_of(cooked.bytes), size_of(bytes)}, draft.codec});
        cooked.bytes.insert(cooked.bytes.end(), bytes.begin(), bytes.end());
        cooked.slowed += draft.slowed ? 1 : 0;
    }
    return cooked;
}

}  // namespace leafcast::dreamcast
