// The small text files that lie beside maps: lists of words, a line at a time.
#pragma once

#include "leafcast/base/bytes.h"

namespace leafcast {

/// Returns a file's text with no byte order mark, and with a plain space for each no-break space.
/// UTF-16 is an error.
Result<std::string> read_text(Bytes file);

struct TextLine {
    uint32_t number;  ///< from 1
    std::string_view text;
    /// Its words before any `//`. They are parted by blanks, or enclosed in quotation marks.
    std::vector<std::string_view> words;
};

/// Every line, with any of the three line ends. They point into `text`.
std::vector<TextLine> lines_of(std::string_view text);

/// The second word of the last line whose first is `key`; empty if there is none.
std::string_view value_in(std::span<const TextLine> lines, std::string_view key);

}  // namespace leafcast
