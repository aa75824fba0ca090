#include "leafcast/files/game_folder.h"

#include <algorithm>

#include "leafcast/files/names.h"
#include "leafcast/formats/text_file.h"

namespace leafcast {
namespace {

constexpr std::string_view kInputFolders = "maps mapsrc models sprites progs";
constexpr std::string_view kOtherContentFolders = "sound sounds gfx textures overviews wads";
/// Games have these, but so has anybody: they are no sign of one, and hold none of its pictures.
constexpr std::string_view kCommonFolders = "events scripts resource media music";
constexpr std::string_view kGameKinds =
    ".bsp .mdl .spr .glb .gltf .wad .pak .pk3 .lmp .lit .lt2 .tex .ent .fgd .rad";
constexpr std::string_view kMarks = "liblist.gam gameinfo.txt progs.dat qwprogs.dat pak0.pak";
// As systems spell them. A game may have one of the first kind, and never one of the second.
constexpr std::string_view kPersonalFolders = "Desktop Documents Downloads Music Pictures Videos";
constexpr std::string_view kSignsOfAHome = ".ssh .bashrc .zshrc .profile AppData NTUSER.DAT";

/// How many of the names the folder has: spelt just so, or else in any letter case.
size_t count_in(const FileIndex::Folder& folder, std::string_view names, bool minds_case) {
    return static_cast<size_t>(std::ranges::count_if(split(names, " "), [&](std::string_view name) {
        const auto [first, last] = folder.names.equal_range(lower_case(name));
        return std::any_of(first, last,
                           [&](const auto& each) { return !minds_case || each.second == name; });
    }));
}

}  // namespace

Path game_folder_of(const Path& input) {
    constexpr int kDeepestNesting = 5;
    for (Path folder = input.parent_path(); folder.has_relative_path();
         folder = folder.parent_path()) {
        if (is_pack(folder)) return folder.parent_path();
    }
    Path folder = input.parent_path();
    for (int depth = 0; depth < kDeepestNesting && folder.has_relative_path(); ++depth) {
        if (is_among(lower_case(folder.filename().string()), kInputFolders))
            return folder.parent_path();
        folder = folder.parent_path();
    }
    return input.parent_path();
}

Reach reach_of(const Path& folder, FileIndex& index) {
    const FileIndex::Folder& listing = index.folder(folder);
    const Path home = index.source().home();
    const std::string name = folder.filename().string();
    const bool is_marked =
        is_among(game_name_of(folder), "valve id1") || count_in(listing, kMarks, false) > 0;
    const size_t personal = count_in(listing, kPersonalFolders, true);
    if ((!home.empty() && index.source().real_path(folder) == home) ||
        count_in(listing, kSignsOfAHome, true) > 0 ||
        (personal > 1 && personal > count_in(listing, "Music Videos", true)))
        return is_marked ? Reach::GameKinds : Reach::Nothing;
    // Archives get unpacked in `Downloads` and on the desktop, marks and all.
    if (is_among(name, "Documents Music Pictures Videos")) return Reach::GameKinds;
    if (is_marked && !is_among(name, kPersonalFolders)) return Reach::Everything;
    // One folder named `models`, among others that no game has, does not make a game.
    const size_t signs = count_in(listing, kInputFolders, false) +
                         count_in(listing, kOtherContentFolders, false) +
                         listing.with_extension(".wad").size();
    const bool is_twin = game_name_of(folder) != lower_case(name);
    return signs > 1 || is_twin ||
                   std::ranges::all_of(listing.with_extension(""), is_content_folder)
               ? Reach::Content
               : Reach::GameKinds;
}

bool is_personal(std::string_view name) {
    const std::vector<std::string_view> parts = split(name, "/");
    return (parts.size() > 1 && is_among(parts[0], kPersonalFolders)) ||
           std::ranges::any_of(parts, [](std::string_view part) {
               return part.starts_with('.') || part == "AppData";
           });
}

bool is_content_folder(std::string_view name) {
    return std::ranges::any_of(
        std::array{kInputFolders, kOtherContentFolders, kCommonFolders},
        [lower = lower_case(name)](std::string_view names) { return is_among(lower, names); });
}

bool reaches(Reach reach, std::string_view name) {
    if (reach == Reach::Everything) return true;
    if (reach == Reach::Nothing || is_personal(name)) return false;
    const std::string top = lower_case(name.substr(0, name.find('/')));
    const bool is_picture = is_among(extension_of(name), ".png .jpg .jpeg .tga .bmp");
    return is_among(extension_of(name), kGameKinds) ||
           (reach == Reach::Content && same_name(name, "titles.txt")) ||
           (reach == Reach::Content && is_content_folder(top) &&
            !(is_picture && is_among(top, kCommonFolders)));
}

std::string game_name_of(const Path& folder) {
    std::string name = lower_case(folder.filename().string());
    for (const std::string_view suffix : {"_addon", "_downloads", "_hd"}) {
        if (name.ends_with(suffix)) return name.substr(0, name.size() - suffix.size());
    }
    return name;
}

std::string game_setting(const Path& folder, std::string_view key, FileIndex& index,
                         Warnings& warnings) {
    for (const char* name : {"gameinfo.txt", "liblist.gam"}) {
        for (const Path& path : index.spellings(folder, name)) {
            const std::optional<File> file = File::open(index.source(), path);
            if (!file) continue;
            const Result<std::string> text = file->read_text();
            if (!text) {
                warnings.push_back(unusable(*file, text.error()));
            } else if (const std::string_view value = value_in(lines_of(*text), key);
                       !value.empty()) {
                return std::string(value);
            }
        }
    }
    return "";
}

}  // namespace leafcast
