#include "command_line.h"

#include "leafcast/core/limits.h"
#include "leafcast/render/soft/soft_renderer.h"
#include "shared_options.h"
#include "terminal/terminal.h"

namespace leafcast::cli {
namespace {

constexpr const char* kOneDrawable = "A map, model, sprite, glTF file or .leaf level";

void add_surveys(CLI::App& command, Request& request) {
    CLI::Option* best =
        add_number(command, "--best", "[N]", request.best, 1U, 64U,
                   "Choose the view that shows the most, or N of them, as NAME-1.png and so on");
    best->excludes("--at", "--angles", "--overview", "--sheet");
    command
        .add_flag("--panorama", request.panorama,
                  "All round the eye, as 360-degree viewers take it (default size: 2048x1024)")
        ->excludes("--overview", "--sheet", "--fov", "--show");
    command
        .add_flag("--radar", request.radar,
                  "Half-Life's own overview, NAME.txt and NAME.bmp, in the folder that -o names")
        ->excludes("--at", "--angles", "--fov", "--size", "--overview", "--sheet", "--best",
                   "--panorama", "--show");
    command.callback([&] {
        if (request.open.camera.cut && !request.open.camera.overview && !request.radar)
            throw CLI::RequiresError("--cut", "--overview or --radar");
        if (!request.panorama || command.count("--size") > 0) return;
        request.picture.width = 2048;
        request.picture.height = 1024;
    });
}

CLI::App* add_render(CLI::App& app, Request& request) {
    CLI::App& command =
        *app.add_subcommand("render", "Draw maps, models and sprites as PNG pictures");
    add_inputs(command, request,
               "Maps, models, sprites, glTF files or .leaf levels, or folders of them");
    add_output(command, request, "A .png file, or a folder to get a picture for each input")
        ->required();
    add_camera(command, request);
    CLI::Option* overview = command.add_flag("--overview", request.open.camera.overview,
                                             "The whole map from above, roofs cut away");
    overview->excludes("--at", "--angles", "--fov");
    add_number(command, "--cut", "Z", request.open.camera.cut, -limits::kCoordinate,
               limits::kCoordinate,
               "The height at which the overview cuts (default: over the busiest storey)");
    add_model(command, request.open.model);
    add_number(command, "--sheet", "N", request.sheet, 1U, 1024U,
               "A contact sheet of N moments of the animation");
    add_drawing(command, request);
    add_insight(command, request);
    add_surveys(command, request);
    command.footer(
        "Examples:\n"
        "  leafcast render valve/maps/crossfire.bsp -o crossfire.png\n"
        "  leafcast render maps/*.bsp --overview --size 1024x1024 -o overviews\n"
        "  leafcast render cstrike/maps --best 3 -o shots\n"
        "  leafcast render cstrike/maps --radar -o cstrike/overviews\n"
        "  leafcast render valve/models/barney.mdl --sequence walk --sheet 12 -o walk.png");
    return &command;
}

CLI::App* add_view(CLI::App& app, Request& request) {
    CLI::App& command = *app.add_subcommand(
        "view", "Walk through a map, or look at a model or sprite, in a window");
    command.preparse_callback([&](size_t /*arguments*/) {
        request.picture.width = 1280;
        request.picture.height = 720;
        request.open.scene.sounds = true;
    });
    add_inputs(command, request, formatted("{} (default: the sample)", kOneDrawable));
    take_one_input(command);
    command.get_option("INPUT")->required(false);
    add_play(command, request);
    add_camera(command, request, "The window's size (default: 1280x720)");
    add_model(command, request.open.model);
    add_drawing(command, request, true);
    add_insight(command, request);
    command.footer(
        "The window's panel lists the keys.\n\nExample:\n  leafcast view valve/maps/crossfire.bsp");
    return &command;
}

CLI::App* add_info(CLI::App& app, Request& request) {
    CLI::App& command = *app.add_subcommand("info", "Say what files hold");
    add_inputs(
        command, request,
        "Compiled maps, models, sprites, glTF files, WADs, PAKs, PK3s, PVRs or .leaf levels");
    command.add_flag("--json", request.json, "An object for one input, an array for several");
    command.footer("Example:\n  leafcast info valve/maps/crossfire.bsp valve/halflife.wad");
    return &command;
}

CLI::App* add_check(CLI::App& app, Request& request) {
    CLI::App& command = *app.add_subcommand(
        "check", "List what maps need, and fail if the game would lack any of it or not load them");
    add_inputs(command, request, "Compiled maps, or folders or PAKs of them");
    add_engine(command, request, "Whose limits and order of search apply");
    CLI::Option* json =
        command.add_flag("--json", request.json, "An object for one map, an array for several");
    CLI::Option* resources =
        command.add_flag("--res", request.resources, "A server's list of files to download")
            ->excludes(json);
    CLI::Option* pack = command
                            .add_flag("--pack", request.packs,
                                      "Write the maps with all that a client needs for them")
                            ->excludes(resources);
    pack->needs(add_output(command, request,
                           "For --res: a .res file, or a folder to get one for each map. For "
                           "--pack: a .zip, or a download folder"));
    command
        .add_option("--stock", request.stock,
                    "For --res and --pack: a clean copy of the mod, or a list of its files, to "
                    "leave out; may be repeated")
        ->take_all()
        ->allow_extra_args(false)
        ->check(is_there())
        ->type_name("PATH");
    command.callback([&] {
        for (const char* option : {"--output", "--stock"}) {
            if (command.count(option) > 0 && !request.resources && !request.packs)
                throw CLI::RequiresError(option, "--res or --pack");
        }
    });
    add_choice<Target>(command, "--target", request.cook.target, {"desktop", "dreamcast"},
                       "With dreamcast, also whether it fits the console")
        ->excludes(resources);
    add_threads(command, request);
    command.footer(
        "Examples:\n  leafcast check cstrike/maps/de_mine.bsp\n  leafcast check cstrike/maps --res "
        "-o cstrike/maps\n  leafcast check cstrike/maps/de_mine.bsp --pack -o de_mine.zip");
    return &command;
}

CLI::App* add_export(CLI::App& app, Request& request) {
    CLI::App& command = *app.add_subcommand(
        "export", "Turn maps and models into glTF, and WADs and sprites into PNGs");
    command.preparse_callback(
        [&](size_t /*arguments*/) { request.open.scene.read_gltf = nullptr; });
    add_inputs(command, request, "Maps, models, sprites, WADs or PVRs, or folders of them");
    add_output(command, request, "A .glb file, a .png file for a single picture, or a folder")
        ->required();
    command.add_flag("--plain", request.plain,
                     "Materials to light yourself, with the lightmap on a second UV set");
    command.add_flag("--textures", request.textures,
                     "The pictures inside a map or model, instead of glTF");
    add_time(command, request);
    add_dress(command, request.open.model);
    add_look(command, request, {{"sky", [&] { request.sky = false; }}});
    add_threads(command, request);
    command.footer(
        "Examples:\n"
        "  leafcast export valve/maps/crossfire.bsp -o crossfire.glb\n"
        "  leafcast export valve/halflife.wad -o textures\n"
        "  leafcast export valve/models -o models");
    return &command;
}

CLI::App* add_compile(CLI::App& app, Request& request) {
    CLI::App& command = *app.add_subcommand("compile", "Turn a map's source into a lit, vis'd BSP");
    CompileOptions& options = request.open.compile;
    add_inputs(command, request, "A .map, in Valve 220 or the standard form; or a .jmf or .rmf");
    take_one_input(command);
    add_output(command, request, "A .bsp file, or a folder (default: beside the source)");
    add_parsed(
        command, "--format", "bsp30|bsp29|bsp2", "bsp30, bsp29 or bsp2",
        "Half-Life's, Quake's, or Quake's larger one (default: that of the source's game)",
        [&](const std::string& text) {
            for (const BspFormat each : {BspFormat::Bsp30, BspFormat::Bsp29, BspFormat::Bsp2}) {
                if (same_name(text, name_of(each))) options.format = each;
            }
            return options.format.has_value();
        });
    add_quality(command, request);
    add_engine(command, request, "The engine that must be able to load the map");
    add_number(
        command, "--bounces", "N", options.bounces, 0U, limits::kBounces,
        "Bounces of light (default: the worldspawn's _bounce; or 8 for Half-Life and 0 for Quake)");
    command
        .add_option("--lights", options.rad_files, "A .rad file of texture lights; may be repeated")
        ->type_name("FILE")
        ->allow_extra_args(false)
        ->check(is_there(FileType::Regular));
    add_parsed(command, "--ambient", "R,G,B", "3 numbers from 0 to 1",
               "Light that is added everywhere, 0 to 1", [&](const std::string& text) {
                   const auto numbers = parse_numbers(text, ",", 3, 0.0F, 1.0F);
                   if (numbers) options.ambient = {(*numbers)[0], (*numbers)[1], (*numbers)[2]};
                   return numbers.has_value();
               });
    add_number(command, "--limiter", "N", options.limiter, 1.0F, 255.0F,
               "The brightest that light may be (default: 255; Half-Life before 2023 wants 188)");
    add_parsed(command, "--clip-type", "TYPE", "simple, precise, normalized, legacy or smallest",
               "How slopes are moved out in the clip hulls, as in VHLT (default: simple)",
               [&](const std::string& text) {
                   return (options.clip_type = clip_type_named(text)).has_value();
               });
    CLI::Option* embed = command
                             .add_option("--embed", options.embedded_wads,
                                         "Embed only this WAD's textures; may be repeated")
                             ->type_name("WAD")
                             ->allow_extra_args(false);
    command
        .add_flag_callback(
            "--no-embed", [&] { options.embed_textures = false; },
            "Leave the textures in their WADs")
        ->excludes(embed);
    command.add_flag("--chart", request.charts_limits,
                     "Print how much of each of the engine's limits is used");
    command.add_flag("--prt", options.wants_portals,
                     "Also write the portals of vis, for an editor to show");
    command.add_flag("--allow-leaks", options.allow_leaks, "Compile a map that leaks, with no vis");
    command
        .add_flag("--no-engine", request.is_for_no_engine,
                  "Write the map even if no game's engine would load it, as for Godot")
        ->excludes("--engine");
    command.add_flag("--full", request.compiles_anew, "Take nothing from an earlier compile");
    add_threads(command, request);
    command.footer(
        "Examples:\n"
        "  leafcast compile level.map -o valve/maps/level.bsp --game valve\n"
        "  leafcast compile level.map --fast");
    return &command;
}

CLI::App* add_cook(CLI::App& app, Request& request) {
    CLI::App& command = *app.add_subcommand(
        "cook", "Make a Dreamcast program or disc, or a level that needs no other file");
    command.preparse_callback([&](size_t /*arguments*/) { request.open.scene.sounds = true; });
    CookOptions& cook = request.cook;
    add_inputs(command, request,
               formatted("{}; for a disc, one or more; for a .pvr, a picture; for a game's blank "
                         ".leaf, its folder of assets",
                         kOneDrawable));
    add_output(command, request,
               "An .elf program; a .cdi, .gdi or .iso disc, or a FOLDER/ for mkdcdisc; a .leaf "
               "level, an .lt2 of its light, or a .pvr texture")
        ->required();
    add_choice<Target>(command, "--target", cook.target, {"desktop", "dreamcast"},
                       "What a .leaf is for (default: desktop, or that of an input that is one)");
    add_play(command, request);
    add_camera(command, request,
               "The shape of picture that a model is framed for (default: 640x480, the console's)");
    command.get_option("--time")->description(
        "Run the level to that time, then hold it still until the pad is touched");
    add_model(command, request.open.model);
    add_look(command, request);
    add_choice<LightCodec>(command, "--light", cook.light.codec, {"raw", "delta", "rows", "grid"},
                           "How light is coded (default: each lightmap in its shortest way)");
    add_number(command, "--light-error", "N", cook.light.bound, 0, 255,
               "How far coding may change a sample of light, out of 255 (default: 8); with no "
               "--light, less where it is dark");
    command.add_flag_callback(
        "--no-vq", [&] { cook.quantised = false; }, "For a .pvr: 16 bits a texel");
    command.add_flag_callback(
        "--no-mips", [&] { cook.mipped = false; }, "For a .pvr: the largest size alone");
    command
        .add_option("--player", cook.player,
                    "The console's player (default: leafcast-player.bin beside this program)")
        ->type_name("FILE");
    command
        .add_option("--ip-bin", cook.ip_bin,
                    "A disc's boot sectors, with the licence screen that a console wants")
        ->type_name("FILE");
    command
        .add_option("--also", cook.more_levels,
                    "For an .elf or a disc: another level, cooked for the console; may be repeated")
        ->type_name("LEVEL.leaf")
        ->allow_extra_args(false);
    command
        .add_option("--assets", cook.assets,
                    "A game's own models, sounds, pictures and music, for every level")
        ->type_name("FOLDER");
    add_number(command, "--spares", "N", cook.spares, 1U, 1024U,
               "How many of each of those models a game may spawn (default: 16)");
    command.add_flag("--json", request.json, "Print the report as JSON");
    add_threads(command, request);
    command.footer(
        "Examples:\n"
        "  leafcast cook valve/maps/crossfire.bsp --target dreamcast -o crossfire.elf\n"
        "  leafcast cook valve/maps/crossfire.bsp --target dreamcast -o crossfire.leaf\n"
        "  leafcast cook mymod/maps/start.bsp -o mymod.cdi\n"
        "  leafcast cook logo.png -o logo.pvr");
    return &command;
}

CLI::App* add_bench(CLI::App& app, Request& request) {
    CLI::App& command = *app.add_subcommand("bench", "Time a full turn of the camera");
    add_inputs(command, request, kOneDrawable);
    take_one_input(command);
    add_number(command, "--steps", "N", request.steps, 1U, 100000U,
               "Frames in the turn (default: 128)");
    command.add_flag("--json", request.json, "Print the figures as JSON");
    add_camera(command, request);
    add_drawing(command, request);
    command.add_flag_callback("--avx2", keep_to_avx2, "For soft: use no wider instructions");
    command.footer(
        "Example:\n  leafcast bench valve/maps/crossfire.bsp --size 1920x1080 --threads 1");
    return &command;
}

CLI::App* add_scripted_play(CLI::App& app, Request& request) {
    CLI::App& command = *app.add_subcommand("play", "Run a map with no window, by a script");
    add_inputs(command, request, "A map, or a .leaf level");
    take_one_input(command);
    command
        .add_option("--script", request.script,
                    "A step a line: at, face, wait, hold, fire, save or load")
        ->required()
        ->type_name("FILE");
    command.add_flag("--json", request.json, "Print the end, and all that happened, as JSON");
    add_output(command, request,
               "A .png file for the last frame; or through ffmpeg, an .mp4, .webm, .mkv, .mov or "
               ".gif of all");
    add_number(command, "--fov", "DEGREES", request.open.camera.fov, 1.0F, 179.0F,
               "From side to side (default: 90)");
    add_size(command, request.picture, "The picture's size (default: 640x480)");
    add_drawing(command, request);
    command.footer(
        "Example:\n  leafcast play sample/maps/cloister.bsp --script sample/walk.txt -o end.png");
    return &command;
}

CLI::App* add_web(CLI::App& app, Request& request) {
    CLI::App& command =
        *app.add_subcommand("web", "Make a site where anyone can walk through maps, in a browser");
    command.preparse_callback([&](size_t /*arguments*/) { request.open.scene.sounds = true; });
    add_inputs(command, request,
               "Maps, models, sprites, glTF files or .leaf levels; or folders of maps");
    add_output(command, request, "The site's folder; pages that are already there stay")
        ->required();
    command
        .add_option("--title", request.title,
                    "The gallery's title (default: the one that it has, or \"Maps\")")
        ->type_name("TEXT");
    command.add_flag_callback(
        "--mute", [&] { request.open.scene.sounds = false; }, "Leave the sounds out");
    add_look(command, request);
    command
        .add_option("--player", request.web_player,
                    "The web player (default: leafcast-web beside this program)")
        ->check(is_there(FileType::Folder))
        ->type_name("DIR");
    add_threads(command, request);
    command.footer("Example:\n  leafcast web cstrike/maps -o site --title \"Our server's maps\"");
    return &command;
}

}  // namespace

std::vector<std::pair<CLI::App*, Command>> add_commands(CLI::App& app, Request& request) {
    return {
        {add_render(app, request), Command::Render},      {add_view(app, request), Command::View},
        {add_info(app, request), Command::Info},          {add_check(app, request), Command::Check},
        {add_export(app, request), Command::Export},      {add_cook(app, request), Command::Cook},
        {add_compile(app, request), Command::Compile},    {add_bench(app, request), Command::Bench},
        {add_scripted_play(app, request), Command::Play}, {add_web(app, request), Command::Web}};
}

}  // namespace leafcast::cli
