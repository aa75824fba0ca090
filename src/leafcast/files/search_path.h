// Which folders and packs an engine searches for a map's files, and in what order.
#pragma once

#include "leafcast/files/game_folder.h"
#include "leafcast/files/map_engine.h"

namespace leafcast {

/// A folder's loose files, or some of its packs.
struct SearchPlace {
    Path folder;
    Reach reach = Reach::Everything;
    bool is_game = true;  ///< is a game folder, and not just where the input lies
    /// Whether the engine itself looks here. leafcast tries other likely places after the engine's.
    bool is_mounted = true;
    bool is_of_steam = false;     ///< was found only through Steam's libraries
    ArchiveSet* packs = nullptr;  ///< null for loose files
    size_t faults_told = 0;       ///< for ArchiveSet::find() on `packs`
};

/// Guesses the engine from the input's format, and from the name and files of its game folder.
MapEngine usual_engine_of(const Path& game, const std::optional<File>& input, FileIndex& index);

/// The places to search, in order. `more_games` come after the input's game and before the base
/// game.
std::vector<SearchPlace> search_path_of(const Path& input, std::span<const Path> more_games,
                                        MapEngine engine, FileIndex& index, Warnings& warnings);

}  // namespace leafcast
