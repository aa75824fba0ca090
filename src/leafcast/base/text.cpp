#include "leafcast/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace leafcast {
namespace {

char lower_letter(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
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

std::string printable(std::string_view text) {
    std::string safe;
    unsigned char previous = 0;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        // 0x80 to 0x9f are control codes on their own, and in UTF-8 after 0xc2.
        const bool high_control =
            byte >= 0x80 && byte < 0xa0 && (previous < 0x80 || previous == 0xc2);
        if (byte < 0x20 || byte == 0x7f || high_control) {
            safe += formatted("\\x{:02x}", byte);
            previous = 0;
        } else {
            safe += c;
            previous = byte;
        }
    }
    return safe;
}

}  // namespace leafcast
