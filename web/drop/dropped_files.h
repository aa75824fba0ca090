#pragma once

#include <functional>
#include <map>
#include <set>

#include "leafcast/files/file.h"

namespace leafcast::web {

/// Files that are read only when they are needed, so that a whole game can be dropped.
class DroppedFiles final : public FileSource {
public:
    /// Fills the target, and returns whether it could. It may refuse().
    using Reader = std::function<bool(uint64_t offset, std::span<uint8_t> target)>;

    /// Adds a file, in place of any with that path.
    File add(const Path& path, uint64_t size, Reader reader);

    [[nodiscard]] std::vector<std::string> list(const Path& folder) const override;
    [[nodiscard]] std::optional<uint64_t> size(const Path& file) const override;
    [[nodiscard]] Result<Buffer> read(const Path& file, uint64_t offset,
                                      size_t count) const override;

private:
    struct Entry {
        uint64_t size = 0;
        Reader reader;
    };

    std::map<Path, Entry> files_;
    std::map<Path, std::set<std::string>> folders_;
};

}  // namespace leafcast::web
