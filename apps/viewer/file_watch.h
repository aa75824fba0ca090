#pragma once

#include "leafcast/files/file_source.h"

namespace leafcast::viewer {

/// Notices when a file has changed, and has then been left alone long enough to be whole.
class FileWatch {
public:
    /// Changes count from now on. For a file in a PAK, it watches the PAK.
    explicit FileWatch(const Path& file) : file_(file) {
        while (type_behind(file_).value_or(FileType::Absent) == FileType::Absent &&
               file_.has_relative_path())
            file_ = file_.parent_path();
        taken_ = seen_ = stamp();
    }

    /// True once for each change. `seconds` have passed since the last call.
    bool has_changed(float seconds) {
        constexpr float kLooksApart = 0.1F;
        if ((waited_ += seconds) < kLooksApart) return false;
        waited_ = 0;
        const Stamp before = std::exchange(seen_, stamp());
        // A compiler may delete the file, and write it anew minutes later.
        return seen_ == before && seen_ != Stamp() && std::exchange(taken_, seen_) != seen_;
    }

private:
    using Stamp = std::pair<int64_t, uint64_t>;

    [[nodiscard]] Stamp stamp() const {
        const std::optional<int64_t> time = time_written(file_);
        const OrError<uint64_t> size = size_on_disk(file_);
        return time && size ? Stamp(*time, *size) : Stamp();
    }

    Path file_;
    Stamp taken_, seen_;
    float waited_ = 0;
};

}  // namespace leafcast::viewer
