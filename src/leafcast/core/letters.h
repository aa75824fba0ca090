#pragma once

namespace leafcast {

/// As std::tolower, but for ASCII alone, whatever the locale.
constexpr char lower_letter(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

}  // namespace leafcast
