#include "leafcast/formats/entities.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "leafcast/base/text.h"
#include "leafcast/core/limits.h"

namespace leafcast {
namespace {

struct Token {
    std::string_view text;
    bool quoted = false;

    /// A brace inside quotes is text.
    [[nodiscard]] bool is(std::string_view brace) const { return !quoted && text == brace; }
};

class Tokens {
public:
    explicit Tokens(std::string_view text) : text_(text.substr(0, text.find('\0'))) {}

    std::optional<Token> next() {
        skip_blanks();
        last_start_ = at_;
        if (at_ == text_.size()) return std::nullopt;
        const size_t start = at_++;
        if (text_[start] == '"') {
            const size_t end = text_.find('"', at_);
            if (end == std::string_view::npos) fail("a quotation mark is never closed");
            at_ = end + 1;
            return Token{text_.substr(start + 1, end - start - 1), true};
        }
        if (!ends_word(text_[start])) {
            while (at_ < text_.size() && !ends_word(text_[at_])) ++at_;
        }
        return Token{text_.substr(start, at_ - start)};
    }

    Token next_in_entity() {
        const std::optional<Token> token = next();
        if (!token) fail("the text ends inside an entity");
        if (token->is("{")) fail("an entity starts inside another");
        return *token;
    }

    /// Only the first fault is told, and counting lines for each of many would be slow.
    [[noreturn]] void fail(std::string_view cause) {
        const auto line = std::exchange(has_failed_, true)
                              ? 0
                              : 1 + std::ranges::count(text_.substr(0, at_), '\n');
        refuse(Code::BadEntityText, "entity text, line {}: {}", line, cause);
    }

    /// Goes back to the last word, and on from there to the next line that starts an entity.
    void skip_entity() {
        at_ = last_start_;
        while ((at_ = std::min(text_.find('{', at_), text_.size())) < text_.size() && at_ > 0 &&
               text_[at_ - 1] != '\n' && text_[at_ - 1] != '\r')
            ++at_;
    }

private:
    // To the games, bytes from 0x80 up are blank too, which takes care of a byte order mark.
    static bool is_blank(char c) { return static_cast<signed char>(c) <= ' '; }
    static bool ends_word(char c) { return is_blank(c) || c == '{' || c == '}' || c == '"'; }

    void skip_blanks() {
        while (at_ < text_.size()) {
            if (is_blank(text_[at_])) {
                ++at_;
            } else if (text_.substr(at_).starts_with("//")) {
                at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
            } else {
                return;
            }
        }
    }

    std::string_view text_;
    size_t at_ = 0;
    size_t last_start_ = 0;
    bool has_failed_ = false;
};

std::string_view without_end_spaces(std::string_view text) {
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

void read_keys(Tokens& tokens, Entity& entity) {
    for (Token key = tokens.next_in_entity(); !key.is("}"); key = tokens.next_in_entity()) {
        const Token value = tokens.next_in_entity();
        if (value.is("}")) tokens.fail(formatted("the key \"{:.64}\" has no value", key.text));
        entity.keys.emplace_back(without_end_spaces(key.text), value.text);
        check_limit(entity.keys.size(), limits::kEntityKeys, "keys on one entity");
    }
}

/// Reads the next entity, whose `number` counts from 1. Returns false at the end of the text.
bool read_entity(Tokens& tokens, size_t number, Entity& entity) {
    const std::optional<Token> token = tokens.next();
    if (!token) return false;
    check_limit(number, limits::kEntities, "entities");
    if (!token->is("{"))
        tokens.fail(formatted("\"{:.64}\" stands outside any entity", token->text));
    read_keys(tokens, entity);
    return true;
}

}  // namespace

std::string_view Entity::text(std::string_view key) const {
    const auto last = std::find_if(keys.rbegin(), keys.rend(),
                                   [&](const auto& pair) { return same_name(pair.first, key); });
    return last == keys.rend() ? std::string_view() : last->second;
}

vec4 parse_numbers(std::string_view text) {
    vec4 values(0);
    int count = 0;
    for (std::string_view word : split(text, " \t")) {
        if (count == 4) break;
        if (word.starts_with('+')) word.remove_prefix(1);
        float value = 0;
        std::from_chars(word.data(), word.data() + word.size(), value);
        values[count++] = std::isfinite(value) ? value : 0;
    }
    return clamp(values, -limits::kCoordinate, limits::kCoordinate);
}

vec3 Entity::angles() const {
    const vec3 stated = vector("angles");
    const float angle = number("angle");
    // With both keys, their order decides.
    vec3 angles(0);
    for (const auto& [key, value] : keys) {
        if (same_name(key, "angles")) angles = stated;
        if (!same_name(key, "angle")) continue;
        if (angle == -1) {
            angles = {-90, 0, 0};
        } else if (angle == -2) {
            angles = {90, 0, 0};
        } else {
            angles.y = angle;
        }
    }
    return angles;
}

void Entity::set(std::string_view key, std::string value) {
    std::erase_if(keys, [&](const auto& pair) { return same_name(pair.first, key); });
    if (!value.empty()) keys.emplace_back(key, std::move(value));
}

Result<EntityText> read_entities(std::string_view text) {
    return attempt([&] {
        EntityText found;
        Tokens tokens(text);
        bool is_over = false;
        for (size_t count = 1; !is_over; ++count) {
            Entity entity;
            const Result<void> outcome =
                attempt([&] { is_over = !read_entity(tokens, count, entity); });
            if (!outcome && outcome.error().code == Code::OverLimit)
                throw Diagnostic(outcome.error());
            if (outcome ? !is_over : found.entities.empty() && !entity.keys.empty())
                found.entities.push_back(std::move(entity));
            if (outcome) continue;
            if (found.fault.empty()) found.fault = outcome.error().message;
            tokens.skip_entity();
        }
        return found;
    });
}

std::optional<std::string> misspelt_numbers(std::string_view key, std::string_view value) {
    const bool has_comma = value.find(',') != std::string_view::npos;
    if ((!has_comma && value.find('\xa0') == std::string_view::npos) ||
        value.find_first_not_of("0123456789+-., \t\xc2\xa0") != std::string_view::npos ||
        value.find_first_of("0123456789") == std::string_view::npos ||
        is_among(lower_case(key), "message netname target targetname") || key.starts_with("_tb_"))
        return std::nullopt;
    return formatted(
        "\"{:.64}\" \"{:.64}\" has {}: numbers take a point for decimals, and plain spaces between",
        key, value, has_comma ? "a comma" : "a no-break space");
}

std::string write_entities(std::span<const Entity> entities) {
    std::string text;
    for (const Entity& entity : entities) {
        text += "{\n";
        for (const auto& [key, value] : entity.keys)
            text += formatted("\"{}\" \"{}\"\n", key, value);
        text += "}\n";
    }
    return text;
}

}  // namespace leafcast
