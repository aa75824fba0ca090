#include "leafcast/export/output_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>

namespace leafcast {
namespace {

namespace fs = std::filesystem;

std::error_code write_in_place(const fs::path& path, Bytes bytes) {
    errno = 0;
    std::ofstream stream(path, std::ios::binary);
    stream.write(as_text(bytes).data(), std::ssize(bytes));
    stream.close();
    return stream ? std::error_code()
                  : std::error_code(errno != 0 ? errno : EIO, std::generic_category());
}

/// Where the file system can, the file has no name until it is whole, so that even a process that
/// is killed leaves no part of one.
std::error_code write_draft(const fs::path& draft, Bytes bytes) {
#ifdef O_TMPFILE
    if (const int file = open(draft.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
        file >= 0) {
        const std::string nameless = formatted("/proc/self/fd/{}", file);
        const bool written =
            !write_in_place(nameless, bytes) &&
            linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, draft.c_str(), AT_SYMLINK_FOLLOW) == 0;
        close(file);
        if (written) return {};
    }
#endif
    return write_in_place(draft, bytes);
}

std::error_code write_and_rename(const fs::path& target, Bytes bytes) {
    std::error_code error;
    fs::create_directories(target.parent_path(), error);
    if (error) return error;

    const fs::path draft =
        target.parent_path() / formatted(".leafcast-{:08x}.part", std::random_device()());
    error = write_draft(draft, bytes);
    if (!error) fs::rename(draft, target, error);
    if (std::error_code ignored; error) fs::remove(draft, ignored);
    return error;
}

Result<void> outcome_of(const fs::path& path, std::error_code error) {
    if (!error) return {};
    return tl::make_unexpected(
        diagnose(Code::CannotWrite, "cannot write {}: {}", path.string(), error.message()));
}

}  // namespace

Result<void> write_file(const fs::path& path, Bytes bytes) {
    // A pipe or a device cannot be replaced, and must not be.
    if (std::error_code ignored; fs::is_other(path, ignored))
        return outcome_of(path, write_in_place(path, bytes));
    std::error_code error;
    fs::path target = fs::absolute(path, error);
    if (!error) target = fs::weakly_canonical(target, error);
    return outcome_of(path, error ? error : write_and_rename(target, bytes));
}

Result<void> replace_file(const fs::path& path, Bytes bytes) {
    std::error_code error;
    const fs::path target = fs::absolute(path, error);
    return outcome_of(path, error ? error : write_and_rename(target, bytes));
}

}  // namespace leafcast
