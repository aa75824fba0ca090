// A cache of the listings of folders and archives, so that a run over many inputs reads each one
// once. Any thread may use it. It does not notice later changes on the disk.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <unordered_map>

#include "leafcast/files/file.h"

namespace leafcast {

/// Several archives as one table of names, in which the first to have a name wins. None is opened
/// until a search reaches it.
class ArchiveSet {
public:
    struct Entry {
        File file;
        ArchiveFormat format;
        Path archive{};
    };

    /// Longer than a lump's name can be, so no texture has it.
    static constexpr const char* kPaletteName = "the palette of a wad2";

    explicit ArchiveSet(std::vector<File> archives) : archives_(std::move(archives)) {}

    /// Finds an entry. In a pack, `name` is as normal_name() gives it. A WAD offers only its
    /// textures, in lower case, and kPaletteName. `faults_told` is the caller's count of the
    /// warnings about damaged archives that it has had, so that none is repeated.
    std::optional<Entry> find(const std::string& name, size_t& faults_told, Warnings& warnings);
    /// The files at the top of the packs that have an extension, sorted by name. Give the extension
    /// in lower case.
    std::vector<File> find_all(std::string_view extension, size_t& faults_told, Warnings& warnings);

    /// Opens all the archives, and returns the error of the first that could not be opened, if any.
    Result<void> first_error();

private:
    struct Place {
        size_t archive;
        ArchiveFormat format;
        ArchiveEntry entry;
    };

    void open_next();
    void tell(size_t opened, size_t& faults_told, Warnings& warnings) const;

    std::mutex mutex_;
    std::vector<File> archives_;
    size_t opened_ = 0;
    std::unordered_map<std::string, Place> places_;
    std::map<std::string, std::map<std::string, File>, std::less<>> top_files_;  ///< by extension
    Result<void> first_error_;
    std::vector<std::pair<size_t, Diagnostic>> faults_;  ///< each with its archive
};

/// Lists the folders of a FileSource, and finds names in them in any letter case.
class FileIndex {
public:
    struct Folder {
        /// From a name in lower case to its spellings on disk, in sorted order.
        std::multimap<std::string, std::string, std::less<>> names;
        std::map<std::string, std::vector<std::string>, std::less<>> by_extension;

        [[nodiscard]] std::span<const std::string> with_extension(std::string_view extension) const;
    };

    /// The source must outlive it.
    explicit FileIndex(const FileSource& source) : source_(source) {}

    [[nodiscard]] const FileSource& source() const { return source_; }

    /// A folder's listing; empty if the path is not a folder.
    const Folder& folder(const Path& path);
    /// Every path below `top` that matches `name` in any letter case. Each step is taken from a
    /// folder's listing, so `..` and drive letters lead nowhere.
    std::vector<Path> spellings(const Path& top, std::string_view name);

    /// The set that is cached under `key`. The first time, `list` is called for its archives.
    ArchiveSet& archives(const std::string& key, const std::function<std::vector<File>()>& list);
    /// Steam's library folders. The first time, `find` is called for them.
    const std::vector<Path>& steam_libraries(const std::function<std::vector<Path>()>& find);
    /// Returns true only the first time, so that a run says only once that it uses Steam's files.
    bool is_first_use_of_steam() { return !has_used_steam_.exchange(true); }

private:
    const FileSource& source_;
    std::recursive_mutex mutex_;
    std::unordered_map<Path::string_type, Folder> folders_;
    std::unordered_map<std::string, ArchiveSet> archives_;
    std::optional<std::vector<Path>> steam_libraries_;
    std::atomic<bool> has_used_steam_ = false;
};

}  // namespace leafcast
