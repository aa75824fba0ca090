#pragma once

#include <filesystem>
#include <memory>

#include "leafcast/base/bytes.h"

namespace leafcast {

/// A file that has been written in full but not yet put in its place, so that it can replace
/// another atomically. Where the file system allows, it has no name until then, or on Windows is
/// marked for deletion, so that even a process that is killed leaves no partial file.
class Draft {
public:
    /// Writes the draft, and makes any missing folders. If a file is at `target`, the draft takes
    /// its mode and owner.
    static tl::expected<Draft, std::error_code> write(const std::filesystem::path& target,
                                                      Bytes bytes);

    Draft(Draft&& other) noexcept;
    Draft& operator=(Draft&&) = delete;
    ~Draft();

    /// Gives the draft its name in one step, replacing whatever has it. A link is replaced, and not
    /// followed.
    std::error_code place();

private:
    struct State;
    explicit Draft(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// Writes straight to a pipe or a device, which must not be replaced as a file is.
std::error_code write_in_place(const std::filesystem::path& path, Bytes bytes);

}  // namespace leafcast
