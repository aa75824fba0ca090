// What makes a folder a game's, and so which of its files an untrusted map or model may name.
#pragma once

#include "leafcast/files/file_index.h"

namespace leafcast {

/// Which of a folder's files an input may name.
enum class Reach {
    Nothing,     ///< none, since it is somebody's home folder
    GameKinds,   ///< only maps, models, sprites and archives, which cannot be private pictures
    Content,     ///< those, and the files in the subfolders where games keep their content
    Everything,  ///< all, since it has a file such as `liblist.gam`, or the user named it
};

/// The game folder of an input: the one that holds its pack, or the one above the nearest `maps`,
/// `models` or the like; failing those, the input's own folder.
Path game_folder_of(const Path& input);

/// Judges a folder by its name and by what it holds.
Reach reach_of(const Path& folder, FileIndex& index);

/// Whether a reach allows a file, given its name from the folder's top as the disk spells it.
bool reaches(Reach reach, std::string_view name);

/// Whether the name is of something hidden, or lies in a folder such as `Pictures` or `Documents`.
bool is_personal(std::string_view name);

/// Whether it is the name of a subfolder that games keep content in, such as `maps` or `sound`.
bool is_content_folder(std::string_view name);

/// A game folder's name in lower case, without `_addon`, `_downloads` or `_hd` at its end.
std::string game_name_of(const Path& folder);

/// A setting in the game's `liblist.gam` or `gameinfo.txt`; empty if it has none.
std::string game_setting(const Path& folder, std::string_view key, FileIndex& index,
                         Warnings& warnings);

}  // namespace leafcast
