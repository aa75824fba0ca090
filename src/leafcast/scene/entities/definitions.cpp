#include "leafcast/scene/entities/definitions.h"

namespace leafcast {

ClassDefaults read_definitions(GameFiles& files, Warnings& warnings) {
    ClassDefaults classes;
    std::set<Path> read;
    const std::function<void(const File&)> read_file = [&](const File& file) {
        constexpr size_t kMostFiles = 64;
        if (read.size() >= kMostFiles || !read.insert(file.path()).second) return;
        const Result<std::string> text = file.read_text();
        if (!text) return warnings.push_back(unusable(file, text.error()));
        std::vector<std::string> absent;
        std::vector<std::string> doubts = classes.read(*text, [&](std::string_view name) {
            const std::optional<File> other = files.find(
                Path(files.name_of(file.path())).replace_filename(name).generic_string());
            other&& extension_of(name) == ".fgd"
                ? read_file(*other)
                : absent.push_back(formatted("@include \"{}\", which is not there", name));
        });
        doubts.insert(doubts.end(), absent.begin(), absent.end());
        if (!doubts.empty())
            warnings.push_back(diagnose(Code::UnreadText,
                                        "{} has what leafcast does not understand: {}",
                                        file.path().string(), some_of(doubts)));
    };
    for (const File& file : files.find_all(".fgd")) read_file(file);
    return classes;
}

}  // namespace leafcast
