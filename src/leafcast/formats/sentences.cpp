#include "leafcast/formats/sentences.h"

#include <algorithm>
#include <charconv>

#include "leafcast/base/text.h"

namespace leafcast {
namespace {

/// Each is a letter and a percentage, as in "p120 e80".
void apply_modifiers(std::string_view modifiers, Delivery& delivery) {
    for (size_t at = 0; at + 1 < modifiers.size(); ++at) {
        int percent = 0;
        if (std::from_chars(&modifiers[at + 1], modifiers.data() + modifiers.size(), percent).ec !=
            std::errc())
            continue;
        const float part = static_cast<float>(percent) / 100;
        if (modifiers[at] == 'p') delivery.pitch = std::clamp(part, 0.25F, 2.55F);
        if (modifiers[at] == 'v') delivery.volume = std::clamp(part, 0.0F, 1.0F);
        if (modifiers[at] == 's') delivery.start = std::clamp(part, 0.0F, 1.0F);
        if (modifiers[at] == 'e') delivery.end = std::clamp(part, 0.0F, 1.0F);
    }
}

/// Modifiers in brackets are for the word that they touch, or else for all that follow. A length in
/// braces is passed over.
void read_words(std::string_view line, Sentence& sentence) {
    std::string_view folder = "vox/";  // until a word names another
    Delivery usual;
    float pause = 0;
    while (!line.empty()) {
        const std::string_view word = line.substr(0, line.find_first_of(" \t,.({"));
        line.remove_prefix(word.size());
        const size_t name_at = word.rfind('/') + 1;
        if (name_at > 0) folder = word.substr(0, name_at);
        const bool is_spoken = name_at < word.size();
        if (is_spoken) {
            sentence.sounds.push_back(formatted("{}{}.wav", folder, word.substr(name_at)));
            sentence.deliveries.emplace_back(usual).pause = std::exchange(pause, 0);
        }
        if (line.empty()) return;
        const size_t end = line[0] == '(' || line[0] == '{'
                               ? std::min(line.find_first_of(")}"), line.size() - 1)
                               : 0;
        if (line[0] == '(')
            apply_modifiers(line.substr(0, end), is_spoken ? sentence.deliveries.back() : usual);
        pause += line[0] == ',' ? 0.25F : line[0] == '.' ? 0.43F : 0;
        line.remove_prefix(end + 1);
    }
}

}  // namespace

std::vector<Sentence> read_sentences(std::string_view text) {
    std::vector<Sentence> sentences;
    for (const std::string_view whole : split(text, "\r\n")) {
        const std::string_view line = trimmed(whole.substr(0, whole.find("//")));
        const std::string_view name = line.substr(0, line.find_first_of(" \t"));
        if (!name.empty())
            read_words(line.substr(name.size()),
                       sentences.emplace_back(Sentence{std::string(name), {}}));
    }
    return sentences;
}

}  // namespace leafcast
