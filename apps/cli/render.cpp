#include <algorithm>

#include "batch.h"
#include "leafcast/export/output_file.h"
#include "leafcast/export/png.h"
#include "leafcast/render/soft/soft_renderer.h"
#include "shot.h"

namespace leafcast::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDrawable[] = {".bsp", ".mdl", ".spr", ".leaf"};

std::optional<std::string> fault_of(const Request& request, std::span<const Input> inputs,
                                    const std::vector<Path>& outputs) {
    std::error_code ignored;
    if (request.cell().width == 0 || request.cell().height == 0)
        return "--size is too small for that --sheet";
    if (outputs.size() < inputs.size()) return "with several inputs, -o names a folder";
    const Originals originals(inputs);
    for (const Path& output : outputs) {
        if (auto fault = originals.fault_of(output)) return fault;
        if (!has_extension(output, ".png") &&
            !has_extension(fs::weakly_canonical(output, ignored), ".png") &&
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
    const float start = shot.level.world().time();
    Image sheet;
    for (unsigned moment = 0; moment < request.sheet; ++moment) {
        shot.level.world().set_time(start + shot.duration * static_cast<float>(moment) /
                                                static_cast<float>(request.sheet));
        const Frame& frame = shot.level.world().build_frame(shot.camera, cell.aspect());
        if (frame.shortfall > 0) {
            warnings.push_back(
                diagnose(Code::FullPool,
                         "the view holds too much: {} faces or models were left uncut or left out",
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
    const std::vector<Input> inputs = inputs_of(request, kDrawable);
    std::vector<Path> outputs{request.output};
    if (output_is_a_folder(request, inputs, ".png")) {
        outputs = stems_in(request.output, inputs);
        for (Path& output : outputs) output += ".png";
    }
    if (const auto fault = fault_of(request, inputs, outputs)) return wrong_call(*fault);

    // Whole inputs share out better than bands do. Only `soft` does so: a GL driver has threads
    // of its own.
    const bool side_by_side = outputs.size() > 1 && request.backend != Backend::Gl;
    RenderSettings settings = request.cell();
    if (side_by_side) settings.threads = 1;

    return for_each_input(inputs, side_by_side ? thread_count(request.picture) : 1,
                          [&](size_t i, Warnings& warnings) {
                              render_one(inputs[i].file, outputs[i], request, settings, warnings);
                          });
}

}  // namespace leafcast::cli
