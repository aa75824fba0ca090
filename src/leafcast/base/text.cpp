#include "leafcast/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <span>

#include "leafcast/core/letters.h"

namespace leafcast {
namespace {

/// The bytes of the UTF-8 character that starts the text; 1 if none does.
size_t character_bytes(std::string_view text) {
    const auto count = static_cast<size_t>(std::countl_one(static_cast<unsigned char>(text[0])));
    const bool is_whole =
        count >= 2 && count <= std::min<size_t>(4, text.size()) &&
        std::ranges::all_of(text.substr(1, count - 1), [](char c) { return (c & 0xc0) == 0x80; });
    return is_whole ? count : 1;
}

bool is_control(std::string_view character) {
    using namespace std::string_view_literals;
    // UTF-8 sorts as its code points do. 0x80 to 0x9f are control codes as single bytes too.
    constexpr std::pair<std::string_view, std::string_view> kRanges[] = {
        {"\0"sv, "\x1f"},
        {"\x7f", "\x9f"},
        {"\xc0\x80", "\xc1\xbf"},
        {"\xc2\x80", "\xc2\x9f"},
        {"\xe2\x80\x8e", "\xe2\x80\x8f"},
        {"\xe2\x80\xa8", "\xe2\x80\xae"},
        {"\xe2\x81\xa6", "\xe2\x81\xa9"}};
    return std::ranges::any_of(kRanges, [&](const auto& range) {
        return character >= range.first && character <= range.second;
    });
}

}  // namespace

std::string format_arguments(fmt::string_view format, fmt::format_args arguments) {
    return fmt::vformat(format, arguments);
}

std::string some_of(const std::vector<std::string>& names) {
    constexpr size_t kShown = 8;
    const std::string shown = joined(std::span(names).first(std::min(names.size(), kShown)), ", ");
    return names.size() > kShown ? formatted("{} and {} more", shown, names.size() - kShown)
                                 : shown;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lower_letter);
    return lower;
}

bool same_name(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lower_letter, lower_letter);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    size_t start = text.find_first_not_of(separators);
    while (start != std::string_view::npos) {
        const size_t end = text.find_first_of(separators, start);
        parts.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return parts;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
    return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string extension_of(std::string_view name) {
    const size_t at = name.find_last_of("./\\");
    return at == std::string_view::npos || name[at] != '.' ? "" : lower_case(name.substr(at));
}

bool is_among(std::string_view word, std::string_view words) {
    for (size_t at = 0; at < words.size();) {
        const size_t end = std::min(words.find(' ', at), words.size());
        if (words.substr(at, end - at) == word) return true;
        at = end + 1;
    }
    return false;
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const std::string_view character = text.substr(0, character_bytes(text));
        text.remove_prefix(character.size());
        if (!is_control(character)) {
            safe += character;
            continue;
        }
        for (const char byte : character)
            safe += formatted("\\x{:02x}", static_cast<unsigned char>(byte));
    }
    return safe;
}

}  // namespace leafcast
