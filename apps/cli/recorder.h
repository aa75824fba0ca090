#pragma once

#include "leafcast/audio/mixer.h"
#include "leafcast/cook/running_campaign.h"
#include "leafcast/export/video.h"
#include "request/request.h"

namespace leafcast::cli {

/// Makes what `play -o` names: a picture of the last frame, or a video of them all. It may
/// refuse().
class Recorder {
public:
    /// The request and the campaign must outlive it.
    Recorder(const Request& request, const RunningCampaign& campaign);

    [[nodiscard]] static bool makes_video(const Path& output);

    /// Call it after each step, before the campaign follows it.
    void record_step();
    /// Call it when the campaign has come to another level.
    void leave_level();
    Buffer finish() &&;

private:
    const Image& draw();

    const Request& request_;
    const RunningCampaign& campaign_;
    std::optional<VideoWriter> video_;
    std::unique_ptr<Renderer> renderer_;
    std::unique_ptr<Mixer> mixer_;
    uint32_t steps_ = 0;
};

}  // namespace leafcast::cli
