// The desktop's two platforms for a game. These refuse(): call them in attempt().
#pragma once

#include "leafcast/export/output_file.h"
#include "leafcast/files/file.h"

#include "leafcast/cook/running_level.h"
#include "leafcast/game/platform.h"
#include "leafcast/render/renderer.h"
#include "leafcast/system/program.h"

namespace leafcast::desktop {

struct GameOptions {
    Path levels = beside_this_program("levels");
    std::optional<Backend> backend;
    RenderSettings picture{.width = 960, .height = 720};
    Path script;
    Path last_picture;
};

/// What both do alike.
class DesktopPlatform : public Platform {
public:
    explicit DesktopPlatform(GameOptions options) : options_(std::move(options)) {}
    virtual ~DesktopPlatform() = default;

    Session* load(std::string_view name) final;
    [[nodiscard]] float aspect() const final { return options_.picture.aspect(); }
    void log(std::string_view line) final;

protected:
    /// What it has of the last level must go.
    virtual void begin(const Level& level) = 0;
    /// For a picture of the size that it now has.
    void fit_detail() const;

    GameOptions options_;
    Outputs outputs_;

private:
    std::unique_ptr<RunningLevel> level_;
};

/// With the keyboard, any game pads, and sound.
std::unique_ptr<DesktopPlatform> open_window(GameOptions options);

/// With no window and no sound, 60 frames to the second, until the script ends.
std::unique_ptr<DesktopPlatform> open_script(GameOptions options);

}  // namespace leafcast::desktop
