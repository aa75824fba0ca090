#pragma once

#include <map>

#include "leafcast/cook/running_campaign.h"
#include "run_files.h"

namespace leafcast::cli {

/// Opens the maps that one input's exits lead to, with the request's look. It must outlive its
/// opener().
class MapFiles {
public:
    MapFiles(Request request, const Path& first)
        : request_(std::move(request)),
          first_(first),
          paths_{{lower_case(first.stem().string()), first}} {
        // These were about the first.
        request_.open.camera.eye = request_.open.camera.angles = request_.open.camera.pvs_at =
            std::nullopt;
        request_.open.camera.time = request_.open.camera.hour = std::nullopt;
        request_.open.model = {};
        request_.open.last_compile = nullptr;
        request_.open.compile.on_draft = {};
        request_.open.compile.progress = {};
    }

    [[nodiscard]] RunningCampaign::Opener opener() {
        return [this](std::string_view map) { return open(map); };
    }
    /// Of one that has been opened; or else the first's.
    [[nodiscard]] const Path& path_of(std::string_view map) const;

    Warnings warnings;  ///< of the last that was opened

private:
    Result<RunningLevel> open(std::string_view map);

    Request request_;
    Path first_;
    std::map<std::string, Path, std::less<>> paths_;
};

/// Through no RunFiles, since a later save may replace it.
Result<void> load_save(RunningCampaign& campaign, const Path& file);
/// It replaces only a save.
Result<void> write_save(RunningCampaign& campaign, const OutputPath& file);

}  // namespace leafcast::cli
