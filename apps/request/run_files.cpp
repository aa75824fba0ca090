#include "run_files.h"

#include "terminal/terminal.h"

namespace leafcast::cli {

RunFiles::RunFiles(const Request& request, size_t inputs)
    : request_(request),
      outputs_(inputs > 1 ? Outputs::Replacing::AtTheEnd : Outputs::Replacing::AtOnce) {
    for (const std::vector<Path>* named :
         {&request.inputs, &request.wads, &request.cook.more_levels, &request.stock}) {
        for (const Path& file : *named) {
            if (size(file)) outputs_.protect(file);
        }
    }
    outputs_.protect(request.cook.player);
    outputs_.protect(request.cook.ip_bin);
}

GameFiles RunFiles::open(const Path& input, Warnings& warnings) const {
    std::vector<Path> games;
    std::ranges::transform(request_.games, std::back_inserter(games), full_path);
    GameFiles files(index_, full_path(input), games, warnings, request_.engine);
    for (const Path& wad : request_.wads) files.prefer_wad(wad);
    return files;
}

Result<Buffer> RunFiles::read(const Path& file, uint64_t offset, size_t count) const {
    outputs_.protect(file);
    return DiskSource::read(file, offset, count);
}

std::optional<std::string> RunFiles::fault_of(const OutputPath& output) const {
    if (!outputs_.is_protected(output.whole())) return std::nullopt;
    return formatted("{} is an input, and will not be replaced", output.whole().string());
}

int RunFiles::finish(int status) {
    for (const Diagnostic& error : outputs_.finish()) {
        report("leafcast", "error", error);
        status = kUnusableInput;
    }
    return status;
}

bool write_if_changed(Outputs& outputs, const OutputPath& path, Bytes bytes) {
    if (type_at(path.whole()) != FileType::Absent &&
        std::ranges::equal(require(Outputs::earlier(path)), bytes))
        return false;
    require(outputs.write(path, bytes));
    return true;
}

}  // namespace leafcast::cli
