#include "leafcast/system/disk/disk.h"

#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <fstream>

namespace leafcast {
namespace {

namespace fs = std::filesystem;

template <class Call>
auto or_error(Call call) -> OrError<std::invoke_result_t<Call, std::error_code&>> {
    std::error_code error;
    auto value = call(error);
    if (error) return tl::make_unexpected(error);
    return value;
}

FileType type_of(fs::file_status status) {
    return !fs::exists(status)           ? FileType::Absent
           : fs::is_regular_file(status) ? FileType::Regular
           : fs::is_directory(status)    ? FileType::Folder
           : fs::is_symlink(status)      ? FileType::Link
                                         : FileType::Stream;
}

}  // namespace

OrError<FileType> type_behind(const Path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::status_known(status)) return tl::make_unexpected(error);
    return type_of(status);
}

FileType type_at(const Path& path) {
    std::error_code ignored;
    return type_of(fs::symlink_status(path, ignored));
}

bool is_read_only(const Path& file) {
    std::error_code ignored;
    return (fs::status(file, ignored).permissions() & fs::perms::owner_write) == fs::perms::none;
}

OrError<Path> absolute_path(const Path& path) {
    return or_error([&](std::error_code& error) { return fs::absolute(path, error); });
}

OrError<Path> resolved_path(const Path& path) {
    return or_error([&](std::error_code& error) { return fs::weakly_canonical(path, error); });
}

OrError<Path> link_target(const Path& link) {
    return or_error(
        [&](std::error_code& error) { return link.parent_path() / fs::read_symlink(link, error); });
}

bool are_one_file(const Path& a, const Path& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored);
}

Path home_folder() {
    const char* folder = std::getenv("HOME");
    return folder ? resolved_path(folder).value_or(folder) : Path();
}

Path cache_folder() {
    const char* stated = std::getenv("XDG_CACHE_HOME");
    if (stated && Path(stated).is_absolute()) return Path(stated) / "leafcast";
    const Path home = home_folder();
    return home.empty() ? home : home / ".cache/leafcast";
}

std::vector<std::string> names_in_folder(const Path& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator at(folder, error); at != fs::directory_iterator();
         at.increment(error)) {
        names.push_back(at->path().filename().string());
    }
    return names;
}

OrError<uint64_t> size_on_disk(const Path& file) {
    return or_error([&](std::error_code& error) { return uint64_t{fs::file_size(file, error)}; });
}

std::optional<int64_t> time_written(const Path& file) {
    std::error_code error;
    const std::chrono::nanoseconds time = fs::last_write_time(file, error).time_since_epoch();
    return error ? std::nullopt : std::optional(time.count());
}

void copy_time_written(const Path& from, const Path& to) {
    std::error_code error;
    const fs::file_time_type time = fs::last_write_time(from, error);
    if (!error) fs::last_write_time(to, time, error);
}

Result<Buffer> read_from_disk(const Path& file, uint64_t offset, size_t count) {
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

std::error_code remove_from_disk(const Path& file) {
    std::error_code error;
    fs::remove(file, error);
    return error;
}

}  // namespace leafcast
