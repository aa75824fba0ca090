#pragma once

#include <set>
#include <span>

#include "leafcast/files/names.h"
#include "leafcast/files/search_path.h"

namespace leafcast {

/// The folders and packs in which a level's files are looked for, as one tree in which letter case
/// and the kind of slash do not matter. A name in a map can reach only a game's files, what lies in
/// the input's own folder, and the folders that the user named. docs/formats.md gives the order.
class GameFiles {
public:
    /// `more_games` are further game folders to search, as from `--game`. `source` and `warnings`
    /// must outlive this.
    GameFiles(const FileSource& source, const Path& input, std::span<const Path> more_games,
              Warnings& warnings)
        : GameFiles(std::make_shared<FileIndex>(source), input, more_games, warnings) {}
    /// For one of many inputs that share an index. `engine` sets the order of search; without it,
    /// usual_engine_of() chooses.
    GameFiles(std::shared_ptr<FileIndex> index, const Path& input, std::span<const Path> more_games,
              Warnings& warnings, std::optional<MapEngine> engine = std::nullopt);

    /// The input, which may lie in a pack: as `id1/pak0.pak/maps/e1m1.bsp` or `id1/maps/e1m1.bsp`.
    Result<File> input();
    /// Finds the file whose name is the input's, with `suffix` in place of its extension: for
    /// example ".lit", or "T.mdl".
    std::optional<File> beside_input(std::string_view suffix);

    /// Finds a file by its name from the top of a game folder, such as "sound/doors/stop.wav".
    std::optional<File> find(std::string_view name);
    /// Finds a file by a `path` that is relative to the folder of `file`, which was found earlier.
    std::optional<File> find_from(const Path& file, std::string_view path);
    /// Every file at the top of a folder or pack that has an extension. Give that in lower case.
    std::vector<File> find_all(std::string_view extension);

    /// The textures of one WAD.
    ArchiveSet& textures_in(const File& wad);
    /// The textures of all the WADs that find_all() gives.
    ArchiveSet& textures_in_any_wad();

    /// Records that a file is in use. The first of Steam's files in a run adds a notice.
    void note_use_of(const Path& file);

    /// Makes a WAD, wherever it lies, be searched for textures before any other.
    void prefer_wad(const Path& wad);
    [[nodiscard]] const std::vector<File>& preferred_wads() const { return preferred_wads_; }

    /// The name of a file that was found, from the top of its game folder or pack, as spelt there.
    [[nodiscard]] std::string name_of(const Path& file) const;
    [[nodiscard]] bool is_packed(const Path& file) const;
    /// Whether the game's own engine would have found the file too.
    [[nodiscard]] bool is_mounted(const Path& file) const { return !unmounted_.contains(file); }
    /// Whether a file is from Steam, or lies in `valve` or `id1` while the input is of another
    /// game.
    [[nodiscard]] bool is_of_base_game(const Path& file) const;

    /// The names of the files in use that lie in `valve`, `id1` or Steam, wherever the input is.
    [[nodiscard]] std::vector<std::string> base_files_in_use() const;

    /// A value from the game's `liblist.gam` or `gameinfo.txt`; empty if it has none.
    std::string setting(std::string_view key);

    /// Every name that has been looked for, found or not. find_all() is listed as `*.wad` or the
    /// like.
    [[nodiscard]] const std::set<std::string>& sought() const { return sought_; }

    /// The folders that are searched, as a list for messages.
    [[nodiscard]] std::string describe() const;
    [[nodiscard]] const Path& input_path() const { return input_; }
    [[nodiscard]] const Path& game_folder() const { return game_; }
    [[nodiscard]] MapEngine engine() const { return engine_; }

private:
    [[nodiscard]] const Path& root_of(const Path& file) const;
    [[nodiscard]] bool is_of_steam(const Path& file) const;
    [[nodiscard]] bool is_in_base_folder(const Path& file) const;
    [[nodiscard]] bool may_name(const SearchPlace& place, const Path& file) const;
    [[nodiscard]] bool may_follow(const SearchPlace& place, const Path& file) const;
    std::optional<File> open(const SearchPlace& place, const Path& file, bool is_named);
    std::optional<File> find_in(SearchPlace& place, std::string_view name);
    std::optional<File> find_input(const Path& path);

    std::shared_ptr<FileIndex> index_;
    Warnings& warnings_;
    Path input_, game_;
    std::array<Path, 2> own_folders_;  ///< the input's folder as named, and with links resolved
    MapEngine engine_;
    std::vector<SearchPlace> places_;
    std::vector<File> preferred_wads_;
    std::set<Path> unmounted_;  ///< files that were found where the engine would not look
    std::set<Path> refused_;    ///< files out of reach that have been warned of
    std::set<std::string> sought_;
    std::set<Path> used_;
};

}  // namespace leafcast
