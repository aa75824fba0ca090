#pragma once

#include <map>

#include "leafcast/cook/running_campaign.h"
#include "run_files.h"

namespace leafcast::cli {

/// Less what was about the first map alone, such as its camera.
Request for_later_maps(Request request);

/// Opens the maps that one input's exits lead to, with the request's look. It must outlive its
/// opener().
class MapFiles {
public:
    MapFiles(Request request, const Path& first)
        : request_(for_later_maps(std::move(request))),
          first_(first),
          paths_{{lower_case(first.stem().string()), first}} {}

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
