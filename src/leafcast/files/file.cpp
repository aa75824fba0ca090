#include "leafcast/files/file.h"

#include "leafcast/base/limits.h"

#include "leafcast/formats/identify.h"

namespace leafcast {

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
        return require(source_->read(container_, start_ + first, bytes));
    });
}

Result<Archive> File::read_archive(Warnings& warnings) const {
    return attempt([&] {
        const ArchiveHeader header =
            require(read_archive_header(require(read(0, kArchiveHeaderBytes)), size_));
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
    return part;
}

Diagnostic unusable(const File& file, const Diagnostic& cause) {
    return diagnose(Code::DamagedCompanion, "{} is not used: {}", file.path().string(),
                    cause.message);
}

}  // namespace leafcast
