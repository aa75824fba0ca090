#pragma once

#include "request/run_files.h"

namespace leafcast::cli {

/// What a site knows of one of its levels.
struct Page {
    std::string name;   ///< the stem of its files' names
    std::string title;  ///< in UTF-8
    std::string kind;   ///< for people: a Half-Life map, a model...
    std::string stamp;  ///< changes when anything that it is made from does
    // Checksums of its input's path and of its game folder's name. They are not stored as text,
    // since a site should not give away the names of its owner's folders.
    uint32_t file = 0, game = 0;
    bool has_overview = false;
    uint64_t bytes = 0;  ///< the size of its level's file
};

/// The folder that `leafcast web` writes. It may refuse().
class Site {
public:
    enum class Part { Level, Poster, Thumbnail, Overview };

    /// It reads the player, and what earlier runs have left.
    Site(Path folder, const Path& player, Outputs& outputs);

    /// The pages of earlier runs that are still there, by their names in lower case.
    [[nodiscard]] const std::map<std::string, Page>& earlier() const { return earlier_; }
    /// The earlier page of that name, if it has this stamp and all its files are there; or null.
    [[nodiscard]] const Page* fresh(const std::string& name, const std::string& stamp) const;
    /// It refuses if a page of that name would replace one that somebody else wrote.
    void check_page(const std::string& name) const;

    [[nodiscard]] OutputPath path_of(const std::string& name, Part part) const;
    /// Writes the player, the gallery, and the HTML of these pages and of those of earlier runs.
    /// Returns how many pages the site has.
    size_t finish(const std::vector<Page>& pages, const std::optional<std::string>& title);

private:
    using Fields = std::map<std::string, std::string>;

    void put(const Path& name, Bytes bytes) const;
    [[nodiscard]] std::string filled(const std::string& form, Fields fields) const;

    Path folder_;
    Outputs& outputs_;
    std::map<std::string, Buffer> player_;  ///< the player's files, by their names
    std::string edition_;                   ///< their checksum, to defeat browsers' caches
    std::string title_ = "Maps";
    std::map<std::string, Page> earlier_;
};

/// A level's file: a script, since a page that is opened from the disk can load nothing else.
/// `exits` has the pages of the maps that it leads to. The parcel is deflated, and then is a string
/// with a character for each byte; or for one that would end the string, `=` and the byte ^ 0x40.
std::string level_script(Bytes parcel, const std::map<std::string, std::string>& exits);

}  // namespace leafcast::cli
