#pragma once

#include "cli/shot.h"
#include "input.h"
#include "leafcast/audio/mixer.h"

namespace leafcast::viewer {

/// One file, open and running.
class OpenFile {
public:
    /// It refuse()s a file that cannot be used.
    OpenFile(const Path& input, const cli::Request& request);

    /// Takes over the place, the view and a model's dress from the same file as it was before.
    void resume(const OpenFile& earlier);
    /// It is silent until then. With no device for sound, it gains a warning.
    void start_sound();

    void update(const Wishes& wishes, float seconds);
    void toggle_flying();
    void restart();
    void toggle_frozen_pvs();

    [[nodiscard]] bool is_map() const { return !model; }
    [[nodiscard]] World& world() const { return shot_.level.world(); }
    [[nodiscard]] Play& play() const { return *play_; }
    [[nodiscard]] Camera camera() const;
    /// As options of `render`.
    [[nodiscard]] std::string camera_options() const;

    const Path path;
    Warnings warnings;
    std::vector<Entity> entities;     ///< none in a level that came cooked
    std::optional<ModelNames> model;  ///< of a model or sprite by itself
    std::optional<Inspector> inspector;

private:
    OpenFile(const Path& input, const cli::Request& request, std::optional<Scene> scene);
    void land();

    cli::Shot shot_;
    RunningPlay play_;
    std::unique_ptr<Mixer> mixer_;
    float orbit_ = 0;  ///< how far ahead the point is that the view turns round
};

}  // namespace leafcast::viewer
