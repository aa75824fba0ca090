#pragma once

#include <optional>
#include <string>
#include <vector>

#include "leafcast/system/disk/disk.h"

namespace leafcast {

/// Where bytes come from: the disk, or a host engine's own file system.
class FileSource {
public:
    virtual ~FileSource() = default;

    /// The user's home folder, which is never taken for a game's; empty if there is none.
    [[nodiscard]] virtual Path home() const { return {}; }
    /// Where Steam may be installed. Its games are searched for files that an input's folders lack.
    [[nodiscard]] virtual std::vector<Path> steam() const { return {}; }
    /// When a file was last written, in nanoseconds from any fixed moment; nothing if unknown.
    [[nodiscard]] virtual std::optional<int64_t> modified(const Path& /*file*/) const {
        return std::nullopt;
    }
    /// The names in a folder; none if the path is not a folder.
    [[nodiscard]] virtual std::vector<std::string> list(const Path& folder) const = 0;
    /// The path with its symbolic links resolved.
    [[nodiscard]] virtual Path real_path(const Path& path) const { return path; }
    /// A file's size in bytes; nothing for a folder, a device, or what is not there.
    [[nodiscard]] virtual std::optional<uint64_t> size(const Path& file) const = 0;
    /// The reason, for a message, why a name that list() gave has no size().
    [[nodiscard]] virtual std::string why_not_a_file(const Path& /*path*/) const {
        return "it is not a file";
    }
    /// Reads exactly `count` bytes, starting at `offset`.
    [[nodiscard]] virtual Result<Buffer> read(const Path& file, uint64_t offset,
                                              size_t count) const = 0;
};

/// The operating system's own files.
class DiskSource : public FileSource {
public:
    /// Makes a path absolute. GameFiles needs its input so, in order to see the folders above it.
    static Path full_path(const Path& path);

    [[nodiscard]] Path home() const override;
    [[nodiscard]] std::vector<Path> steam() const override;
    [[nodiscard]] std::optional<int64_t> modified(const Path& file) const override;

    [[nodiscard]] std::vector<std::string> list(const Path& folder) const override;
    [[nodiscard]] Path real_path(const Path& path) const override;
    [[nodiscard]] std::optional<uint64_t> size(const Path& file) const override;
    [[nodiscard]] std::string why_not_a_file(const Path& path) const override;
    [[nodiscard]] Result<Buffer> read(const Path& file, uint64_t offset,
                                      size_t count) const override;
};

}  // namespace leafcast
