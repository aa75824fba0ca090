#pragma once

#include "leafcast/export/output_file.h"
#include "leafcast/files/game_files.h"
#include "request.h"

namespace leafcast::cli {

/// The disk, for one run of a command: all that is read through it is safe from all that is
/// written.
class RunFiles final : public DiskSource {
public:
    /// `inputs` counts those that folders stand for.
    explicit RunFiles(const Request& request, size_t inputs = 1);

    /// Round one input, with the request's folders and WADs.
    GameFiles open(const Path& input, Warnings& warnings) const;

    [[nodiscard]] Result<Buffer> read(const Path& file, uint64_t offset,
                                      size_t count) const override;

    [[nodiscard]] Outputs& outputs() const { return outputs_; }
    /// Why not, if it is a file that the command line names to be read.
    [[nodiscard]] std::optional<std::string> fault_of(const OutputPath& output) const;
    /// Of the outputs that have waited for the last input. Returns the run's exit status.
    int finish(int status);

private:
    const Request& request_;
    mutable Outputs outputs_;
    std::shared_ptr<FileIndex> index_ = std::make_shared<FileIndex>(*this);
};

}  // namespace leafcast::cli
