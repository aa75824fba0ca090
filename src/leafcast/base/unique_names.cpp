#include "leafcast/base/unique_names.h"

#include <algorithm>

#include "leafcast/base/text.h"

namespace leafcast {
namespace {

/// Windows keeps these, with any extension.
bool is_device(std::string_view name) {
    const std::string stem = lower_case(name.substr(0, name.find_first_of(". ")));
    const bool is_port = stem.size() == 4 && stem[3] >= '0' && stem[3] <= '9' &&
                         (stem.starts_with("com") || stem.starts_with("lpt"));
    return is_port || is_among(stem, "con prn aux nul conin$ conout$ clock$");
}

}  // namespace

void UniqueNames::expect(std::string_view name) {
    expected_.insert(lower_case(name));
}

std::string UniqueNames::take(std::string_view name) {
    if (taken_.insert(lower_case(name)).second) return std::string(name);
    for (int& number = last_numbers_.try_emplace(lower_case(name), 1).first->second;;) {
        std::string numbered = formatted("{}-{}", name, ++number);
        if (!expected_.contains(lower_case(numbered)) && taken_.insert(lower_case(numbered)).second)
            return numbered;
    }
}

std::string safe_file_name(std::string_view name) {
    constexpr size_t kLongest = 100;
    constexpr std::string_view kUnsafe = "/\\:?\"<>|";
    std::string safe(name.empty() ? "_" : name.substr(0, kLongest));
    for (char& c : safe) {
        if (c == '*') c = '#';
        if (c < ' ' || c > '~' || kUnsafe.find(c) != std::string_view::npos) c = '_';
    }
    for (char* end : {&safe.front(), &safe.back()}) {
        if (*end == '.' || *end == ' ') *end = '_';
    }
    return is_device(safe) ? "_" + safe : safe;
}

std::vector<std::string> safe_file_names(std::vector<std::string> names) {
    UniqueNames unique;
    for (std::string& name : names) unique.expect(name = safe_file_name(name));
    for (std::string& name : names) name = unique.take(name);
    return names;
}

}  // namespace leafcast
