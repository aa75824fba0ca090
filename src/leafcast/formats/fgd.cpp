#include "leafcast/formats/fgd.h"

#include <algorithm>
#include <cctype>
#include <span>

#include "leafcast/formats/text_file.h"

namespace leafcast {
namespace {

constexpr std::string_view kWanted = "model skin body sequence frame scale";
constexpr int kMostBases = 256;

/// A word, a number, a quoted string or a sign.
struct Word {
    std::string text;
    uint32_t line;
    bool is_quoted = false;

    [[nodiscard]] bool is(std::string_view sign) const { return !is_quoted && text == sign; }
    [[nodiscard]] bool is_name() const {
        return !is_quoted &&
               (std::isalpha(static_cast<unsigned char>(text[0])) != 0 || text[0] == '_');
    }
    [[nodiscard]] bool is_number() const {
        return !is_quoted && !is_name() && text.find_first_of("0123456789") != std::string::npos;
    }
};
using Words = std::span<const Word>;

size_t word_length(std::string_view text) {
    if (is_among(text.substr(0, 2), "-> == != && ||")) return 2;
    size_t length = 0;
    while (length < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[length])) != 0 || text[length] == '_' ||
            text[length] == '.' || (text[length] == '-' && text.substr(length, 2) != "->")))
        ++length;
    return std::max<size_t>(length, 1);
}

/// Strings with a `+` between them are joined.
void add_quoted(std::vector<Word>& words, std::string_view text, uint32_t line) {
    if (words.size() < 2 || !words.back().is("+") || !words[words.size() - 2].is_quoted)
        return words.push_back({std::string(text), line, true});
    words.pop_back();
    words.back().text += text;
}

std::vector<Word> words_of(std::string_view text) {
    std::vector<Word> words;
    for (const TextLine& line : lines_of(text)) {
        for (std::string_view rest = line.text; !rest.empty() && !rest.starts_with("//");) {
            size_t length = 1;
            if (rest[0] == '"' || rest[0] == '\'') {
                // It ends with its line, so that one stray mark does not spoil the file.
                const std::string_view inside = rest.substr(1, rest.find(rest[0], 1) - 1);
                add_quoted(words, inside, line.number);
                length = std::min(inside.size() + 2, rest.size());
            } else if (static_cast<signed char>(rest[0]) > ' ') {
                length = word_length(rest);
                words.push_back({std::string(rest.substr(0, length)), line.number});
            }
            rest.remove_prefix(length);
        }
    }
    return words;
}

/// Takes the next word if it is that sign.
bool take(Words& words, std::string_view sign) {
    const bool is_next = !words.empty() && words[0].is(sign);
    if (is_next) words = words.subspan(1);
    return is_next;
}

/// Takes the words before the first `end` that is outside all brackets, and `end` itself; and
/// returns the former.
Words take_until(Words& words, std::string_view end) {
    size_t count = 0;
    for (int depth = 0; count < words.size() && (depth > 0 || !words[count].is(end)); ++count) {
        if (words[count].is_quoted || end == "@") continue;
        depth += is_among(words[count].text, "( {")   ? 1
                 : is_among(words[count].text, ") }") ? -1
                                                      : 0;
    }
    const Words taken = words.first(count);
    words = words.subspan(std::min(count + 1, words.size()));
    return taken;
}

class ClassReader {
public:
    explicit ClassReader(std::vector<std::string>& doubts) : doubts_(doubts) {}

    /// `base(A, B) studio("x.mdl") = name [ keys ]`. Returns the name.
    std::string read(Words words) {
        for (Words header = take_until(words, "="); !header.empty();) {
            const std::string property = lower_case(header[0].text);
            header = header.subspan(1);
            if (!take(header, "(")) continue;
            const Words arguments = take_until(header, ")");
            if (is_among(property, "studio sprite model")) read_looks(arguments, 0);
            for (const Word& base : property == "base" ? arguments : Words()) {
                if (!base.is(",")) found.bases.push_back(lower_case(base.text));
            }
        }
        if (words.empty()) return "";
        for (size_t i = 1; i + 1 < words.size(); ++i) {
            if (words[i].is_name() && words[i + 1].is("("))
                read_key(words[i], words.subspan(i + 2));
        }
        return lower_case(words[0].text);
    }

    ClassDefaults::Class found;

private:
    /// Only what bears on a class's look is worth a warning.
    void doubt_key(const Word& key, std::string_view what) {
        if (is_among(lower_case(key.text), kWanted)) doubt(key, what);
    }

    void doubt(const Word& at, std::string_view what) {
        doubts_.push_back(formatted("line {}: {}", at.line, what));
    }

    /// After `key(` come `type) readonly : "label" : default`, of which the label may be empty.
    void read_key(const Word& key, Words words) {
        if (words.size() < 2 || !words[1].is(")"))
            return doubt_key(key, formatted("the type of {}", key.text));
        ClassDefaults::Key& own = found.keys[key.text] = {lower_case(words[0].text)};
        words = words.subspan(2);
        while (words.size() > 1 && words[0].is_name() && !words[1].is("("))
            words = words.subspan(1);
        if (!take(words, ":")) return;
        if (!words.empty() && words[0].is_quoted) words = words.subspan(1);
        if (!take(words, ":")) {
            const bool has_ended = words.empty() || words[0].is("=") || words[0].is("]") ||
                                   (words.size() > 1 && words[0].is_name() && words[1].is("("));
            if (!has_ended && words[0].line == key.line)
                doubt_key(key, formatted("what follows the label of {}", key.text));
            return;
        }
        if (words.empty() || words[0].is(":") || words[0].is("=") || words[0].is("]") ||
            (words.size() > 1 && words[1].is("(")))
            return;
        const bool has_comma = words.size() > 1 && words[1].is(",");
        if (has_comma || misspelt_numbers(key.text, words[0].text) ||
            !(words[0].is_quoted || words[0].is_name() || words[0].is_number()))
            return doubt_key(
                key,
                formatted(
                    "the default of {}, which is to be a quoted string or a number with no comma",
                    key.text));
        own.usual = words[0].text;
        if (is_among(lower_case(key.text), kWanted))
            found.defaults.set(lower_case(key.text), words[0].text);
    }

    /// A path; `{ "path": ..., "skin": ... }`; or `{{ condition -> look, ..., look }}`.
    void read_looks(Words words, int depth) {
        constexpr int kDeepest = 8;
        if (words.size() >= 4 && words[0].is("{") && words[1].is("{") && depth < kDeepest)
            return read_looks(words.subspan(2, words.size() - 4), depth + 1);
        while (!words.empty()) {
            Words branch = take_until(words, ",");
            Words result = branch;
            const Words condition = take_until(result, "->");
            if (branch.empty()) continue;
            ClassDefaults::Look look;
            if ((result.empty() || read_condition(condition, look)) &&
                read_look(result.empty() ? branch : result, look)) {
                found.looks.push_back(std::move(look));
            } else {
                doubt(branch[0], "an expression in a model(...)");
            }
        }
    }

    /// `key`, `key == value`, `key != value`, `key & bits` or `(key & bits) == bits`.
    static bool read_condition(Words words, ClassDefaults::Look& look) {
        std::vector<Word> bare;
        std::ranges::copy_if(words, std::back_inserter(bare),
                             [](const Word& word) { return !word.is("(") && !word.is(")"); });
        if (bare.size() == 5 && bare[1].is("&") && bare[3].is("==") && bare[2].text == bare[4].text)
            bare.resize(3);
        if (bare.size() == 1) bare.insert(bare.end(), {{"!=", 0}, {"", 0}});
        if (bare.size() != 3 || !bare[0].is_name() || !is_among(bare[1].text, "== != &"))
            return false;
        look.key = bare[0].text;
        look.test = bare[1].text;
        look.value = bare[2].text;
        return true;
    }

    static bool read_value(std::string_view key, Words value, ClassDefaults::Look& look) {
        if (value.size() != 1) return false;
        const std::string& text = value[0].text;
        // TrenchBroom's older paths start with a colon.
        (value[0].is_name() ? look.from_keys : look.fixed)
            .set(key, text.substr(text.starts_with(':') ? 1 : 0));
        return true;
    }

    static bool read_look(Words words, ClassDefaults::Look& look) {
        if (!take(words, "{")) {
            // The oldest form has a skin and a frame after the path.
            constexpr std::array kInTurn{"model", "skin", "frame"};
            for (size_t i = 0; i < std::min(words.size(), kInTurn.size()); ++i) {
                if (i == 0 || words[i].is_number())
                    read_value(kInTurn[i], words.subspan(i, 1), look);
            }
            return std::ranges::all_of(words.subspan(1), &Word::is_number);
        }
        for (Words members = take_until(words, "}"); !members.empty();) {
            Words value = take_until(members, ",");
            const Words name = take_until(value, ":");
            if (name.size() != 1) return false;
            const std::string key = name[0].text == "path" ? "model" : name[0].text;
            if (is_among(key, kWanted) && !read_value(key, value, look)) return false;
        }
        return true;
    }

    std::vector<std::string>& doubts_;
};

bool fits(const ClassDefaults::Look& look, const Entity& entity) {
    if (look.key.empty()) return true;
    const float number = parse_numbers(look.value).x;
    if (look.test == "&") return (entity.integer(look.key) & static_cast<int>(number)) != 0;
    const bool is_number = look.value.find_first_not_of("0123456789.-") == std::string::npos;
    const std::string_view own = entity.text(look.key);
    const bool is_equal = is_number && own.find_first_not_of("0123456789.-") == std::string::npos
                              ? entity.number(look.key) == number
                              : own == look.value;
    return is_equal == (look.test == "==");
}

void add_look(const ClassDefaults::Class& own, const Entity& entity, Entity& found) {
    const auto take_from = [&](const Entity& keys) {
        for (const auto& [key, value] : keys.keys) found.set(key, value);
    };
    const auto look = std::ranges::find_if(
        own.looks, [&](const ClassDefaults::Look& each) { return fits(each, entity); });
    if (look != own.looks.end()) take_from(look->fixed);
    take_from(own.defaults);
    if (look == own.looks.end()) return;
    if (!look->key.empty()) take_from(look->fixed);
    for (const auto& [key, source] : look->from_keys.keys) {
        if (entity.has(source)) found.set(key, std::string(entity.text(source)));
    }
}

}  // namespace

std::vector<std::string> ClassDefaults::read(std::string_view text, const Include& include) {
    std::vector<std::string> doubts;
    const std::vector<Word> all = words_of(text);
    Words rest = all;
    for (take_until(rest, "@"); !rest.empty();) {
        const Words definition = take_until(rest, "@");
        if (definition.empty()) continue;
        const std::string directive = lower_case(definition[0].text);
        if (directive == "include" && definition.size() > 1 && include) include(definition[1].text);
        if (!directive.ends_with("class")) continue;
        ClassReader reader(doubts);
        const std::string name = reader.read(definition.subspan(1));
        if (name.empty()) {
            doubts.push_back(formatted("line {}: a class with no \"= name\"", definition[0].line));
        } else {
            classes_.try_emplace(name, std::move(reader.found));
        }
    }
    return doubts;
}

// Bases may be defined later, or in another file, and so may form loops.
template <class Visit>
void ClassDefaults::with_bases(const std::string& name, int& steps, const Visit& visit) const {
    const auto place = classes_.find(name);
    if (place == classes_.end()) return;
    for (size_t i = 0; i < place->second.bases.size() && --steps > 0; ++i)
        with_bases(place->second.bases[i], steps, visit);
    visit(place->second);
}

std::optional<Entity> ClassDefaults::of(const Entity& entity) const {
    const std::string name = lower_case(entity.class_name());
    if (!classes_.contains(name)) return std::nullopt;
    Entity found;
    int steps = kMostBases;
    with_bases(name, steps, [&](const Class& own) { add_look(own, entity, found); });
    return found;
}

ClassDefaults::Keys ClassDefaults::keys_of(std::string_view class_name) const {
    Keys found;
    int steps = kMostBases;
    with_bases(lower_case(class_name), steps, [&](const Class& own) {
        for (const auto& [name, key] : own.keys) found[name] = key;
    });
    return found;
}

}  // namespace leafcast
