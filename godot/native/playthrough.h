#pragma once

#include "leafcast/cook/running_campaign.h"
#include "stage.h"

namespace leafcast::godot {

/// A campaign, with the nodes of the map that it is on.
class Playthrough {
public:
    /// `start_time` is as the command's `--time`. `enter` is called with the first level before its
    /// first save.
    Playthrough(const Variant& map, const Variant& host, float start_time,
                const std::function<void(const MapScene&, Session&)>& enter);
    ~Playthrough();
    Playthrough(const Playthrough&) = delete;
    Playthrough& operator=(const Playthrough&) = delete;

    [[nodiscard]] RunningCampaign& campaign() { return *campaign_; }
    [[nodiscard]] Session& session() const { return campaign_->session(); }
    /// The node that the user named, which is the map or holds it.
    [[nodiscard]] Variant wrapper() const { return wrapper_.get(); }
    [[nodiscard]] const MapScene& map() const { return *map_; }
    /// False once the map has been freed, or built again.
    [[nodiscard]] bool is_whole() const {
        return witness_.is_there() && !witness_.get().ask("is_queued_for_deletion");
    }

    void show(Stage::Screen screen);
    /// Call after the campaign has changed level or loaded a save. Nodes of `kept` that are inside
    /// the old map move to the new one. Returns whether the map has changed.
    bool follow_jump(std::span<const Variant> kept);

private:
    void take(const Variant& wrapper);
    Result<RunningLevel> open(std::string_view name);
    void drop_next();

    Weak host_, wrapper_, witness_, next_;
    std::optional<MapScene> map_;
    std::optional<RunningCampaign> campaign_;
    const Session* shown_ = nullptr;
    std::optional<Stage> stage_;
    bool is_second_ = false;  ///< another host has the map's nodes
};

}  // namespace leafcast::godot
