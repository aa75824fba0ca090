#pragma once

#include <map>
#include <span>

#include "leafcast/files/file.h"

namespace leafcast {

/// With one `/` between its parts, and without those that are `.`. It keeps its letter case.
std::string with_plain_slashes(std::string_view name);

/// One spelling for all the ways to write a name.
std::string normal_name(std::string_view name);

/// The folders and PAKs in which a level's files are looked for, as one tree in which letter
/// case and the kind of slash do not matter. A name can only reach what lies inside them.
class GameFiles {
public:
    /// Searches, in order: the game folder that `input` lies in; its `_addon` and `_downloads`
    /// twins; `more_games`; `valve` and `id1` beside it; and the input's own folder. In each,
    /// loose files come before PAKs, and later PAKs before earlier ones.
    GameFiles(const FileSource& source, const Path& input, std::span<const Path> more_games,
              Warnings& warnings);

    /// The input, which may lie in a PAK: as `id1/pak0.pak/maps/e1m1.bsp` or `id1/maps/e1m1.bsp`.
    Result<File> input();
    /// The file of the input's name with this for its extension: ".lit", or "T.mdl".
    std::optional<File> beside_input(std::string_view suffix);

    std::optional<File> find(std::string_view name);
    /// Every file with a lower-case extension in one folder of the game ("" for its top).
    std::vector<File> find_all(std::string_view folder, std::string_view extension);

    /// Has textures looked for in a WAD, wherever it lies, before any other.
    void prefer_wad(const Path& wad);
    [[nodiscard]] const std::vector<File>& preferred_wads() const { return preferred_wads_; }

    /// Of a file that was found: its name from the top of its game folder or PAK, as spelt there.
    [[nodiscard]] std::string name_of(const Path& file) const;
    [[nodiscard]] bool is_packed(const Path& file) const;
    /// Whether it came from `valve` or `id1`, and the input from neither that nor its twins.
    [[nodiscard]] bool is_of_base_game(const Path& file) const;

    /// Where the search goes, for messages.
    [[nodiscard]] std::string describe() const;
    [[nodiscard]] const Path& input_path() const { return input_; }
    [[nodiscard]] const Path& game_folder() const { return roots_.front().folder; }

private:
    /// From a name in lower case to its spellings on disk, in sorted order.
    using Listing = std::multimap<std::string, std::string>;

    struct Root {
        Path folder;
        bool is_game = true;                                  ///< and not just where the input lies
        std::optional<std::map<std::string, File>> packed{};  ///< read when first needed
    };

    [[nodiscard]] const Path& root_of(const Path& file) const;
    Path as_on_disk(const Path& path);
    void add_root(const Path& folder, bool is_game = true);
    const Listing& listing(const Path& folder);
    std::vector<Path> spellings(const Path& folder, std::string_view name);
    std::optional<File> find_loose(const Path& folder, std::string_view name);
    const std::map<std::string, File>& packed(Root& root);
    std::optional<File> find_in(Root& root, std::string_view name);
    std::optional<File> find_input(const Path& path);

    const FileSource& source_;
    Warnings& warnings_;
    Path input_;
    std::vector<Root> roots_;
    std::vector<File> preferred_wads_;
    std::map<Path, Listing> listings_;
};

}  // namespace leafcast
