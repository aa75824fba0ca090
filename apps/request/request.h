// What the command line asked for. The command and the viewer read the same options.
#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <vector>

#include "leafcast/cook/dreamcast/light.h"
#include "leafcast/inspect/inspector.h"
#include "leafcast/open/options.h"
#include "leafcast/render/renderer.h"
#include "terminal/terminal.h"

namespace leafcast::cli {

enum class Command { Render, View, Info, Check, Export, Compile, Cook, Bench, Play, Web };

struct CookOptions {
    std::optional<Target> target;
    dreamcast::LightOptions light;
    Path player, ip_bin;
    Path assets;
    uint32_t spares = 16;
    std::vector<Path> more_levels;
    bool quantised = true;  ///< whether a `.pvr` is VQ-compressed
    bool mipped = true;
};

struct Request {
    Command command = Command::Render;
    std::vector<Path> inputs;
    std::vector<Path> games;
    std::vector<Path> wads;
    std::optional<MapEngine> engine;  ///< if none, each input's usual one
    std::vector<Path> stock;          ///< folders or lists of what a `.res` leaves out
    Path output;
    Path script;
    Path web_player;
    std::optional<std::string> title;  ///< of a gallery
    /// As parsed. Open files with to_open(), which adds what depends on the rest of the request.
    OpenOptions open;
    std::optional<Backend> backend;  ///< if none: soft, or in a window the faster

    Show show;
    RenderSettings picture;

    CookOptions cook;

    bool is_for_no_engine = false;
    bool compiles_anew = false;
    bool charts_limits = false;  ///< after a compile
    unsigned sheet = 1;          ///< moments in one picture
    unsigned best = 0;           ///< views that render chooses
    bool panorama = false, radar = false;
    std::optional<bool> flies;  ///< from `--fly` or `--walk`; see starts_on_foot()
    bool json = false;
    bool resources = false;  ///< check writes a .res file
    bool packs = false;      ///< check writes all that the maps need
    bool textures = false;   ///< export takes out pictures
    bool plain = false;      ///< export makes materials that are not yet lit
    bool sky = true;         ///< export includes the sky
    unsigned steps = 128;    ///< frames in bench's turn

    [[nodiscard]] bool starts_on_foot(bool has_player_start) const {
        return open.camera.starts_on_foot(flies, has_player_start);
    }

    [[nodiscard]] OpenOptions to_open() const;

    /// The level of detail for World::set_detail(), at the picture's width.
    [[nodiscard]] float detail_in_picture() const {
        return open.detail * detail_for_width(cell().width);
    }

    [[nodiscard]] unsigned sheet_columns() const {
        return static_cast<unsigned>(std::ceil(std::sqrt(sheet)));
    }

    /// The settings for one cell of a contact sheet. With no sheet, that is the whole picture.
    [[nodiscard]] RenderSettings cell() const {
        RenderSettings part = picture;
        part.width /= sheet_columns();
        part.height /= (sheet + sheet_columns() - 1) / sheet_columns();
        return part;
    }
};

/// Compiles on the request's threads, with the user's cache. A terminal is shown a progress bar.
Result<CompiledMap> compile_with_meter(GameFiles& files, CompileOptions options,
                                       const Request& request, Warnings& warnings);

/// Runs `act` on what the arguments ask for, and returns the exit status. It deals with help, wrong
/// calls, and whatever `act` throws.
int run_command_line(std::span<const std::string> arguments,
                     const std::function<int(const Request&)>& act);

}  // namespace leafcast::cli
