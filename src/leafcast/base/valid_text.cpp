#include "leafcast/base/valid_text.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace leafcast {

std::string valid_text(std::string_view text) {
    using nlohmann::json;
    // Nearly all is, and the Godot add-on passes every name through here.
    const bool is_ascii = std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; });
    if (is_ascii) return std::string(text);
    return json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
}

}  // namespace leafcast
