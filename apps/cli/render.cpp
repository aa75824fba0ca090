#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <set>

#include "console.h"
#include "leafcast/base/text.h"
#include "leafcast/export/output_file.h"
#include "leafcast/export/png.h"
#include "leafcast/render/soft/soft_renderer.h"
#include "shot.h"

namespace leafcast::cli {
namespace {

namespace fs = std::filesystem;

bool is_png(const Path& path) {
    return same_name(path.extension().string(), ".png");
}

bool names_a_folder(const Request& request) {
    std::error_code ignored;
    const fs::file_status status = fs::status(request.output, ignored);
    if (fs::exists(status)) return fs::is_directory(status);
    return !request.output.has_extension() ||
           (request.inputs.size() > 1 && !is_png(request.output));
}

/// Inputs of one name, in any letter case, get -2, -3... in their order.
std::vector<Path> outputs_in(const Path& folder, const std::vector<Path>& inputs) {
    std::set<std::string> stems;
    for (const Path& input : inputs) stems.insert(lower_case(input.stem().string()));
    std::set<std::string> taken;
    std::vector<Path> outputs;
    for (const Path& input : inputs) {
        std::string name = input.stem().string();
        for (int number = 2; !taken.insert(lower_case(name)).second;) {
            do {
                name = formatted("{}-{}", input.stem().string(), number++);
            } while (stems.contains(lower_case(name)));
        }
        outputs.push_back(folder / (name + ".png"));
    }
    return outputs;
}

std::optional<std::string> fault_of(const Request& request, const std::vector<Path>& outputs) {
    std::error_code ignored;
    if (request.output.empty() || request.output == "-")
        return "-o needs the name of a file or folder";
    if (request.cell().width == 0 || request.cell().height == 0)
        return "--size is too small for that --sheet";
    if (outputs.size() < request.inputs.size()) return "with several inputs, -o names a folder";
    std::set<Path> inputs;
    for (const Path& input : request.inputs) inputs.insert(fs::weakly_canonical(input, ignored));
    for (const Path& output : outputs) {
        if (fs::exists(output, ignored) && inputs.contains(fs::weakly_canonical(output, ignored))) {
            return formatted("{} is an input, and will not be replaced", output.string());
        }
        if (!is_png(output) && !is_png(fs::weakly_canonical(output, ignored)) &&
            !fs::is_other(output, ignored)) {
            return formatted("render writes PNG, so {} must end in .png", output.string());
        }
    }
    return std::nullopt;
}

void paste(const Image& part, size_t left, size_t top, Image& whole) {
    for (size_t y = 0; y < part.height; ++y)
        std::copy_n(&part.pixels[y * part.width], part.width, &whole.at(left, top + y));
}

void render_one(const Path& input, const Path& output, const Request& request,
                const RenderSettings& cell, Warnings& warnings) {
    const Shot shot = open_shot(input, request, warnings);
    const auto renderer = make_renderer(request.backend, shot.level.level(), cell);
    Inspector inspector(shot.level.world(), shot.markers);
    Image sheet;
    for (unsigned moment = 0; moment < request.sheet; ++moment) {
        shot.level.world().set_time(request.camera.time + shot.duration *
                                                              static_cast<float>(moment) /
                                                              static_cast<float>(request.sheet));
        const Frame& frame = shot.level.world().build_frame(shot.camera, cell.aspect());
        if (frame.shortfall > 0) {
            warnings.push_back(diagnose(
                Code::FullPool, "the view holds too much: {} faces were left uncut or left out",
                frame.shortfall));
        }
        renderer->draw(inspector.apply(frame, request.show, cell.width));
        if (request.sheet == 1) break;
        if (moment == 0)
            sheet = Image(request.picture.width, request.picture.height, frame.background());
        paste(renderer->picture(), size_t{moment % request.sheet_columns()} * cell.width,
              size_t{moment / request.sheet_columns()} * cell.height, sheet);
    }
    require(
        write_file(output, require(encode_png(request.sheet == 1 ? renderer->picture() : sheet))));
}

}  // namespace

int render(const Request& request) {
    const std::vector<Path> outputs = names_a_folder(request)
                                          ? outputs_in(request.output, request.inputs)
                                          : std::vector{request.output};
    if (const auto fault = fault_of(request, outputs)) return wrong_call(*fault);

    // Whole inputs share out better than bands do. Only `soft` does so: a GL driver has threads
    // of its own.
    const bool side_by_side = outputs.size() > 1 && request.backend != Backend::Gl;
    RenderSettings settings = request.cell();
    if (side_by_side) settings.threads = 1;

    Console console(outputs.size());
    const auto work = [&](size_t i) {
        Warnings warnings;
        const Result<void> outcome = attempt(
            [&] { render_one(request.inputs[i], outputs[i], request, settings, warnings); });
        console.finish(request.inputs[i], warnings, outcome);
    };
    if (side_by_side) {
        tbb::task_arena(thread_count(request.picture)).execute([&] {
            tbb::parallel_for(size_t{0}, outputs.size(), work);
        });
    } else {
        for (size_t i = 0; i < outputs.size(); ++i) work(i);
    }
    return console.exit_status();
}

}  // namespace leafcast::cli
