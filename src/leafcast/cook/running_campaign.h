#pragma once

#include <functional>

#include "leafcast/cook/running_level.h"
#include "leafcast/runtime/campaign.h"

namespace leafcast {

/// A Campaign with its levels and memory, for programs that have a heap.
class RunningCampaign final : private Campaign::Host {
public:
    /// Opens the level of a map, given the map's name.
    using Opener = std::function<Result<RunningLevel>(std::string_view map)>;

    /// `first` is the level of the map named `map`. Its present state becomes the first save.
    RunningCampaign(RunningLevel first, std::string_view map, Opener opener);
    RunningCampaign(const RunningCampaign&) = delete;
    RunningCampaign& operator=(const RunningCampaign&) = delete;

    /// The level that is being played. After a change of level, the one before stays valid until
    /// the next change, so destroy its renderers and mixers by then.
    [[nodiscard]] const RunningLevel& level() const { return *level_; }
    [[nodiscard]] Session& session() const { return campaign_.session(); }
    [[nodiscard]] std::string_view map() const { return campaign_.map(); }

    /// Takes any exit, or goes back to the last save, as Campaign::follow() does. If the next level
    /// cannot be opened, this returns the opener's error, and the present level goes on.
    Result<Campaign::Turn> follow();
    /// Saves this level and all that were left. That becomes the last save.
    [[nodiscard]] Buffer save();
    /// Goes on from a save that save() made, in that save's level. After an error, nothing has
    /// changed.
    [[nodiscard]] Result<void> load(Bytes save);
    /// Goes back to the last save, or to where the player came into the level.
    bool go_back() { return campaign_.go_back(); }

private:
    const Level* open(std::string_view map) override;
    Session& start() override;
    std::span<std::byte> room(Store store, size_t bytes) override;

    Opener opener_;
    std::unique_ptr<RunningLevel> last_, level_, next_;
    std::optional<Diagnostic> open_error_;
    std::array<std::vector<std::byte>, 2> stores_;
    Campaign campaign_;
};

}  // namespace leafcast
