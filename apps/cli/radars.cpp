#include "radars.h"

#include "batch.h"
#include "leafcast/core/checksum.h"
#include "leafcast/export/bmp.h"
#include "leafcast/open/open.h"
#include "leafcast/render/any/make_renderer.h"
#include "leafcast/survey/radar.h"
#include "request/run_files.h"

namespace leafcast::cli {
namespace {

constexpr std::string_view kWithRadars[] = {".bsp"};

/// The first line of an overview's script. It has a checksum of the `rest` and of the picture, by
/// which a later run knows that nobody has edited either file.
std::string mark_for(std::string_view rest, Bytes picture) {
    return formatted(
        "// Drawn by leafcast, which will not replace it once it is edited: {:08x}\r\n",
        checksum_of(std::as_bytes(picture), checksum_of(rest)));
}

/// People draw and retouch overviews by hand too, and the games come with their own.
bool is_somebody_elses(const OutputPath& script, const OutputPath& picture) {
    const Buffer earlier = require(Outputs::earlier(script));
    if (earlier.empty()) return type_at(picture.whole()) != FileType::Absent;
    const std::string_view text = as_text(earlier);
    return !text.starts_with(
        mark_for(text.substr(text.find('\n') + 1), require(Outputs::earlier(picture))));
}

void write_radar(const Path& map, const Request& request, unsigned threads, const RunFiles& disk,
                 Warnings& warnings) {
    // The game looks for the very name of the map.
    const std::string name = map.stem().string();
    if (printable(name) != name || name.find('"') != std::string::npos)
        refuse(Code::BadValue, "its name cannot be written in an overview's script");
    const OutputPath script{request.output, name + ".txt"};
    const OutputPath picture{request.output, name + ".bmp"};
    if (is_somebody_elses(script, picture)) {
        return warnings.push_back(
            diagnose(Code::KeptFile,
                     "it has an overview that somebody drew or has edited, which "
                     "stays: to replace it, delete {} and its picture",
                     script.whole().string()));
    }
    GameFiles files = disk.open(map, warnings);
    const OpenedLevel opened = require(open_level(files, request.to_open(), warnings));
    if (!opened.overview) refuse(Code::WrongKind, "--radar needs a map");
    const Overview overview{opened.overview->bounds,
                            request.open.camera.cut.value_or(opened.overview->cut)};
    const auto renderer =
        require(make_renderer(request.backend.value_or(Backend::Soft), opened.level.level(),
                              {Radar::kWidth, Radar::kHeight, request.picture.filter, threads}));
    const Radar radar = draw_radar(opened.level.world(), *renderer, overview, name);
    const Buffer bmp = encode_paletted_bmp(radar.picture, Radar::kClear);
    const std::string text = mark_for(radar.script, bmp) + radar.script;
    require(disk.outputs().write({{script, bytes_of_text(text)}, {picture, bmp}}));
}

}  // namespace

int render_radars(const Request& request) {
    const std::vector<Input> maps = inputs_of(request, kWithRadars);
    if (!is_folder(request.output) &&
        (request.output.has_extension() || type_at(request.output) != FileType::Absent))
        return wrong_call("with --radar, -o names a folder: the game's is called overviews");
    RunFiles disk(request, maps.size());
    const DrawingThreads threads = drawing_threads(request, maps.size());
    return disk.finish(for_each_input(maps, threads.for_inputs, [&](size_t i, Warnings& warnings) {
        write_radar(maps[i].file, request, threads.for_a_picture, disk, warnings);
    }));
}

}  // namespace leafcast::cli
