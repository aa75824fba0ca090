#pragma once

#include "leafcast/audio/mixer.h"
#include "leafcast/open/open.h"
#include "leafcast/window/input.h"
#include "request/run_files.h"

namespace leafcast::viewer {

using window::Action;
using window::Desktop;

/// One file, open and running.
class OpenFile {
public:
    /// It refuse()s a file that cannot be used.
    OpenFile(const Path& input, const cli::Request& request);

    /// Takes over the place, the view and a model's dress from the same file as it was before.
    void resume(const OpenFile& earlier);
    /// It is silent until then. With no device for sound, it gains a warning.
    void start_sound();

    void update(const window::Wishes& wishes, float seconds);
    void toggle_flying();
    void restart();
    void toggle_frozen_pvs();

    [[nodiscard]] bool is_map() const { return !opened_.model; }
    [[nodiscard]] World& world() const { return opened_.level.world(); }
    [[nodiscard]] Play& play() const { return opened_.level.session().play(); }
    [[nodiscard]] Camera camera() const;
    /// Of a model or sprite by itself.
    [[nodiscard]] const std::optional<ModelNames>& model() const { return opened_.model; }
    /// As options of `render`.
    [[nodiscard]] std::string camera_options() const;

    const Path path;
    Warnings warnings;
    std::vector<Entity> entities;

    std::optional<Inspector> inspector;

private:
    void land();

    OpenedLevel opened_;

    std::unique_ptr<Mixer> mixer_;
    float orbit_ = 0;  ///< how far ahead the point is that the view turns round
};

}  // namespace leafcast::viewer
