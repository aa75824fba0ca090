#include "leafcast/formats/sentences.h"

#include "leafcast/base/text.h"

namespace leafcast {
namespace {

/// Pitch, volume and timing stand in brackets, and a length in braces.
std::string without_modifiers(std::string_view line) {
    std::string text;
    bool inside = false;
    for (const char c : line.substr(0, line.find("//"))) {
        inside |= c == '(' || c == '{';
        text += inside ? ' ' : c;
        inside &= c != ')' && c != '}';
    }
    return text;
}

}  // namespace

std::vector<Sentence> read_sentences(std::string_view text) {
    std::vector<Sentence> sentences;
    for (const std::string_view line : split(text, "\r\n")) {
        const std::string plain = without_modifiers(line);
        // A comma or a full stop is a pause.
        const std::vector<std::string_view> words = split(plain, " \t,.");
        if (words.empty()) continue;
        Sentence& sentence = sentences.emplace_back(Sentence{std::string(words[0]), {}});
        std::string_view folder = "vox/";  // until a word names another
        for (size_t i = 1; i < words.size(); ++i) {
            const size_t name_at = words[i].rfind('/') + 1;
            if (name_at > 0) folder = words[i].substr(0, name_at);
            if (name_at < words[i].size())
                sentence.sounds.push_back(formatted("{}{}.wav", folder, words[i].substr(name_at)));
        }
    }
    return sentences;
}

}  // namespace leafcast
