#include "map_files.h"

#include "leafcast/open/open.h"

namespace leafcast::cli {

Request for_later_maps(Request request) {
    OpenOptions& open = request.open;
    open.camera.eye = open.camera.angles = open.camera.pvs_at = std::nullopt;
    open.camera.time = open.camera.hour = std::nullopt;
    open.model = {};
    open.last_compile = nullptr;
    open.compile.on_draft = {};
    open.compile.progress = {};
    return request;
}

const Path& MapFiles::path_of(std::string_view map) const {
    const auto found = paths_.find(map);
    return found == paths_.end() ? first_ : found->second;
}

Result<RunningLevel> MapFiles::open(std::string_view map) {
    return attempt([&] {
        const RunFiles disk(request_);
        Warnings told_already;
        GameFiles round_first = disk.open(first_, told_already);
        const Path path = paths_.contains(map) ? path_of(map) : require(find_map(round_first, map));
        warnings.clear();
        GameFiles files = disk.open(path, warnings);
        RunningLevel level = require(open_level(files, request_.to_open(), warnings)).level;
        paths_.emplace(map, path);
        return level;
    });
}

Result<void> load_save(RunningCampaign& campaign, const Path& file) {
    const DiskSource disk;
    const std::optional<File> save = File::open(disk, file);
    const Result<void> outcome = attempt([&] {
        if (!save) refuse(Code::CannotRead, "there is no such file");
        require(campaign.load(require(save->read())));
    });
    return outcome.map_error([&](const Diagnostic& error) {
        return diagnose(error.code, "cannot load {}: {}", file.string(), error.message);
    });
}

Result<void> write_save(RunningCampaign& campaign, const OutputPath& file) {
    return attempt([&] {
        const Path path = file.whole();
        const TableTag magic = SaveHeader::kMagic;
        if (size_on_disk(path).value_or(0) > 0 &&
            !std::ranges::equal(read_from_disk(path, 0, sizeof(magic)).value_or(Buffer()),
                                magic.letters))
            refuse(Code::CannotWrite,
                   "cannot write {}: it is not a save, so it will not be replaced", path.string());
        require(Outputs().write(file, campaign.save()));
    });
}

}  // namespace leafcast::cli
