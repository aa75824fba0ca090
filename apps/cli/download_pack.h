#pragma once

#include "leafcast/check/resource_list.h"
#include "request/run_files.h"

namespace leafcast::cli {

/// Maps with all that a client needs for them, laid out as in a game's folder. It may refuse().
class DownloadPack {
public:
    /// For a `.zip`, or else a folder.
    explicit DownloadPack(Path output) : output_(std::move(output)) {}

    /// The map that is the input of `files`, its `.res`, and all that this lists. Returns whether
    /// all of that was there. Any thread may call it.
    bool add(const Report& report, GameFiles& files, const ResourceOptions& options,
             Warnings& warnings);

    /// Returns how many files it holds.
    size_t write(Outputs& outputs) const;

private:
    struct Entry {
        std::string name;
        std::optional<File> file;
        std::string text{};  ///< in place of a file

        /// For a side file, its map's normal name. It is not used if it is older than that.
        std::string map{};

        [[nodiscard]] Buffer read() const;
    };

    [[nodiscard]] bool is_zip() const;
    std::string list_for(const Report& report, GameFiles& files, ResourceOptions options,
                         Warnings& warnings) const;

    Path output_;
    std::mutex mutex_;
    std::map<std::string, Entry> entries_;  ///< by normal_name()
};

}  // namespace leafcast::cli
