#pragma once

#include "leafcast/audio/mixer.h"
#include "leafcast/explore/explorer.h"
#include "leafcast/open/open.h"
#include "leafcast/window/input.h"
#include "request/map_files.h"

namespace leafcast::viewer {

using window::Action;
using window::Desktop;

/// One file, open and running, and the maps that it leads to.
class OpenFile : public Explorer {
public:
    /// It refuse()s a file that cannot be used.
    OpenFile(const Path& input, const cli::Request& request);

    /// The file is silent until this is called. With no sound device, it adds a warning.
    void start_sound();

    /// Runs the level on, and follows any exit. It fails if the next map cannot be opened.
    Result<void> update(const Wishes& wishes, float seconds);
    /// The save is in the working folder, and is named after the first map.
    [[nodiscard]] OutputPath save_file() const { return {"", first_path_.stem() += ".save"}; }
    Result<void> save() { return cli::write_save(campaign(), save_file()); }
    Result<void> load() { return cli::load_save(campaign(), save_file().whole()); }
    bool go_back() { return campaign().go_back(); }
    /// Returns whether update(), load() or go_back() has brought another level since the last call.
    /// If so, `path`, `entities` and `inspector` are made anew for it.
    bool take_up_level();

    [[nodiscard]] std::string camera_options() const { return options_for(camera()); }

    Path path;

    std::vector<Entity> entities;

    std::optional<Inspector> inspector;

private:
    Path first_path_;
    cli::MapFiles maps_;

    std::unique_ptr<Mixer> mixer_;
};

}  // namespace leafcast::viewer
