// What the command line asked for. Each command returns the program's exit status.
#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <vector>

#include "leafcast/compile/compile.h"
#include "leafcast/cook/dreamcast/light.h"
#include "leafcast/cook/land/bake.h"
#include "leafcast/files/file_source.h"
#include "leafcast/formats/gltf/reader.h"
#include "leafcast/inspect/inspector.h"
#include "leafcast/render/renderer.h"
#include "leafcast/scene/bsp_scene.h"

namespace leafcast::cli {

inline constexpr int kSuccess = 0;
inline constexpr int kUnusableInput = 1;
inline constexpr int kWrongCall = 2;

enum class Command { Render, View, Info, Check, Export, Compile, Cook, Bench };
enum class Backend { Soft, Gl };

/// What is not given comes from the player's start.
struct CameraOptions {
    std::optional<vec3> eye;
    std::optional<vec3> angles;
    std::optional<float> fov;
    std::optional<float> time;
    std::optional<float> hour;
    bool overview = false;
    std::optional<float> cut;
    std::optional<vec3> pvs_at;
};

/// What is not given stays as the level has it, since a `.leaf` keeps the look it was cooked with.
struct LookOptions {
    std::optional<float> gamma;
    std::optional<float> brightness;
    std::optional<bool> overbright;

    [[nodiscard]] Look over(const Look& own) const {
        return {gamma.value_or(own.gamma), brightness.value_or(own.brightness),
                overbright.value_or(own.overbright)};
    }
};

/// For a model by itself.
struct ModelOptions {
    std::optional<std::string> sequence;
    uint32_t skin = 0;
    uint32_t body = 0;
    std::array<float, 2> blend{};
    std::array<float, kControllerInputs> controllers{};

    friend bool operator==(const ModelOptions&, const ModelOptions&) = default;
};

struct CookOptions {
    std::optional<Target> target;
    dreamcast::LightOptions light;
    Path player;
    std::vector<Path> more_levels;
    bool quantised = true;  ///< of a picture by itself
    bool mipped = true;
};

struct Request {
    Command command = Command::Render;
    std::vector<Path> inputs;
    std::vector<Path> games;
    std::vector<Path> wads;
    std::optional<MapEngine> engine;  ///< or else each input's usual one
    std::vector<Path> stock;          ///< folders or lists of what a `.res` leaves out
    Path output;
    CameraOptions camera;
    std::optional<Backend> backend;  ///< soft, or in a window whichever is faster
    Culling culling = Culling::PvsAndFrustum;
    Show show;
    RenderSettings picture;
    LookOptions look;
    float detail = 1;
    SceneOptions scene{.read_gltf = read_gltf, .bake_land = bake_land};
    ModelOptions model;
    CookOptions cook;
    CompileOptions compile;
    bool compiles_anew = false;
    unsigned sheet = 1;         ///< moments in one picture
    std::optional<bool> flies;  ///< in a window or on the console; as a rule, only from --at
    bool json = false;
    bool resources = false;  ///< check writes a .res file
    bool textures = false;   ///< export takes out pictures
    bool plain = false;      ///< export makes materials that are not yet lit
    bool sky = true;         ///< export includes it
    unsigned steps = 128;    ///< frames in bench's turn

    [[nodiscard]] bool starts_on_foot(bool has_player_start) const {
        return !flies.value_or(camera.eye || !has_player_start);
    }

    /// For World::set_detail().
    [[nodiscard]] float detail_in_picture() const {
        return detail * detail_for_width(cell().width);
    }

    [[nodiscard]] unsigned sheet_columns() const {
        return static_cast<unsigned>(std::ceil(std::sqrt(sheet)));
    }

    /// Of one moment's part of the picture.
    [[nodiscard]] RenderSettings cell() const {
        RenderSettings part = picture;
        part.width /= sheet_columns();
        part.height /= (sheet + sheet_columns() - 1) / sheet_columns();
        return part;
    }
};

/// Runs `act` on what the arguments ask for, and returns the exit status. It deals with help, wrong
/// calls, and whatever `act` throws.
int run_command_line(int count, char** arguments, const std::function<int(const Request&)>& act);

inline Path this_program() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

inline Path beside_this_program(std::string_view name) {
    return this_program().replace_filename(name);
}

int render(const Request& request);
int info(const Request& request);
int check(const Request& request);
int export_files(const Request& request);
int compile(const Request& request);
int cook_file(const Request& request);
int bench(const Request& request);

}  // namespace leafcast::cli
