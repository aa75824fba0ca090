#include "leafcast/files/names.h"

#include <tuple>

namespace leafcast {

std::string with_plain_slashes(std::string_view name) {
    std::vector<std::string_view> parts;
    for (std::string_view part : split(name, "/\\")) {
        // The engines drop the letter after a backslash, so some mappers put a star there.
        if (part.starts_with('*') && part.data() != name.data() && *(part.data() - 1) == '\\')
            part.remove_prefix(1);
        if (part == ".." && !parts.empty() && parts.back() != "..") {
            parts.pop_back();
        } else if (part != ".") {
            parts.push_back(part);
        }
    }
    return joined(parts, "/");
}

std::string normal_name(std::string_view name) {
    return lower_case(with_plain_slashes(name));
}

bool is_pack(const Path& path) {
    return is_among(extension_of(path.filename().string()), ".pak .pk3");
}

bool is_mounted_before(const Path& a, const Path& b) {
    const auto rank = [](const Path& pack) {
        const std::string stem = lower_case(pack.stem().string());
        return std::tuple(lower_case(pack.extension().string()),
                          stem.substr(0, stem.find_last_not_of("0123456789") + 1), stem.size(),
                          stem);
    };
    return rank(a) < rank(b);
}

}  // namespace leafcast
