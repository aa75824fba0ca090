// What leafcast asks of the disk. It needs no library, so every host can link it. On every system,
// a Path's narrow text is UTF-8.
#pragma once

#include <filesystem>
#include <optional>

#include "leafcast/base/bytes.h"

namespace leafcast {

using Path = std::filesystem::path;

/// A value, or the operating system's error.
template <class T>
using OrError = tl::expected<T, std::error_code>;

enum class FileType { Absent, Regular, Folder, Link, Stream };

/// The type of what a path leads to, with links followed. A Stream is a pipe or a device.
OrError<FileType> type_behind(const Path& path);
/// The type of the path itself, which may be a Link. It is Absent, too, if the system will not say.
FileType type_at(const Path& path);
inline bool is_folder(const Path& path) {
    return type_behind(path) == FileType::Folder;
}
bool is_read_only(const Path& file);

/// Makes a path absolute, without following links.
OrError<Path> absolute_path(const Path& path);
/// Makes a path absolute, and follows the links in as much of it as exists.
OrError<Path> resolved_path(const Path& path);
/// Where a symbolic link points. A relative target is joined to the link's own folder.
OrError<Path> link_target(const Path& link);
bool are_one_file(const Path& a, const Path& b);
/// The user's home folder; empty if there is none.
Path home_folder();

/// leafcast's folder among the user's caches, which need not exist yet; empty if there is none.
Path cache_folder();

/// Where Steam may be installed. The variable `LEAFCAST_STEAM` names another place, or if it is
/// empty, none.
std::vector<Path> steam_folders();

/// The names in a folder, in no set order; none if the path is not a folder.
std::vector<std::string> names_in_folder(const Path& folder);
OrError<uint64_t> size_on_disk(const Path& file);
/// When a file was last written, in nanoseconds from a fixed moment.
std::optional<int64_t> time_written(const Path& file);
void copy_time_written(const Path& from, const Path& to);

/// Reads exactly `count` bytes. It does not hinder another program that has the file open, or that
/// is about to replace it.
Result<Buffer> read_from_disk(const Path& file, uint64_t offset, size_t count);
std::error_code remove_from_disk(const Path& file);

}  // namespace leafcast
