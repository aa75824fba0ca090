#pragma once

#include "drop/dropped_files.h"
#include "leafcast/files/game_files.h"

namespace leafcast::web {

/// All that a visitor has dropped on a page, as one tree. It may refuse().
class Drop {
public:
    /// `name` is from the top of what was dropped. A zip is as if unpacked where it lies. Returns
    /// the names of the maps, models and sprites that have come with it.
    std::vector<std::string> add(std::string_view name, uint64_t size, DroppedFiles::Reader read,
                                 Warnings& warnings);

    /// Cooks one of the inputs that add() named, and returns its parcel.
    Buffer open(std::string_view input, Warnings& warnings);
    /// The name of the map that one of an input's exits leads to.
    [[nodiscard]] std::string find(std::string_view input, std::string_view map) const;

private:
    bool find_strays(GameFiles& files);

    DroppedFiles files_;
    std::multimap<std::string, Path> by_file_name_;  ///< in lower case
    DroppedFiles zips_;
};

}  // namespace leafcast::web
