// How a module answers its page: web/page/module.ts is the other side.
#pragma once

#include <nlohmann/json.hpp>

#include "leafcast/base/bytes.h"

namespace leafcast::web {

/// JSON with what the work returns as `value`, or with an `error`; or no text at all if it returns
/// nothing or null, as the calls of every frame do. The text lasts until the next
/// answer.
template <class Work>
const char* answer(Work work) {
    static std::string text;
    nlohmann::json reply;
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return "";
        } else {
            nlohmann::json value = work();
            if (value.is_null()) return "";
            reply["value"] = std::move(value);
        }
    } catch (const Diagnostic& refusal) {
        reply["error"] = printable(refusal.message);
    } catch (const std::bad_alloc&) {
        reply["error"] = "the browser has too little memory for it";
    }
    text = reply.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    return text.c_str();
}

/// Where bytes lie in the module's memory.
template <class Items>
nlohmann::json extent_of(const Items& items) {
    return {{"start", reinterpret_cast<uintptr_t>(items.data())},
            {"size", items.size() * sizeof(items[0])}};
}

}  // namespace leafcast::web
