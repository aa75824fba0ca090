#pragma once

#include "leafcast/export/output_file.h"
#include "leafcast/files/game_files.h"
#include "request.h"

namespace leafcast::cli {

/// The disk, for one run of a command. No file that is read through it can be replaced by one of
/// its outputs().
class RunFiles final : public DiskSource {
public:
    /// `inputs` is their number, counting those found in folders. With several, existing files are
    /// replaced only by finish().
    explicit RunFiles(const Request& request, size_t inputs = 1);

    /// The game files round one input, with the request's folders and WADs.
    GameFiles open(const Path& input, Warnings& warnings) const;

    [[nodiscard]] Result<Buffer> read(const Path& file, uint64_t offset,
                                      size_t count) const override;

    [[nodiscard]] Outputs& outputs() const { return outputs_; }
    /// The message for an output that is also a file which the command line names to be read.
    [[nodiscard]] std::optional<std::string> fault_of(const OutputPath& output) const;
    /// Puts in place the outputs that have waited for the last input. Returns `status`, or
    /// kUnusableInput if any of them fails.
    int finish(int status);

private:
    const Request& request_;
    mutable Outputs outputs_;
    std::shared_ptr<FileIndex> index_ = std::make_shared<FileIndex>(*this);
};

/// Writes a file unless it holds those bytes already. So what has not changed keeps its time, and
/// need not be uploaded again. It may refuse().
/// Returns whether it wrote.
bool write_if_changed(Outputs& outputs, const OutputPath& path, Bytes bytes);

}  // namespace leafcast::cli
