#pragma once

#include <map>

#include "leafcast/cook/running_campaign.h"
#include "run_files.h"

namespace leafcast::cli {

/// The request without what applies to the first map alone, such as its camera.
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
    /// The file of a map that has been opened; for any other name, the first map's.
    [[nodiscard]] const Path& path_of(std::string_view map) const;

    Warnings warnings;  ///< of the map that was opened last

private:
    Result<RunningLevel> open(std::string_view map);

    Request request_;
    Path first_;
    std::map<std::string, Path, std::less<>> paths_;
};

/// It does not read through a RunFiles, which would keep a later save from replacing the file.
Result<void> load_save(RunningCampaign& campaign, const Path& file);
/// It refuses to replace a file that is not a save.
Result<void> write_save(RunningCampaign& campaign, const OutputPath& file);

}  // namespace leafcast::cli
