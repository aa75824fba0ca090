#include <chrono>

#include "batch.h"
#include "check_report.h"
#include "leafcast/formats/bsp_writer.h"
#include "leafcast/formats/lit.h"
#include "request/run_files.h"

namespace leafcast::cli {
namespace {

/// The `.pts` file of a leak's path. It has a point every few units, since the games draw each as a
/// dot. Editors join them up.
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
                                            "; only the entities were compiled",
                                            "; only the light and the entities were compiled"};
    print_to(stdout, "{}: {}, {} faces, {} leaves, {} KB, in {:.1f} s{}\n",
             printable(output.string()), name_of(bsp.format), bsp.faces.size(), bsp.vis_leaves,
             kilobytes(map.bsp.size()), seconds, kReused[static_cast<size_t>(map.reused)]);
}

/// Whether it holds only numbers. The user may keep something else in a file named `.pts`.
bool is_point_file(Bytes bytes) {
    return as_text(bytes).find_first_not_of("0123456789+-.eE \t\r\n") == std::string_view::npos;
}

/// The engine that must load a map when `--engine` names none. It is the game folder's `usual` one,
/// if that reads the map's format.
MapEngine default_engine_for(const Bsp& bsp, MapEngine usual) {
    if (usual == MapEngine::Xash3d) return usual;
    if (bsp.format == BspFormat::Bsp2) return MapEngine::QuakeSpasm;
    const bool is_for_quake = bsp.game() == Game::Quake;
    if (is_of_quake(usual) == is_for_quake) return usual;
    return is_for_quake ? MapEngine::Quake : MapEngine::HalfLife;
}

/// One compile, and all that it does to the files round its output.
class CompileJob {
public:
    CompileJob(const OutputPath& output, const Request& request, const RunFiles& disk,
               Warnings& warnings)
        : output_(output),
          request_(request),
          outputs_(disk.outputs()),
          warnings_(warnings),
          files_(disk.open(request.inputs[0], warnings)) {}

    void run() {
        const auto start = std::chrono::steady_clock::now();
        require(outputs_.check(output_));
        const Buffer earlier_bytes = require(Outputs::earlier(output_));
        const CompiledMap made = compile(earlier_bytes);
        Warnings ignored;
        const Bsp bsp = require(read_bsp(made.bsp, ignored));
        const Bsp earlier = read_bsp(earlier_bytes, ignored).value_or(Bsp());
        refuse_to_lose_textures(earlier, bsp, made);
        refuse_what_will_not_load(bsp);
        write(made.bsp, bsp, earlier);
        if (!made.portals.empty())
            require(outputs_.write(output_.with_extension(".prt"), bytes_of_text(made.portals)));
        if (!leaks_ && is_point_file(Outputs::earlier(points_).value_or(Buffer{0})))
            std::ignore = outputs_.remove(points_);
        print_summary(
            output_.whole(), bsp, made,
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }

private:
    CompiledMap compile(Bytes earlier) {
        Result<void> points;
        CompileOptions options = request_.open.compile;
        options.earlier = request_.compiles_anew ? Bytes() : earlier;
        options.on_leak = [&](std::span<const vec3> path) {
            leaks_ = true;
            points = attempt([&] {
                if (!is_point_file(require(Outputs::earlier(points_))))
                    refuse(Code::CannotWrite, "{} is not a point file, and is left as it is",
                           points_.whole().string());
                require(outputs_.write(points_, point_file(path)));
            });
        };
        Result<CompiledMap> map = compile_with_meter(files_, options, request_, warnings_);
        if (!points) warnings_.push_back(points.error());
        if (!map && leaks_ && map.error().code == Code::Leak) {
            if (points)
                map.error().message +=
                    formatted("; load {} in the editor to see the way", points_.whole().string());
            map.error().message +=
                ". A map that is only an object, such as a box of ammunition, takes --allow-leaks";
        }
        return require(std::move(map));
    }

    void refuse_to_lose_textures(const Bsp& earlier, const Bsp& bsp,
                                 const CompiledMap& made) const {
        std::map<std::string, const Miptex*> had;
        for (const Miptex& texture : earlier.textures) had[lower_case(texture.name)] = &texture;
        const std::set<std::string> missing(made.missing_textures.begin(),
                                            made.missing_textures.end());
        std::vector<std::string> lost;
        for (const Miptex& now : bsp.textures) {
            const auto found = had.find(lower_case(now.name));
            if (found == had.end() || !now.indices.empty()) continue;
            const Miptex& before = *found->second;
            const bool is_missing = missing.contains(now.name);
            // A texture that stays in its WAD still gives the map its size.
            if (before.indices.empty()
                    ? is_missing && (before.width != now.width || before.height != now.height)
                    : is_missing || (request_.open.compile.embed_textures &&
                                     request_.open.compile.embedded_wads.empty()))
                lost.push_back(now.name);
        }
        if (lost.empty()) return;
        refuse(Code::CannotWrite,
               "{} is left as it is: it has textures that are now in no WAD ({}). Name the WADs "
               "with --wad or --game, or delete it",
               output_.whole().string(), some_of(lost));
    }

    /// Most Quake engines read colour only from a `.lit`, and an old one would no longer fit.
    void write(Bytes map, const Bsp& bsp, const Bsp& earlier) {
        const OutputPath lit = output_.with_extension(".lit");
        const Buffer old_colour =
            bsp.game() == Game::Quake ? require(Outputs::earlier(lit)) : Buffer();
        const Buffer colour = write_lit(bsp.light);
        const bool is_anothers =
            !old_colour.empty() && old_colour != colour && old_colour != write_lit(earlier.light);
        if (is_anothers && bsp.light == earlier.light && !bsp.light.empty())
            return write_and_keep(map, lit);

        std::vector<Outputs::Contents> files;
        if (is_anothers) files.push_back({free_name_beside(lit), old_colour});
        if (old_colour != colour && bsp.game() == Game::Quake &&
            (has_color(bsp.light) || !old_colour.empty()))
            files.push_back({lit, colour});
        files.push_back({output_, map});
        require(outputs_.write(files));
        if (!is_anothers) return;
        warnings_.push_back(
            diagnose(Code::KeptFile,
                     "{} was not leafcast's, and does not go with the new light: it is now {}",
                     lit.whole().string(), files[0].path.whole().string()));
    }

    /// The light is as it was, so somebody's own colour for it still holds. If that was newer than
    /// the map, it must stay so, or it would be taken for stale.
    void write_and_keep(Bytes map, const OutputPath& lit) {
        const bool was_newer = time_written(lit.whole()) >= time_written(output_.whole());
        require(outputs_.write(output_, map));
        if (was_newer) copy_time_written(output_.whole(), lit.whole());
        warnings_.push_back(diagnose(
            Code::KeptFile, "{} is not leafcast's, and is kept, since the light has not changed",
            lit.whole().string()));
    }

    static OutputPath free_name_beside(const OutputPath& lit) {
        for (int number = 1;; ++number) {
            OutputPath name =
                lit.with_extension(number == 1 ? ".lit.bak" : formatted(".lit.bak{}", number));
            if (type_at(name.whole()) == FileType::Absent) return name;
        }
    }

    void refuse_what_will_not_load(const Bsp& bsp) {
        const MapEngine engine = request_.engine.value_or(default_engine_for(bsp, files_.engine()));
        const Report report = check_alone(bsp, files_, engine);
        if (request_.charts_limits) print_limits(report);
        if (request_.is_for_no_engine) return;
        std::vector<std::string> faults = report.faults;
        for (const LimitUse& use : report.limits) {
            if (use.is_over())
                faults.push_back(formatted("it has {} of {} {}", use.used, use.limit, use.name));
        }
        if (!faults.empty())
            refuse(Code::GameWillNotLoad,
                   "{} would not load the map: {}. If it is for another engine, name that with "
                   "--engine",
                   title_of(engine), some_of(faults));
    }

    const OutputPath& output_;
    const OutputPath points_ = output_.with_extension(".pts");
    const Request& request_;
    Outputs& outputs_;
    Warnings& warnings_;
    GameFiles files_;
    bool leaks_ = false;
};

}  // namespace

int compile(const Request& request) {
    const Input input[] = {{request.inputs[0]}};
    const Path name = input[0].file.filename().replace_extension(".bsp");
    const OutputPath output = request.output.empty() ? OutputPath{input[0].file.parent_path(), name}
                              : output_is_a_folder(request, input, ".bsp")
                                  ? OutputPath{request.output, name}
                                  : OutputPath{request.output};
    const RunFiles disk(request);
    if (const auto fault = disk.fault_of(output)) return wrong_call(*fault);
    if (!has_extension(output.whole(), ".bsp"))
        return wrong_call("-o must end in .bsp, or name a folder");
    return for_one_input(input[0].file, [&](Warnings& warnings) {
        CompileJob(output, request, disk, warnings).run();
    });
}

}  // namespace leafcast::cli
