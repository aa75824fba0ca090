#pragma once

#include <memory>

#include "leafcast/files/file_source.h"
#include "leafcast/formats/archive.h"

namespace leafcast {

/// A file, or an entry of an archive, that has been found but not yet read. Its FileSource must
/// outlive it.
class File {
public:
    /// Returns nothing if there is no regular file at `path`.
    static std::optional<File> open(const FileSource& source, const Path& path);

    /// Its path as spelt on disk. An entry's is its archive's path followed by its own name.
    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] uint64_t size() const { return size_; }

    [[nodiscard]] Result<Buffer> read() const { return read(0, size_); }
    /// Fewer bytes come back if the file ends first.
    [[nodiscard]] Result<Buffer> read(uint64_t offset, uint64_t count) const;

    /// Reads it as text, by the rules of the free function read_text().
    [[nodiscard]] Result<std::string> read_text() const;

    /// Whether both have a known age, and this was written first. An entry is as old as its
    /// archive.
    [[nodiscard]] bool is_older_than(const File& other) const;
    [[nodiscard]] bool is_in_an_archive() const { return path_ != container_; }

    /// Reads the directory of a WAD, PAK or ZIP.
    [[nodiscard]] Result<Archive> read_archive(Warnings& warnings) const;
    /// The file for an entry that read_archive() listed.
    [[nodiscard]] File entry(const ArchiveEntry& entry) const;

private:
    struct Zipped;

    File(const FileSource& source, const Path& path, uint64_t size)
        : source_(&source), container_(path), path_(path), size_(size) {}

    const FileSource* source_;
    Path container_;
    Path path_;
    uint64_t start_ = 0;
    uint64_t size_;
    /// The entry of a ZIP that this is, or is a part of. Copies share it, so it is unpacked once.
    std::shared_ptr<Zipped> zipped_;
};

/// The warning for a file that a level could have used, had it not been damaged.
Diagnostic unusable(const File& file, const Diagnostic& cause);

}  // namespace leafcast
