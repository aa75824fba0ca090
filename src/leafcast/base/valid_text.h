#pragma once

#include <string>
#include <string_view>

namespace leafcast {

/// Bytes that are not UTF-8 become U+FFFD.
std::string valid_text(std::string_view text);

}  // namespace leafcast
