// A server's `.res` file: all that a client must download for a map.
#pragma once

#include "leafcast/check/report.h"

namespace leafcast {

/// The settings of resource_list().
struct ResourceOptions {
    /// The text of the existing `.res` file, if any. The lines that people wrote in it are kept,
    /// though any that names a file which a server must not send becomes a comment.
    std::string_view earlier{};
    /// Says whether every client has a file already, given its normal_name(). Such files are not
    /// listed, and nor are those of the base game.
    std::function<bool(const std::string&)> is_stock{};
};

/// Returns the text of the `.res` file for the map that `report` describes. Names are spelt as they
/// are on disk, and only the kinds of file that clients download are listed.
std::string resource_list(const Report& report, GameFiles& files, Warnings& warnings,
                          const ResourceOptions& options = {});

/// The part of a `.res` file that people wrote: all that follows leafcast's own lines, or the whole
/// text if it has none of those.
std::string_view added_to(std::string_view list);

}  // namespace leafcast
