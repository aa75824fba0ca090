#include "shared_options.h"

#include "leafcast/runtime/draw/animation.h"

namespace leafcast::cli {

void add_inputs(CLI::App& command, Request& request, const std::string& help) {
    command.add_option("INPUT", request.inputs, help)->take_all()->required()->type_name("");
    command.add_option("--game", request.games, "One more game folder to look in; may be repeated")
        ->take_all()
        ->allow_extra_args(false)
        ->check(is_there(FileType::Folder))
        ->type_name("DIR");
    command.add_option("--wad", request.wads, "A WAD to look in before any other; may be repeated")
        ->take_all()
        ->allow_extra_args(false)
        ->check(is_there(FileType::Regular))
        ->type_name("FILE");
}

void add_engine(CLI::App& command, Request& request, const std::string& help) {
    const auto letters_of = [](std::string_view name) {
        return lower_case(joined(split(name, " -_"), ""));
    };
    add_parsed(command, "--engine", "NAME", joined(kMapEngineNames, ", "),
               formatted("{}: {} (default: by the map's format and game folder)", help,
                         joined(kMapEngineNames, ", ")),
               [=, &request](const std::string& text) {
                   constexpr std::array<std::string_view, 5> kShortNames{"hl goldsrc", "sven",
                                                                         "xash", "glquake", "qs"};
                   for (size_t i = 0; i < kMapEngineNames.size(); ++i) {
                       if (letters_of(text) == letters_of(kMapEngineNames.at(i)) ||
                           is_among(letters_of(text), kShortNames.at(i)))
                           request.engine = static_cast<MapEngine>(i);
                   }
                   return request.engine.has_value();
               });
}

void add_quality(CLI::App& command, Request& request) {
    CLI::Option* fast = command.add_flag_callback(
        "--fast", [&] { request.open.compile.quality = Quality::Draft; },
        "Compile a .map as a draft: rough vis and light");
    command
        .add_flag_callback(
            "--extra", [&] { request.open.compile.quality = Quality::Extra; },
            "Compile a .map with finer light")
        ->excludes(fast);
}

CLI::Option* add_output(CLI::App& command, Request& request, const std::string& help) {
    return add_parsed(command, "-o,--output", "OUT", "the name of a file or folder", help,
                      [&](const std::string& text) {
                          request.output = text;
                          return !text.empty() && text != "-";
                      });
}

void add_time(CLI::App& command, Request& request, const std::string& help) {
    add_number(command, "--time", "SECONDS", request.open.camera.time, 0.0F, kLatestTime, help);
}

void add_camera(CLI::App& command, Request& request, const std::string& size_help) {
    CameraOptions& camera = request.open.camera;
    add_vector(command, "--at", "X,Y,Z", camera.eye, "The eye (default: the player's start)");
    add_vector(command, "--angles", "PITCH,YAW,ROLL", camera.angles,
               "In degrees; positive pitch looks down");
    add_number(command, "--fov", "DEGREES", camera.fov, 1.0F, 179.0F,
               "From side to side (default: 90, or 30 for a model or sprite)");
    add_time(command, request, "Run the level up to then (default: 0)");
    command.add_flag("--frozen", camera.frozen,
                     "Entities stay as they spawn, and only the clock runs");
    add_number(command, "--hour", "H", camera.hour, 0.0F, 24.0F,
               "The time of day in an open world (default: its own, or 10)");
    add_size(command, request.picture, size_help);
}

void add_threads(CLI::App& command, Request& request) {
    add_number(command, "--threads", "N", request.picture.threads, 1U, 1024U,
               "How many threads to use (default: one a core)");
}

void add_look(CLI::App& command, Request& request, Words hidden) {
    add_quality(command, request);
    SceneOptions& scene = request.open.scene;
    hidden.insert(hidden.begin(), {{"models", [&] { scene.models = false; }},
                                   {"sprites", [&] { scene.sprites = false; }},
                                   {"decals", [&] { scene.decals = false; }}});
    add_words(command, "--hide", hidden, "Leave out");
    command.add_flag_callback(
        "--no-random-tiles", [&] { scene.random_tiles = false; },
        "Show the very texture that each face names");
    add_number(command, "--gamma", "G", request.open.look.gamma, Look::kLeastGamma,
               Look::kMostGamma, "As in the game: 1.8 to 3 (default: 2.5)");
    add_number(command, "--brightness", "B", request.open.look.brightness, 0.0F,
               Look::kMostBrightness, "As in the game: 0 to 3 (default: 0)");
    command.add_flag_callback(
        "--no-overbright", [&] { request.open.look.overbright = false; },
        "Never light a texture beyond its own colour");
}

void add_drawing(CLI::App& command, Request& request, bool in_window) {
    RenderSettings& picture = request.picture;
    add_number(command, "--detail", "N", request.open.detail, 0.1F, 1000.0F,
               "How far away an open world keeps its finer meshes (default: 1)");
    add_choice<Backend>(command, "--backend", request.backend, {"soft", "gl"},
                        in_window ? "On the CPU, or with OpenGL 3.3 (default: gl on a GPU)"
                                  : "On the CPU (default), or with OpenGL 3.3");
    add_choice<Culling>(
        command, "--culling", request.open.culling, {"frustum", "pvs", "none"},
        "With --backend gl: by the PVS and the frustum (default), by the PVS alone, or not at all");
    add_choice<Filter>(command, "--filter", picture.filter, {"bilinear", "nearest"},
                       "How textures are sampled (default: bilinear)");
    add_look(command, request);
    add_threads(command, request);
}

void add_insight(CLI::App& command, Request& request) {
    Show& show = request.show;
    add_words(command, "--show",
              {{"wireframe", [&] { show.wireframe = true; }},
               {"lightmaps", [&] { show.lightmaps = true; }},
               {"leaves", [&] { show.leaves = true; }},
               {"order", [&] { show.order = true; }},
               {"hulls", [&] { show.hull = Hull::Standing; }},
               {"large-hulls", [&] { show.hull = Hull::Large; }},
               {"crouch-hulls", [&] { show.hull = Hull::Crouching; }},
               {"hidden", [&] { show.hidden = true; }}},
              "Show");
    add_vector(command, "--pvs-at", "X,Y,Z", request.open.camera.pvs_at,
               "Draw only what may be seen from there, wherever the eye is");
}

void take_one_input(CLI::App& command) {
    command.get_option("INPUT")->expected(1)->allow_extra_args(false)->multi_option_policy(
        CLI::MultiOptionPolicy::Throw);
}

void add_dress(CLI::App& command, ModelOptions& model) {
    add_number(command, "--skin", "N", model.skin, 0U, 1000000U,
               "A model's skin family (default: 0)");
    add_number(command, "--body", "N", model.body, 0U, UINT32_MAX,
               "A model's body number (default: 0)");
}

void add_model(CLI::App& command, ModelOptions& model) {
    command
        .add_option_function<std::string>(
            "--sequence", [&](const std::string& name) { model.sequence = name; },
            "A model's sequence, by name or number (default: 0)")
        ->type_name("NAME");
    add_dress(command, model);
    add_list(command, "--blend", "A[,B]", model.blend, 0, 1, "Between a sequence's blends, 0 to 1");
    add_list(command, "--controllers", "A[,B...]", model.controllers, -limits::kCoordinate,
             limits::kCoordinate, "Inputs of a model's bone controllers, in degrees or units");
}

void add_play(CLI::App& command, Request& request) {
    command.add_flag_callback(
        "--walk", [&] { request.flies = false; },
        "Start on foot (the default at a player's start)");
    command.add_flag_callback(
        "--fly", [&] { request.flies = true; },
        "Start flying, through walls (the default with --at)");
    command.add_flag_callback(
        "--mute", [&] { request.open.scene.sounds = false; }, "Play no sounds, and look for none");
}

}  // namespace leafcast::cli
