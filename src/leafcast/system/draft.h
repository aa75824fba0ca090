#pragma once

#include <filesystem>

#include "leafcast/base/bytes.h"

namespace leafcast {

/// A whole file on the disk that does not yet have its name. Where the file system can, it has none
/// at all, so that even a process that is killed leaves no part of one.
class Draft {
public:
    /// Missing folders are made. It takes the mode and the owner of a file that is at `target`.
    static tl::expected<Draft, std::error_code> write(const std::filesystem::path& target,
                                                      Bytes bytes);

    Draft(Draft&& other) noexcept;
    Draft& operator=(Draft&&) = delete;
    ~Draft();

    /// In one step, in place of whatever has the name. A link is replaced, and not followed.
    std::error_code place();

private:
    explicit Draft(std::filesystem::path target) : target_(std::move(target)) {}
    std::error_code open();
    [[nodiscard]] std::error_code link_as(const std::filesystem::path& name) const;

    std::filesystem::path target_;
    std::filesystem::path name_;  ///< empty while it has none
    int file_ = -1;
};

/// For a pipe or a device, which cannot be replaced and must not be.
std::error_code write_in_place(const std::filesystem::path& path, Bytes bytes);

}  // namespace leafcast
