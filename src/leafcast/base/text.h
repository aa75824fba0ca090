// The games' names are bytes of no stated encoding, and compare without ASCII letter case.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace leafcast {

/// The part of formatted() that is not a template.
std::string format_arguments(fmt::string_view format, fmt::format_args arguments);

/// As fmt::format, but compiled in one file. We use fmt as headers alone, for the Godot add-on's
/// sake, and each file that calls it directly takes seconds longer to build.
template <class... Args>
std::string formatted(fmt::format_string<Args...> format, Args&&... args) {
    return format_arguments(format, fmt::make_format_args(args...));
}

template <class Parts>
std::string joined(const Parts& parts, std::string_view separator) {
    std::string text;
    bool first = true;
    for (const auto& part : parts)
        text.append(std::exchange(first, false) ? "" : separator).append(part);
    return text;
}

/// Lists the first eight names for a message, followed by a count of the rest.
std::string some_of(const std::vector<std::string>& names);

std::string lower_case(std::string_view text);

/// Whether two names are equal, ignoring ASCII letter case.
bool same_name(std::string_view a, std::string_view b);

/// The non-empty parts between any of the separators.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// The text without the spaces, tabs and line ends at either end.
std::string_view trimmed(std::string_view text);

/// A file name's extension, in lower case and with its dot; empty if it has none.
std::string extension_of(std::string_view name);

/// Whether `word` is one of `words`, which are separated by spaces.
bool is_among(std::string_view word, std::string_view words);

/// Makes text safe to print on a terminal: control codes, and the marks that change the direction
/// of writing, are written as \xNN.
std::string printable(std::string_view text);

}  // namespace leafcast
