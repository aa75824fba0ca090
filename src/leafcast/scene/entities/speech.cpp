#include "leafcast/scene/entities/speech.h"

#include "leafcast/formats/wav.h"
#include "leafcast/scene/entities/assets.h"
#include "leafcast/scene/entities/sounds.h"

namespace leafcast {
namespace {

constexpr float kSpeechRate = 22050;

void add_word(const File& file, const Delivery& delivery, std::vector<int16_t>& samples) {
    constexpr uint64_t kLongest = 1U << 22;  // three minutes
    const Buffer bytes = require(file.read());
    const Sound facts = require(read_wav(bytes));
    const std::vector<int16_t> word = require(read_pcm(bytes)).widened();
    const auto sample = [&](size_t frame) {
        return static_cast<float>(word[std::min<size_t>(frame, facts.frames - 1)]);
    };
    const double stride = facts.rate * double{delivery.pitch} / kSpeechRate;
    const auto count = static_cast<size_t>(std::max(delivery.end - delivery.start, 0.0F) *
                                           static_cast<double>(facts.frames) / stride);
    const auto silence = static_cast<size_t>(delivery.pause * kSpeechRate);
    check_limit(samples.size() + silence + count, kLongest, "samples in a sentence");
    samples.resize(samples.size() + silence);
    for (size_t i = 0; i < count; ++i) {
        const double at =
            delivery.start * static_cast<double>(facts.frames) + static_cast<double>(i) * stride;
        const auto frame = static_cast<size_t>(at);
        samples.push_back(
            static_cast<int16_t>(delivery.volume * glm::mix(sample(frame), sample(frame + 1),
                                                            static_cast<float>(glm::fract(at)))));
    }
}

}  // namespace

Speaker::Speaker(GameFiles& files, Warnings& warnings) : files_(files) {
    for (Sentence& sentence : read_sentences(text_in(files, kSentencesFile, warnings)))
        sentences_.try_emplace(lower_case(sentence.name), std::move(sentence));
}

std::optional<Buffer> Speaker::say(std::string_view name, std::vector<std::string>& missing) {
    const auto found = sentences_.find(lower_case(name));
    if (found == sentences_.end()) {
        missing.push_back(formatted("!{}", name));
        return std::nullopt;
    }
    const Sentence& sentence = found->second;
    std::vector<int16_t> samples;
    for (size_t i = 0; i < sentence.sounds.size(); ++i) {
        const std::optional<File> file = find_sound(files_, sentence.sounds[i]);
        file ? add_word(*file, sentence.deliveries[i], samples)
             : missing.push_back(sentence.sounds[i]);
    }
    return samples.empty() ? std::nullopt
                           : std::optional(write_wav(samples, static_cast<uint32_t>(kSpeechRate)));
}

}  // namespace leafcast
