#include "engine_files.h"

namespace leafcast::godot {

std::string spelling_of(const Path& path) {
    std::string text = path.generic_string();
    for (const std::string_view scheme : {"res:", "user:"}) {
        if (text.starts_with(scheme))
            return formatted("{}//{}", scheme,
                             joined(split(std::string_view(text).substr(scheme.size()), "/"), "/"));
    }
    return text;
}

Path EngineFiles::full_path(const std::string& path) const {
    return script_.call("full_path", path).as<std::string>();
}

std::vector<std::string> EngineFiles::list(const Path& folder) const {
    if (folder.empty()) return {};
    listed_.insert(spelling_of(folder));
    std::vector<std::string> names;
    for (const Variant& name : items_of(script_.call("list", spelling_of(folder))))
        names.push_back(name.as<std::string>());
    return names;
}

std::optional<int64_t> EngineFiles::modified(const Path& file) const {
    const auto seconds = script_.call("modified", spelling_of(file)).as<int64_t>();
    return seconds == 0 ? std::nullopt : std::optional(seconds * 1'000'000'000);
}

std::optional<uint64_t> EngineFiles::size(const Path& file) const {
    const auto bytes = script_.call("size_of", spelling_of(file)).as<int64_t>();
    return bytes < 0 ? std::nullopt : std::optional(static_cast<uint64_t>(bytes));
}

Result<Buffer> EngineFiles::read(const Path& file, uint64_t offset, size_t count) const {
    auto bytes = script_.call("read", spelling_of(file), offset, count).as<Buffer>();
    if (bytes.size() == count) return bytes;
    return tl::make_unexpected(diagnose(Code::CannotRead, "cannot read {}", spelling_of(file)));
}

}  // namespace leafcast::godot
