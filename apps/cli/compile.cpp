#include <chrono>

#include "batch.h"
#include "leafcast/export/output_file.h"
#include "leafcast/formats/bsp_writer.h"
#include "leafcast/formats/lit.h"
#include "shot.h"
#include "source.h"

namespace leafcast::cli {
namespace {

namespace fs = std::filesystem;

/// Nothing if it cannot be read.
Buffer contents_of(const Path& file) {
    const DiskSource disk;
    const std::optional<File> found = File::open(disk, file);
    return found ? found->read().value_or(Buffer()) : Buffer();
}

/// A point every few units, since the games draw each as a dot. Editors join them up.
Buffer point_file(std::span<const vec3> path) {
    constexpr float kSpacing = 8;
    std::string text;
    const auto add = [&](vec3 point) {
        text += formatted("{:.2f} {:.2f} {:.2f}\n", point.x, point.y, point.z);
    };
    add(path[0]);
    for (size_t i = 1; i < path.size(); ++i) {
        const auto steps = static_cast<int>(distance(path[i - 1], path[i]) / kSpacing) + 1;
        for (int step = 1; step <= steps; ++step)
            add(mix(path[i - 1], path[i], static_cast<float>(step) / static_cast<float>(steps)));
    }
    return {text.begin(), text.end()};
}

void print_summary(const Path& output, const Bsp& bsp, const CompiledMap& map, double seconds) {
    constexpr std::string_view kReused[] = {"", "; vis is as it was",
                                            "; only the entities were compiled"};
    print_to(stdout, "{}: {}, {} faces, {} leaves, {} KB, in {:.1f} s{}\n",
             printable(output.string()), name_of(bsp.format), bsp.faces.size(), bsp.vis_leaves,
             kilobytes(map.bsp.size()), seconds, kReused[static_cast<size_t>(map.reused)]);
}

void compile_to(const Path& output, const Request& request, Warnings& warnings) {
    const auto start = std::chrono::steady_clock::now();
    const Path points = Path(output).replace_extension(".pts");
    const Buffer earlier = request.compiles_anew ? Buffer() : contents_of(output);
    bool leaks = false;
    CompileOptions options = request.compile;
    options.earlier = earlier;
    options.on_leak = [&](std::span<const vec3> path) {
        leaks = true;
        require(replace_file(points, point_file(path)));
    };
    GameFiles files = files_of(request.inputs[0], request, warnings);
    Result<CompiledMap> map = compile_with_meter(files, options, request, warnings);
    if (!map && leaks && map.error().code == Code::Leak)
        map.error().message += formatted("; load {} in the editor to see the way", points.string());
    const CompiledMap made = require(std::move(map));

    Warnings ignored;
    const Bsp bsp = require(read_bsp(made.bsp, ignored));
    require(write_file(output, made.bsp));
    // Most Quake engines read colour only from a .lit, and an old one would no longer fit.
    const Path lit = Path(output).replace_extension(".lit");
    std::error_code error;
    if (bsp.game() == Game::Quake && (has_color(bsp.light) || fs::exists(lit, error)))
        require(replace_file(lit, write_lit(bsp.light)));
    if (!leaks) fs::remove(points, error);
    print_summary(output, bsp, made,
                  std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

}  // namespace

int compile(const Request& request) {
    const Input input[] = {{request.inputs[0]}};
    const Path name = input[0].file.filename().replace_extension(".bsp");
    Path output = request.output;
    if (output.empty()) {
        output = input[0].file.parent_path() / name;
    } else if (output_is_a_folder(request, input, ".bsp")) {
        output /= name;
    }
    if (const auto fault = Originals(input).fault_of(output)) return wrong_call(*fault);
    if (!has_extension(output, ".bsp")) return wrong_call("-o must end in .bsp, or name a folder");
    return for_one_input(input[0].file,
                         [&](Warnings& warnings) { compile_to(output, request, warnings); });
}

}  // namespace leafcast::cli
