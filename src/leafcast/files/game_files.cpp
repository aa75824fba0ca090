#include "leafcast/files/game_files.h"

#include <algorithm>

#include "leafcast/base/text.h"

namespace leafcast {
namespace {

constexpr std::string_view kSlashes = "/\\";

/// One spelling for all the ways to write a name.
std::string normal_name(std::string_view name) {
    std::vector<std::string_view> parts = split(name, kSlashes);
    std::erase(parts, ".");
    return lower_case(joined(parts, "/"));
}

bool is_pak(const Path& path) {
    return same_name(path.extension().string(), ".pak");
}

/// Above the nearest folder that games keep their content in; failing that, the input's folder.
Path game_folder_of(const Path& input) {
    constexpr std::string_view kContent[] = {"maps", "models", "sprites", "progs"};
    constexpr int kDeepestNesting = 5;
    Path folder = input.parent_path();
    for (int depth = 0; depth < kDeepestNesting && folder.has_relative_path(); ++depth) {
        if (is_pak(folder)) return folder.parent_path();
        if (std::ranges::count(kContent, lower_case(folder.filename().string())) != 0) {
            const Path game = folder.parent_path();
            return is_pak(game) ? game.parent_path() : game;
        }
        folder = folder.parent_path();
    }
    return input.parent_path();
}

/// `mymod` for Steam's `mymod_downloads`.
std::string_view without_twin_suffix(std::string_view name) {
    for (const std::string_view suffix : {"_addon", "_downloads", "_hd"}) {
        if (name.ends_with(suffix)) return name.substr(0, name.size() - suffix.size());
    }
    return name;
}

}  // namespace

GameFiles::GameFiles(const FileSource& source, const Path& input, std::span<const Path> more_games,
                     Warnings& warnings)
    : source_(source), warnings_(warnings), input_(input) {
    const Path game = game_folder_of(input);
    const auto add_beside = [&](std::string_view name) {
        for (const char* suffix : {"", "_addon", "_downloads"}) {
            for (const Path& folder : spellings(game.parent_path(), std::string(name) + suffix)) {
                add_root(folder);
            }
        }
    };
    add_root(game);
    add_beside(without_twin_suffix(lower_case(game.filename().string())));
    for (const Path& folder : more_games) add_root(folder);
    add_beside("valve");
    add_beside("id1");
    if (!listing(input.parent_path()).empty()) add_root(input.parent_path());
}

void GameFiles::add_root(const Path& folder) {
    if (std::ranges::count(roots_, folder, &Root::folder) == 0) roots_.push_back({folder});
}

const GameFiles::Listing& GameFiles::listing(const Path& folder) {
    const auto [found, fresh] = listings_.try_emplace(folder);
    if (fresh) {
        std::vector<std::string> names = source_.list(folder);
        std::ranges::sort(names);
        for (const std::string& name : names) found->second.emplace(lower_case(name), name);
    }
    return found->second;
}

// Every step is a name that a listing gave, so ".." and drive letters lead nowhere.
std::vector<Path> GameFiles::spellings(const Path& folder, std::string_view name) {
    const std::string normal = normal_name(name);
    std::vector<Path> paths{folder};
    for (const std::string_view part : split(normal, "/")) {
        std::vector<Path> deeper;
        for (const Path& path : paths) {
            const auto [first, last] = listing(path).equal_range(std::string(part));
            for (auto at = first; at != last; ++at) deeper.push_back(path / at->second);
        }
        paths = std::move(deeper);
    }
    return paths;
}

std::optional<File> GameFiles::find_loose(const Path& folder, std::string_view name) {
    for (const Path& path : spellings(folder, name)) {
        if (std::optional<File> file = File::open(source_, path)) return file;
    }
    return std::nullopt;
}

const std::map<std::string, File>& GameFiles::packed(Root& root) {
    if (root.packed) return *root.packed;
    std::vector<std::string> names;
    for (const auto& [lower, name] : listing(root.folder)) {
        if (is_pak(name)) names.push_back(name);
    }
    // Shorter first, so that pak10 overrides pak9.
    std::ranges::stable_sort(names, {}, &std::string::size);

    std::map<std::string, File>& files = root.packed.emplace();
    for (const std::string& name : names) {
        const std::optional<File> pak = File::open(source_, root.folder / name);
        if (!pak) continue;
        const Result<Archive> archive = pak->read_archive();
        if (!archive) {
            warnings_.push_back(unusable(*pak, archive.error()));
            continue;
        }
        for (const ArchiveEntry& entry : archive->entries) {
            files.insert_or_assign(normal_name(entry.name), pak->entry(entry));
        }
    }
    return files;
}

std::optional<File> GameFiles::find_in(Root& root, std::string_view name) {
    if (std::optional<File> loose = find_loose(root.folder, name)) return loose;
    const std::map<std::string, File>& files = packed(root);
    const auto found = files.find(normal_name(name));
    return found == files.end() ? std::nullopt : std::optional(found->second);
}

std::optional<File> GameFiles::find(std::string_view name) {
    for (Root& root : roots_) {
        if (std::optional<File> file = find_in(root, name)) return file;
    }
    return std::nullopt;
}

std::vector<File> GameFiles::find_all(std::string_view folder, std::string_view extension) {
    std::vector<File> files;
    for (Root& root : roots_) {
        for (const Path& path : spellings(root.folder, folder)) {
            for (const auto& [lower, name] : listing(path)) {
                if (!lower.ends_with(extension)) continue;
                if (std::optional<File> file = File::open(source_, path / name))
                    files.push_back(*file);
            }
        }
        for (const auto& [name, file] : packed(root)) {
            if (name.ends_with(extension) && Path(name).parent_path() == folder)
                files.push_back(file);
        }
    }
    return files;
}

std::optional<File> GameFiles::find_input(const Path& path) {
    if (std::optional<File> file = File::open(source_, path)) return file;
    const Path inside = path.lexically_relative(game_folder());
    if (inside.empty() || !is_pak(*inside.begin())) return find_in(roots_.front(), inside.string());

    const std::optional<File> pak = File::open(source_, game_folder() / *inside.begin());
    if (!pak) return std::nullopt;
    const std::string name = normal_name(inside.lexically_relative(*inside.begin()).string());
    for (const ArchiveEntry& entry : require(pak->read_archive()).entries) {
        if (normal_name(entry.name) == name) return pak->entry(entry);
    }
    return std::nullopt;
}

Result<File> GameFiles::input() {
    return attempt([&] {
        std::optional<File> file = find_input(input_);
        if (file) return *file;
        refuse(Code::CannotRead, "{}", listing(input_).empty() ? "no such file" : "it is a folder");
    });
}

std::optional<File> GameFiles::beside_input(std::string_view extension) {
    const Path path = Path(input_).replace_extension(extension);
    if (std::optional<File> file =
            attempt([&] { return find_input(path); }).value_or(std::nullopt)) {
        return file;
    }
    return find("maps/" + path.filename().string());
}

std::string GameFiles::describe() const {
    std::vector<std::string> folders;
    folders.reserve(roots_.size());
    for (const Root& root : roots_) folders.push_back(root.folder.string());
    return joined(folders, ", ");
}

}  // namespace leafcast
