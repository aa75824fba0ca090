#include "leafcast/files/file.h"

#include <mutex>

#include "leafcast/core/limits.h"
#include "leafcast/formats/identify.h"
#include "leafcast/formats/text_file.h"

namespace leafcast {

struct File::Zipped {
    Zipped(File zip, ArchiveEntry its_entry)
        : archive(std::move(zip)), entry(std::move(its_entry)) {}

    const Result<Buffer>& unpacked() {
        std::call_once(once, [&] {
            bytes = attempt([&] {
                const Buffer header = require(archive.read(entry.offset, kZipEntryHeaderBytes));
                const uint64_t extent = require(zip_entry_extent(header, entry));
                return require(read_zip_entry(require(archive.read(entry.offset, extent)), entry));
            });
        });
        return bytes;
    }

    File archive;
    ArchiveEntry entry;
    std::once_flag once;
    Result<Buffer> bytes;
};

std::optional<File> File::open(const FileSource& source, const Path& path) {
    const std::optional<uint64_t> size = source.size(path);
    if (!size) return std::nullopt;
    return File(source, path, *size);
}

Result<Buffer> File::read(uint64_t offset, uint64_t count) const {
    return attempt([&] {
        const uint64_t first = std::min(offset, size_);
        const uint64_t bytes = std::min(count, size_ - first);
        check_limit(bytes, limits::kFileBytes, "bytes");
        if (!zipped_) return require(source_->read(container_, start_ + first, bytes));
        const Result<Buffer>& whole = zipped_->unpacked();
        if (!whole) throw Diagnostic(whole.error());
        const Bytes part = Bytes(*whole).subspan(start_ + first, bytes);
        return Buffer(part.begin(), part.end());
    });
}

Result<std::string> File::read_text() const {
    return read(0, limits::kTextBytes + 1).and_then(leafcast::read_text);
}

bool File::is_older_than(const File& other) const {
    const std::optional<int64_t> ours = source_->modified(container_);
    const std::optional<int64_t> theirs = other.source_->modified(other.container_);
    return ours && theirs && *ours < *theirs;
}

Result<Archive> File::read_archive(Warnings& warnings) const {
    return attempt([&] {
        const Buffer start = require(read(0, kArchiveHeaderBytes));
        const ArchiveHeader header = require(
            identify(start) == FileKind::Zip
                ? read_zip_header(
                      require(read(size_ - std::min<uint64_t>(size_, kZipEndBytes), kZipEndBytes)),
                      size_)
                : read_archive_header(start, size_));
        const Buffer directory = require(read(header.directory_offset, header.directory_size));
        Archive archive = require(read_archive_directory(header, directory));
        // Half-Life's Dreamcast port goes by what a lump holds, and its tools write any type.
        for (ArchiveEntry& lump : archive.entries) {
            if (archive.format == ArchiveFormat::Wad3 && !archive.is_texture(lump) &&
                identify(require(entry(lump).read(0, kSignatureBytes))) == FileKind::Pvr) {
                lump.type = LumpType::HalfLifeTexture;
            }
        }
        if (!archive.lost.empty()) {
            warnings.push_back(diagnose(Code::DamagedCompanion,
                                        "entries that lie past the end of {} are not used: {}",
                                        path_.string(), some_of(archive.lost)));
        }
        return archive;
    });
}

File File::entry(const ArchiveEntry& entry) const {
    File part = *this;
    part.path_ += "/" + entry.name;
    part.start_ += entry.offset;
    part.size_ = entry.size;
    if (entry.packed_size > 0) {
        part.start_ = 0;
        part.zipped_ = std::make_shared<Zipped>(*this, entry);
    } else if (uint64_t{entry.offset} + entry.size > size_) {
        part.size_ = 0;  // a ZIP's entry with no packed bytes holds nothing, whatever it says
    }
    return part;
}

Diagnostic unusable(const File& file, const Diagnostic& cause) {
    return diagnose(Code::DamagedCompanion, "{} is not used: {}", file.path().string(),
                    cause.message);
}

}  // namespace leafcast
