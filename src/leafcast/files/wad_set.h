#pragma once

#include "leafcast/files/game_files.h"

namespace leafcast {

/// The WADs that a map can take textures from: those it lists, then any other in the game's
/// folders. None is opened until a search reaches it.
class WadSet {
public:
    using Lump = ArchiveSet::Entry;

    /// `listed` is the worldspawn's `wad` key: paths on the author's disk, between semicolons.
    WadSet(GameFiles& files, std::string_view listed, Warnings& warnings);

    /// These, and no others.
    WadSet(GameFiles& files, std::span<const File> wads, Warnings& warnings);

    std::optional<Lump> find_texture(std::string_view name);
    /// The palette lump of a WAD2.
    std::optional<Lump> find_palette();

    /// The listed WADs that are nowhere to be found, by file name.
    const std::vector<std::string>& missing();

private:
    void locate();
    void add(ArchiveSet& wads);
    std::optional<Lump> find(const std::string& key);

    GameFiles& files_;
    Warnings& warnings_;
    std::string listed_;
    bool located_ = false;
    bool takes_any_ = false;  ///< the unlisted WADs are still to be added, when a search needs them
    std::vector<std::pair<ArchiveSet*, size_t>> wads_;  ///< each with the count of its faults told
    std::vector<std::string> missing_;
    std::set<std::string> faults_;  ///< a WAD may be met both as listed and among the rest
};

struct ListedWad {
    std::string name;  ///< without its folders
    std::optional<File> file;
};

std::vector<ListedWad> find_listed_wads(GameFiles& files, std::string_view listed);

/// The file names in a worldspawn's `wad` key, without their folders.
std::vector<std::string> listed_wad_names(std::string_view listed);

}  // namespace leafcast
