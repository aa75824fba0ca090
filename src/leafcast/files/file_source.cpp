#include "leafcast/files/file_source.h"

#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <fstream>

namespace leafcast {

namespace fs = std::filesystem;

// A link to a map keeps its place, but ".." after a link must go where the system would take it.
Path DiskSource::full_path(const Path& path) {
    std::error_code ignored;
    const Path full = fs::absolute(path, ignored);
    Path normal = full.lexically_normal();
    if (!fs::exists(full, ignored) || fs::equivalent(full, normal, ignored)) return normal;
    return fs::weakly_canonical(full.parent_path(), ignored) / full.filename();
}

Path DiskSource::home() const {
    const char* folder = std::getenv("HOME");
    return folder ? real_path(folder) : Path();
}

std::optional<int64_t> DiskSource::modified(const Path& file) const {
    std::error_code error;
    const std::chrono::nanoseconds time = fs::last_write_time(file, error).time_since_epoch();
    return error ? std::nullopt : std::optional(time.count());
}

std::vector<std::string> DiskSource::list(const Path& folder) const {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator at(folder, error); at != fs::directory_iterator();
         at.increment(error)) {
        names.push_back(at->path().filename().string());
    }
    return names;
}

Path DiskSource::real_path(const Path& path) const {
    std::error_code error;
    Path real = fs::weakly_canonical(path, error);
    return error ? path : real;
}

std::optional<uint64_t> DiskSource::size(const Path& file) const {
    std::error_code error;
    const uint64_t bytes = fs::file_size(file, error);
    return error ? std::nullopt : std::optional(bytes);
}

std::string DiskSource::why_not_a_file(const Path& path) const {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) return "it is a link that leads nowhere";
    if (error) return error.message();
    return fs::is_directory(status) ? "it is a folder, not a file"
                                    : "it is a pipe or a device, not a file";
}

Result<Buffer> DiskSource::read(const Path& file, uint64_t offset, size_t count) const {
    return attempt([&] {
        std::ifstream stream(file, std::ios::binary);
        if (!stream) refuse(Code::CannotRead, "{}", std::generic_category().message(errno));
        Buffer bytes(count);
        stream.seekg(static_cast<std::streamoff>(offset));
        stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(count));
        if (!stream) refuse(Code::CannotRead, "reading stopped after {} bytes", stream.gcount());
        return bytes;
    });
}

}  // namespace leafcast
