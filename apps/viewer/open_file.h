#pragma once

#include "leafcast/audio/mixer.h"
#include "leafcast/open/open.h"
#include "leafcast/window/input.h"
#include "request/map_files.h"

namespace leafcast::viewer {

using window::Action;
using window::Desktop;

/// One file, open and running, and the maps that it leads to.
class OpenFile {
public:
    /// It refuse()s a file that cannot be used.
    OpenFile(const Path& input, const cli::Request& request);

    /// Takes over the place, the view and a model's dress from the same file as it was before.
    void resume(const OpenFile& earlier);
    /// It is silent until then. With no device for sound, it gains a warning.
    void start_sound();

    /// An error is that of an exit which leads nowhere.
    Result<void> update(const window::Wishes& wishes, float seconds);
    /// In the working folder, by the first map's name.
    [[nodiscard]] OutputPath save_file() const { return {"", first_path_.stem() += ".save"}; }
    Result<void> save() { return cli::write_save(*campaign_, save_file()); }
    Result<void> load() { return cli::load_save(*campaign_, save_file().whole()); }
    bool go_back() { return campaign_->go_back(); }
    /// Whether any of those has brought another level since the last call. All below is then that
    /// one's.
    bool take_up_level();
    void toggle_flying();
    void restart();
    void toggle_frozen_pvs();

    [[nodiscard]] bool is_map() const { return !model_; }
    [[nodiscard]] World& world() const { return campaign_->level().world(); }
    [[nodiscard]] Play& play() const { return campaign_->session().play(); }
    [[nodiscard]] Camera camera() const;
    /// Of a model or sprite by itself.
    [[nodiscard]] const std::optional<ModelNames>& model() const { return model_; }
    /// As options of `render`.
    [[nodiscard]] std::string camera_options() const;

    Path path;
    Warnings warnings;
    std::vector<Entity> entities;

    std::optional<Inspector> inspector;

private:
    void land();

    Path first_path_;
    cli::MapFiles maps_;
    std::optional<RunningCampaign> campaign_;
    const RunningLevel* shown_ = nullptr;
    Camera start_;
    std::optional<ModelNames> model_;

    std::unique_ptr<Mixer> mixer_;
    float orbit_ = 0;  ///< how far ahead the point is that the view turns round
};

}  // namespace leafcast::viewer
