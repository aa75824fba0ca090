#include "leafcast/files/wad_set.h"

#include <algorithm>
#include <set>
#include <utility>

#include "leafcast/base/text.h"

namespace leafcast {
namespace {

// Longer than a lump's name can be, so no texture has it.
constexpr const char* kPaletteKey = "the palette of a WAD2";
constexpr size_t kDeepestFolders = 8;

/// The folders and file name of each listed WAD.
std::vector<std::vector<std::string>> listed_paths(std::string_view listed) {
    std::vector<std::vector<std::string>> paths;
    for (std::string_view path : split(listed, ";")) {
        path.remove_prefix(std::min(path.find_first_not_of(" \t\r\n"), path.size()));
        path = path.substr(0, path.find_last_not_of(" \t\r\n") + 1);
        const std::vector<std::string_view> parts = split(path, "/\\:");
        if (parts.empty()) continue;
        std::string& name = paths.emplace_back(parts.begin(), parts.end()).back();
        if (!lower_case(name).ends_with(".wad")) name += ".wad";
    }
    return paths;
}

/// By its file name; then by longer and longer ends of its path, for a WAD kept in a subfolder.
std::optional<File> find_listed(GameFiles& files, std::span<const std::string> parts) {
    for (size_t count = 1; count <= std::min(parts.size(), kDeepestFolders); ++count) {
        std::optional<File> wad = files.find(joined(parts.last(count), "/"));
        if (wad) return wad;
    }
    return std::nullopt;
}

}  // namespace

std::vector<std::string> listed_wad_names(std::string_view listed) {
    std::vector<std::string> names;
    for (const std::vector<std::string>& parts : listed_paths(listed))
        names.push_back(parts.back());
    return names;
}

std::vector<ListedWad> find_listed_wads(GameFiles& files, std::string_view listed) {
    std::vector<ListedWad> wads;
    for (const std::vector<std::string>& parts : listed_paths(listed))
        wads.push_back({parts.back(), find_listed(files, parts)});
    return wads;
}

WadSet::WadSet(GameFiles& files, std::string_view listed, Warnings& warnings)
    : files_(files), warnings_(warnings), listed_(listed) {}

void WadSet::locate() {
    if (std::exchange(located_, true)) return;
    std::set<Path> seen;
    const auto add = [&](const File& wad) {
        if (seen.insert(wad.path()).second) wads_.push_back(wad);
    };
    for (const File& wad : files_.preferred_wads()) add(wad);
    for (const ListedWad& wad : find_listed_wads(files_, listed_))
        wad.file ? add(*wad.file) : missing_.push_back(wad.name);
    for (const File& wad : files_.find_all("", ".wad")) add(wad);
}

void WadSet::open(const File& wad) {
    const Result<Archive> archive = wad.read_archive(warnings_);
    if (!archive) {
        warnings_.push_back(unusable(wad, archive.error()));
        return;
    }
    for (const ArchiveEntry& entry : archive->entries) {
        const bool texture = archive->is_texture(entry);
        const bool palette =
            archive->format == ArchiveFormat::Wad2 &&
            (entry.type == LumpType::PaletteOrSpray || same_name(entry.name, "palette"));
        if (!texture && !palette) continue;
        lumps_.try_emplace(palette ? kPaletteKey : lower_case(entry.name),
                           Lump{wad.entry(entry), archive->format, wad.path()});
    }
}

std::optional<WadSet::Lump> WadSet::find(const std::string& key) {
    locate();
    while (!lumps_.contains(key)) {
        if (opened_ == wads_.size()) return std::nullopt;
        open(wads_[opened_++]);
    }
    return lumps_.at(key);
}

std::optional<WadSet::Lump> WadSet::find_texture(std::string_view name) {
    return find(lower_case(name));
}

std::optional<WadSet::Lump> WadSet::find_palette() {
    return find(kPaletteKey);
}

const std::vector<std::string>& WadSet::missing() {
    locate();
    return missing_;
}

}  // namespace leafcast
