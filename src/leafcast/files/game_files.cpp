#include "leafcast/files/game_files.h"

#include <algorithm>
#include <array>

#include "leafcast/base/text.h"

namespace leafcast {
namespace {

constexpr std::string_view kSlashes = "/\\";

bool is_pak(const Path& path) {
    return same_name(path.extension().string(), ".pak");
}

/// Above the nearest folder that games keep their content in; failing that, the input's folder.
Path game_folder_of(const Path& input) {
    constexpr std::string_view kContent[] = {"maps", "mapsrc", "models", "sprites", "progs"};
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

std::string with_plain_slashes(std::string_view name) {
    std::vector<std::string_view> parts = split(name, kSlashes);
    std::erase(parts, ".");
    return joined(parts, "/");
}

std::string normal_name(std::string_view name) {
    return lower_case(with_plain_slashes(name));
}

GameFiles::GameFiles(const FileSource& source, const Path& input, std::span<const Path> more_games,
                     Warnings& warnings)
    : source_(source), warnings_(warnings) {
    input_ = source.size(input) ? input : as_on_disk(input);
    // A map reached through a link belongs to the game round the link, and to that round the file.
    const std::array games{game_folder_of(input_), game_folder_of(source.real_path(input_))};
    const auto add_beside = [&](const Path& game, std::string_view name) {
        for (const char* suffix : {"", "_addon", "_downloads"}) {
            for (const Path& folder : spellings(game.parent_path(), std::string(name) + suffix))
                add_root(folder);
        }
    };
    for (const Path& game : games) {
        add_root(game);
        add_beside(game, without_twin_suffix(lower_case(game.filename().string())));
    }
    for (const Path& folder : more_games) add_root(folder);
    for (const Path& game : games) {
        add_beside(game, "valve");
        add_beside(game, "id1");
    }
    if (!listing(input_.parent_path()).empty()) add_root(input_.parent_path(), false);
}

/// Respells each part that is there only in another letter case.
Path GameFiles::as_on_disk(const Path& path) {
    Path found = path.root_path();
    for (const Path& part : path.relative_path()) {
        const std::vector<Path> choices = spellings(found, part.string());
        const bool as_typed = choices.empty() || std::ranges::count(choices, found / part) != 0;
        found = as_typed ? found / part : choices.front();
    }
    return found;
}

void GameFiles::add_root(const Path& folder, bool is_game) {
    // A shell ends a folder's name with a slash.
    const Path root = folder.has_filename() ? folder : folder.parent_path();
    if (std::ranges::count(roots_, root, &Root::folder) == 0) roots_.push_back({root, is_game});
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
    std::vector<Path> paths = spellings(folder, name);
    // Of several that differ only in letter case, the very one that was named.
    std::stable_partition(paths.begin(), paths.end(), [&](const Path& path) {
        return path.generic_string().ends_with(joined(split(name, kSlashes), "/"));
    });
    for (const Path& path : paths) {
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
    // By name and then by number, so that pak10 overrides pak9.
    std::ranges::stable_sort(names, {}, [](const std::string& name) {
        const std::string stem = lower_case(Path(name).stem().string());
        return std::pair(stem.substr(0, stem.find_last_not_of("0123456789") + 1), stem.size());
    });

    std::map<std::string, File>& files = root.packed.emplace();
    for (const std::string& name : names) {
        const std::optional<File> pak = File::open(source_, root.folder / name);
        if (!pak) continue;
        const Result<Archive> archive = pak->read_archive(warnings_);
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
    for (const ArchiveEntry& entry : require(pak->read_archive(warnings_)).entries) {
        if (normal_name(entry.name) == name) return pak->entry(entry);
    }
    return std::nullopt;
}

Result<File> GameFiles::input() {
    return attempt([&] {
        std::optional<File> file = find_input(input_);
        if (file) return *file;
        const bool is_there = !spellings(input_.parent_path(), input_.filename().string()).empty();
        refuse(Code::CannotRead, "{}",
               is_there ? "it is a folder, pipe or device, not a file" : "no such file");
    });
}

std::optional<File> GameFiles::beside_input(std::string_view suffix) {
    const Path path = Path(input_).replace_extension().concat(suffix);
    if (std::optional<File> file =
            attempt([&] { return find_input(path); }).value_or(std::nullopt)) {
        return file;
    }
    return find("maps/" + path.filename().string());
}

void GameFiles::prefer_wad(const Path& wad) {
    if (std::optional<File> file = File::open(source_, wad)) preferred_wads_.push_back(*file);
}

/// The innermost game that holds it.
const Path& GameFiles::root_of(const Path& file) const {
    const Path* found = nullptr;
    for (const Root& root : roots_) {
        if (root.is_game && (!found || root.folder.native().size() > found->native().size()) &&
            file.generic_string().starts_with((root.folder / "").generic_string()))
            found = &root.folder;
    }
    return found ? *found : game_folder();
}

bool GameFiles::is_packed(const Path& file) const {
    const Path name = file.lexically_relative(root_of(file));
    return name.has_parent_path() && is_pak(*name.begin());
}

std::string GameFiles::name_of(const Path& file) const {
    const Path name = file.lexically_relative(root_of(file));
    return (is_packed(file) ? name.lexically_relative(*name.begin()) : name).generic_string();
}

bool GameFiles::is_of_base_game(const Path& file) const {
    const std::string name = lower_case(root_of(file).filename().string());
    return (name == "valve" || name == "id1") &&
           name != without_twin_suffix(lower_case(game_folder().filename().string()));
}

std::string GameFiles::describe() const {
    std::vector<std::string> folders;
    folders.reserve(roots_.size());
    for (const Root& root : roots_) folders.push_back(root.folder.string());
    return joined(folders, ", ");
}

}  // namespace leafcast
