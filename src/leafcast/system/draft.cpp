#include "leafcast/system/draft.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>

namespace leafcast {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

std::error_code write_all(int file, Bytes bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(file, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return last_error();
        bytes = bytes.subspan(static_cast<size_t>(std::max<ssize_t>(count, 0)));
    }
    return {};
}

/// A draft with no name holds its file open, and a run may have thousands.
bool may_stay_open(int file) {
    constexpr rlim_t kForOtherUses = 256;
    rlimit most{};
    if (getrlimit(RLIMIT_NOFILE, &most) != 0) return false;
    if (static_cast<rlim_t>(file) + kForOtherUses < most.rlim_cur) return true;
    most.rlim_cur = most.rlim_max;
    return setrlimit(RLIMIT_NOFILE, &most) == 0 &&
           static_cast<rlim_t>(file) + kForOtherUses < most.rlim_cur;
}

}  // namespace

Draft::Draft(Draft&& other) noexcept
    : target_(std::move(other.target_)),
      name_(std::exchange(other.name_, {})),
      file_(std::exchange(other.file_, -1)) {}

Draft::~Draft() {
    if (file_ >= 0) close(file_);
    if (!name_.empty()) unlink(name_.c_str());
}

std::error_code Draft::open() {
#ifdef O_TMPFILE
    file_ = ::open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (file_ >= 0 && access("/proc/self/fd", F_OK) == 0 && may_stay_open(file_)) return {};
    if (file_ >= 0) close(file_);
#endif
    const fs::path name =
        target_.parent_path() / formatted(".leafcast-{:08x}.part", std::random_device()());
    file_ = ::open(name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    if (file_ < 0) return last_error();
    name_ = name;
    return {};
}

tl::expected<Draft, std::error_code> Draft::write(const fs::path& target, Bytes bytes) {
    Draft draft(target);
    std::error_code error;
    fs::create_directories(target.parent_path(), error);
    if (!error) error = draft.open();
    if (struct stat before{};
        !error && lstat(target.c_str(), &before) == 0 && S_ISREG(before.st_mode)) {
        // Only root may give a file away, and some file systems have no modes.
        std::ignore = fchown(draft.file_, before.st_uid, before.st_gid) == 0 ||
                      fchown(draft.file_, static_cast<uid_t>(-1), before.st_gid) == 0;
        std::ignore = fchmod(draft.file_, before.st_mode & 0777);
    }
    if (!error) error = write_all(draft.file_, bytes);
    if (!error && !draft.name_.empty() && close(std::exchange(draft.file_, -1)) != 0)
        error = last_error();
    if (error) return tl::make_unexpected(error);
    return draft;
}

std::error_code Draft::link_as(const fs::path& name) const {
    const std::string nameless = formatted("/proc/self/fd/{}", file_);
    return linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0
               ? std::error_code()
               : last_error();
}

std::error_code Draft::place() {
    if (name_.empty()) {
        if (const std::error_code error = link_as(target_); error != std::errc::file_exists)
            return error;
        // Only a file with a name can replace another. That name is always the same for one target,
        // so the next run sweeps up what a kill at this very moment leaves.
        const fs::path name = target_.parent_path() /
                              formatted(".leafcast-{:016x}.part", hash_value(target_.filename()));
        unlink(name.c_str());
        if (const std::error_code error = link_as(name)) return error;
        name_ = name;
    }
    std::error_code error;
    fs::rename(name_, target_, error);
    if (!error) name_.clear();
    return error;
}

std::error_code write_in_place(const fs::path& path, Bytes bytes) {
    const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (file < 0) return last_error();
    const std::error_code error = write_all(file, bytes);
    close(file);
    return error;
}

}  // namespace leafcast
