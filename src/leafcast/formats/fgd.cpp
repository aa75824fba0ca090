#include "leafcast/formats/fgd.h"

#include <algorithm>
#include <cctype>
#include <span>

namespace leafcast {
namespace {

using Words = std::span<const std::string_view>;

bool is_word_letter(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '.' || c == '-';
}

/// Words, quoted strings with their opening mark, and single signs.
std::vector<std::string_view> words_of(std::string_view text) {
    std::vector<std::string_view> words;
    while (!text.empty()) {
        size_t length = 1;
        if (text.starts_with("//")) {
            length = std::min(text.find_first_of("\r\n"), text.size());
        } else if (text[0] == '"') {
            // It ends with its line, so that one stray mark does not spoil the file.
            words.push_back(text.substr(0, text.find_first_of("\"\r\n", 1)));
            length = std::min(words.back().size() + 1, text.size());
        } else if (static_cast<signed char>(text[0]) > ' ') {
            while (is_word_letter(text[0]) && length < text.size() && is_word_letter(text[length]))
                ++length;
            words.push_back(text.substr(0, length));
        }
        text.remove_prefix(length);
    }
    return words;
}

std::string_view unquoted(std::string_view word) {
    return word.substr(word.starts_with('"') ? 1 : 0);
}

/// Takes the words before `end` and `end` itself, and returns the former.
Words take_until(Words& words, std::string_view end) {
    const auto count = static_cast<size_t>(std::ranges::find(words, end) - words.begin());
    const Words taken = words.first(count);
    words = words.subspan(std::min(count + 1, words.size()));
    return taken;
}

/// Takes an opening bracket and all up to the one that closes it.
Words take_bracketed(Words& words) {
    size_t count = 0;
    for (int depth = 0; count < words.size() && (count == 0 || depth > 0); ++count) {
        depth += words[count] == "(" ? 1 : words[count] == ")" ? -1 : 0;
    }
    const Words taken = words.first(count);
    words = words.subspan(count);
    return taken;
}

void set(Entity& defaults, std::string_view key, std::string_view value) {
    constexpr std::string_view kWanted[] = {"model", "skin", "body", "sequence", "frame", "scale"};
    const std::string name = lower_case(key);
    if (value.empty() || std::ranges::count(kWanted, name) == 0) return;
    defaults.set(name, std::string(value));
}

/// Of several paths, the last is the one for when no condition holds.
void read_model(Words arguments, Entity& defaults) {
    Entity found;
    for (size_t i = 0; i < arguments.size(); ++i) {
        const std::string_view word = unquoted(arguments[i]);
        const std::string extension =
            lower_case(word.substr(std::min(word.rfind('.'), word.size())));
        if (extension == ".mdl" || extension == ".spr" || extension == ".bsp") {
            found = {};
            set(found, "model", word.substr(word.starts_with(':') ? 1 : 0));
        } else if ((word == "skin" || word == "frame" || word == "scale") &&
                   i + 2 < arguments.size() && arguments[i + 1] == ":" &&
                   std::isdigit(static_cast<unsigned char>(arguments[i + 2][0])) != 0) {
            set(found, word, arguments[i + 2]);
        }
    }
    for (const auto& [key, value] : found.keys) set(defaults, key, value);
}

/// `base(A, B) studio("x.mdl") = name`. Returns the name.
std::string read_header(Words& words, const ClassDefaults& classes, Entity& defaults) {
    while (!words.empty() && words[0] != "=") {
        const std::string property = lower_case(words[0]);
        words = words.subspan(1);
        if (words.empty() || words[0] != "(") continue;
        const Words arguments = take_bracketed(words);
        if (property == "studio" || property == "sprite" || property == "model")
            read_model(arguments, defaults);
        for (const std::string_view name : property == "base" ? arguments : Words()) {
            const auto base = classes.find(lower_case(name));
            if (base == classes.end()) continue;
            for (const auto& [key, value] : base->second.keys) set(defaults, key, value);
        }
    }
    return words.size() >= 2 ? lower_case(words[1]) : "";
}

/// `key(type) : "label" : default`
void read_keys(Words words, Entity& defaults) {
    for (size_t i = 0; i + 7 < words.size(); ++i) {
        const bool has_default = words[i + 1] == "(" && words[i + 3] == ")" &&
                                 words[i + 4] == ":" && words[i + 6] == ":";
        if (has_default && words[i + 7] != ":") set(defaults, words[i], unquoted(words[i + 7]));
    }
}

}  // namespace

void read_fgd(std::string_view text, ClassDefaults& classes) {
    const std::vector<std::string_view> all = words_of(text);
    for (Words rest = all; !rest.empty();) {
        Words definition = take_until(rest, "@");
        if (definition.empty() || !lower_case(definition[0]).ends_with("class")) continue;
        Entity defaults;
        const std::string name = read_header(definition, classes, defaults);
        read_keys(definition, defaults);
        if (!name.empty()) classes.try_emplace(name, std::move(defaults));
    }
}

}  // namespace leafcast
