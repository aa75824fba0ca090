#pragma once

#include "leafcast/cook/running_campaign.h"
#include "leafcast/explore/wishes.h"
#include "leafcast/formats/model_file.h"

namespace leafcast {

/// Somebody who walks or flies through a map and those that it leads to, or circles a model. The
/// viewer and the web player are shells round one.
class Explorer {
public:
    struct Start {
        RunningLevel level;
        std::string map;  ///< its name
        Camera camera;
        std::optional<ModelNames> model;  ///< of a model or sprite by itself
        bool walks = false;
        Warnings warnings{};
    };

    Explorer(Start start, RunningCampaign::Opener opener);

    /// Takes over the place, the view and a model's dress from the same level as it was before.
    void resume(const Explorer& earlier);

    /// Moves the player and the level on. Call campaign().follow() afterwards, once the voices that
    /// are heard have been taken.
    void advance(const Wishes& wishes, float seconds);
    /// Whether the campaign has come to another level since the last call.
    bool has_arrived();

    void toggle_flying();
    /// Stands on the floor below a point; or with none, flies there.
    void jump_to(vec3 point);
    void restart();
    void toggle_frozen_pvs();

    [[nodiscard]] RunningCampaign& campaign() const { return *campaign_; }
    [[nodiscard]] World& world() const { return campaign_->level().world(); }
    [[nodiscard]] Play& play() const { return campaign_->session().play(); }
    [[nodiscard]] Camera camera() const;
    [[nodiscard]] bool is_map() const { return !model_; }
    [[nodiscard]] const std::optional<ModelNames>& model() const { return model_; }

    Warnings warnings;  ///< while the player cannot walk, they include the reason

private:
    void land();

    std::unique_ptr<RunningCampaign> campaign_;
    const RunningLevel* shown_ = nullptr;
    Camera start_;
    std::optional<ModelNames> model_;
    float orbit_ = 0;  ///< how far ahead the point is that the view turns round
};

}  // namespace leafcast
