// What makes a folder a game's, and so how much of it a stranger's file may name.
#pragma once

#include "leafcast/files/file_index.h"

namespace leafcast {

enum class Reach {
    Nothing,     ///< it is somebody's home
    GameKinds,   ///< maps, models, sprites and archives, which are nobody's private pictures
    Content,     ///< those, and all in the subfolders that games keep their content in
    Everything,  ///< it has a game's mark, or the user named it
};

/// Above the nearest `maps`, `models` or the like, or round the pack; else the input's own folder.
Path game_folder_of(const Path& input);

Reach reach_of(const Path& folder, FileIndex& index);

/// Whether that reach takes in a file, by its name from the folder's top as the disk spells it.
bool reaches(Reach reach, std::string_view name);

/// Whether the name is of something hidden, or lies in a folder such as `Pictures` or `Documents`.
bool is_personal(std::string_view name);

bool is_content_folder(std::string_view name);

/// `mymod` for Steam's `mymod_downloads`; in lower case.
std::string game_name_of(const Path& folder);

/// A setting in the game's `liblist.gam` or `gameinfo.txt`; empty if it has none.
std::string game_setting(const Path& folder, std::string_view key, FileIndex& index,
                         Warnings& warnings);

}  // namespace leafcast
