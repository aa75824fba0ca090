#pragma once

#include <set>

#include "leafcast/files/file_source.h"
#include "variant.h"

namespace leafcast::godot {

/// Returns a path as Godot spells it. A Path takes `res:` for a folder's name, and so loses the
/// slashes after it.
std::string spelling_of(const Path& path);

/// Godot's files: those of the project, of an exported game's pack, and of the disk.
class EngineFiles final : public FileSource {
public:
    /// Makes a path absolute. A relative one starts at `res://`.
    [[nodiscard]] Path full_path(const std::string& path) const;

    [[nodiscard]] std::optional<int64_t> modified(const Path& file) const override;
    [[nodiscard]] std::vector<std::string> list(const Path& folder) const override;
    [[nodiscard]] std::optional<uint64_t> size(const Path& file) const override;
    [[nodiscard]] Result<Buffer> read(const Path& file, uint64_t offset,
                                      size_t count) const override;

    /// The folders that have been listed.
    [[nodiscard]] const std::set<std::string>& listed() const { return listed_; }

private:
    /// Before Godot 4.4, only a script can call FileAccess's static methods.
    Variant script_ = load("runtime/files.gd");
    mutable std::set<std::string> listed_;
};

}  // namespace leafcast::godot
