#include <algorithm>

#include "batch.h"
#include "leafcast/cook/framing.h"
#include "leafcast/export/png.h"
#include "leafcast/open/open.h"
#include "leafcast/render/any/make_renderer.h"
#include "leafcast/survey/best_views.h"
#include "leafcast/survey/panorama.h"
#include "radars.h"
#include "request/run_files.h"

namespace leafcast::cli {
namespace {

constexpr std::string_view kDrawable[] = {".bsp", ".mdl", ".spr", ".leaf"};

std::optional<std::string> fault_of(const Request& request, std::span<const Input> inputs,
                                    const std::vector<OutputPath>& outputs, const RunFiles& disk) {
    if (request.cell().width == 0 || request.cell().height == 0)
        return "--size is too small for that --sheet";
    if (outputs.size() < inputs.size()) return "with several inputs, -o names a folder";
    for (const OutputPath& path : outputs) {
        if (auto fault = disk.fault_of(path)) return fault;
        const Path output = path.whole();
        if (!has_extension(output, ".png") &&
            !has_extension(resolved_path(output).value_or(output), ".png") &&
            type_behind(output) != FileType::Stream) {
            return formatted("render writes PNG, so {} must end in .png", output.string());
        }
    }
    return std::nullopt;
}

void paste(const Image& part, size_t left, size_t top, Image& whole) {
    for (size_t y = 0; y < part.height; ++y)
        std::copy_n(&part.pixels[y * part.width], part.width, &whole.at(left, top + y));
}

std::vector<Camera> cameras_for(const OpenedLevel& opened, Renderer& renderer,
                                const Request& request) {
    if (request.best == 0) return {opened.camera};
    World& world = opened.level.world();
    if (!opened.model)
        return best_views(world, renderer, opened.camera, request.picture.aspect(), request.best);
    // A model is shown from its best side already, so the others go round it.
    std::vector cameras(request.best, opened.camera);
    for (unsigned i = 1; i < request.best; ++i) {
        cameras[i].angles.y += 360 * static_cast<float>(i) / static_cast<float>(request.best);
        cameras[i] = framed(cameras[i], world.level(), world.actors()[0], request.picture.aspect());
    }
    return cameras;
}

Buffer draw_view(const OpenedLevel& opened, const Camera& camera, Renderer& renderer,
                 const Request& request, Warnings& warnings) {
    const RenderSettings cell = request.cell();
    if (request.panorama)
        return require(encode_png(
            draw_panorama(opened.level.world(), renderer, camera, cell.width, cell.height)));
    if (request.best > 0) renderer.resize(cell.width, cell.height);
    Inspector inspector(opened.level.world());
    Play& play = opened.level.session().play();
    const float start = opened.level.world().time();
    Image sheet;
    for (unsigned moment = 0; moment < request.sheet; ++moment) {
        play.run_to(start + opened.duration * static_cast<float>(moment) /
                                static_cast<float>(request.sheet));
        const Frame& frame = opened.level.world().build_frame(camera, cell.aspect());
        if (frame.shortfall > 0) {
            warnings.push_back(
                diagnose(Code::FullPool,
                         "the view holds too much: {} faces or models were left uncut or left out",
                         frame.shortfall));
        }
        renderer.draw(inspector.apply(frame, request.show, cell.width));
        if (request.sheet == 1) break;
        if (moment == 0)
            sheet = Image(request.picture.width, request.picture.height, frame.background());
        paste(renderer.picture(), size_t{moment % request.sheet_columns()} * cell.width,
              size_t{moment / request.sheet_columns()} * cell.height, sheet);
    }
    return require(encode_png(request.sheet == 1 ? renderer.picture() : sheet));
}

/// Turns `a.png` into `a-2.png`. The new name counts as leafcast's choice, and not the user's.
OutputPath numbered(const OutputPath& path, size_t number) {
    OutputPath other = path.with_extension(".png");
    other.chosen.replace_filename(formatted("{}-{}.png", other.chosen.stem().string(), number));
    return other;
}

/// Returns what to print: for each view that was chosen, how to ask for it again.
std::string render_one(GameFiles& files, const Request& request, const RenderSettings& settings,
                       const OutputPath& output, Outputs& outputs, Warnings& warnings) {
    const OpenedLevel opened = require(open_level(files, request.to_open(), warnings));
    const auto renderer = require(
        make_renderer(request.backend.value_or(Backend::Soft), opened.level.level(), settings));
    std::string chosen;
    size_t number = 0;
    for (const Camera& camera : cameras_for(opened, *renderer, request)) {
        const OutputPath path = request.best > 1 ? numbered(output, ++number) : output;
        require(outputs.write(path, draw_view(opened, camera, *renderer, request, warnings)));
        if (request.best == 0 || type_behind(path.whole()) == FileType::Stream) continue;
        const std::string options = options_for(camera);
        chosen += formatted("{}: {}\n", printable(path.whole().string()),
                            request.panorama ? options.substr(0, options.find(" --fov")) : options);
    }
    return chosen;
}

}  // namespace

int render(const Request& request) {
    if (request.radar) return render_radars(request);
    const std::vector<Input> inputs = inputs_of(request, kDrawable);
    std::vector<OutputPath> outputs{{request.output}};
    if (output_is_a_folder(request, inputs, ".png")) {
        outputs.clear();
        for (Path& stem : stems_of(inputs)) outputs.push_back({request.output, stem += ".png"});
    }
    RunFiles disk(request, inputs.size());
    if (const auto fault = fault_of(request, inputs, outputs, disk)) return wrong_call(*fault);

    const DrawingThreads threads = drawing_threads(request, inputs.size());
    RenderSettings settings = request.cell();
    settings.threads = threads.for_a_picture;

    std::vector<std::string> chosen(inputs.size());
    return disk.finish(for_each_input(
        inputs, threads.for_inputs,
        [&](size_t i, Warnings& warnings) {
            GameFiles files = disk.open(inputs[i].file, warnings);
            chosen[i] = render_one(files, request, settings, outputs[i], disk.outputs(), warnings);
        },
        [&](size_t i) { write_text(stdout, chosen[i]); }));
}

}  // namespace leafcast::cli
