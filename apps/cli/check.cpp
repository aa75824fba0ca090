#include <nlohmann/json.hpp>

#include "batch.h"
#include "check_report.h"
#include "download_pack.h"
#include "leafcast/check/resource_list.h"
#include "leafcast/cook/cook.h"
#include "leafcast/formats/text_file.h"
#include "leafcast/scene/load.h"
#include "request/run_files.h"

namespace leafcast::cli {
namespace {

constexpr std::string_view kCheckable[] = {".bsp"};

ConsoleReport try_on_console(GameFiles& files) {
    Warnings ignored;  // the report has said what is missing
    const std::vector<std::byte> block =
        cook(require(load_scene(files, {.sounds = true, .read_gltf = read_gltf}, ignored)));
    const dreamcast::ConsoleLevel cooked =
        dreamcast::cook_for_console(Level::in(block), {}, ignored);
    return {Level::in(cooked.block), cooked.losses};
}

/// The files that every client has: all below some folders, and those that some lists name.
class Stock {
public:
    Stock(std::span<const Path> sources, const RunFiles& disk) : index_(disk) {
        for (const Path& source : sources) {
            const std::optional<File> list = File::open(disk, source);
            if (!list) folders_.push_back(source);
            const std::string text = list ? require(list->read_text()) : "";
            for (const TextLine& line : lines_of(text)) {
                if (!line.words.empty())
                    names_.insert(
                        normal_name(line.words.size() == 1 ? line.words[0] : trimmed(line.text)));
            }
        }
    }

    bool has(const std::string& name) {
        return names_.contains(name) || std::ranges::any_of(folders_, [&](const Path& folder) {
                   return !index_.spellings(folder, name).empty();
               });
    }

private:
    FileIndex index_;
    std::vector<Path> folders_;
    std::set<std::string> names_;
};

class Checker {
public:
    Checker(const Request& request, std::span<const Input> maps, bool to_folder,
            const RunFiles& disk)
        : request_(request),
          maps_(maps),
          to_folder_(to_folder),
          disk_(disk),
          stock_(request.stock, disk),
          results_(maps.size()),
          pack_(request.output) {}

    void check(size_t i, Warnings& warnings) {
        results_[i] = attempt([&] { return checked(maps_[i], warnings); });
        if (!results_[i]) throw Diagnostic(results_[i].error());  // so that it is reported too
    }

    void show(size_t i) {
        const Result<Checked> result = std::exchange(results_[i], {});
        const Path& map = maps_[i].file;
        all_ok_ &= result && result->ok();
        has_packed_ |= request_.packs && result;
        if (request_.json) {
            const Json facts = result
                                   ? json_of(map, *result)
                                   : Json{{"path", map.string()},
                                          {"ok", false},
                                          {"error", maps_[i].fault.empty() ? result.error().message
                                                                           : maps_[i].fault}};
            maps_.size() == 1 && maps_[0].is_named ? print_json(facts)
                                                   : print_json_element(facts, i, maps_.size());
        } else if (result && request_.resources && request_.output.empty()) {
            print_to(stdout, "{}", result->resources);
            if (!result->ok())
                report(map, "error",
                       {Code::GameWillNotLoad,
                        summary_of(*result) + "; check it without --res to see which"});
        } else if (result) {
            print_report(map, *result);
        }
    }

    [[nodiscard]] bool all_ok() const { return all_ok_; }

    /// Writes the download pack, of those maps that could be read.
    void write_pack() {
        if (!has_packed_) return;
        const Result<size_t> files = attempt([&] { return pack_.write(disk_.outputs()); });
        all_ok_ &= files.has_value();
        if (!files) return report("leafcast", "error", files.error());
        if (!request_.json)
            print_to(stdout, "packed {} files in {}\n", *files,
                     printable(request_.output.string()));
    }

private:
    Checked checked(const Input& map, Warnings& warnings) {
        GameFiles files = disk_.open(map.file, warnings);
        Checked found{require(check_map(files, warnings, read_gltf)), files.game_folder(), "",
                      std::nullopt};
        if (request_.resources)
            found.resources = list_resources(map, found.report, files, warnings);
        found.is_whole_in_pack =
            !request_.packs || pack_.add(found.report, files, leaving_out_stock(), warnings);
        if (request_.cook.target == Target::Dreamcast) {
            found.console = try_on_console(files);
            found.is_for_an_engine = request_.engine.has_value();
        }
        return found;
    }

    ResourceOptions leaving_out_stock(std::string_view earlier = {}) {
        return {earlier, [this](const std::string& name) { return stock_.has(name); }};
    }

    std::string list_resources(const Input& map, const Report& report, GameFiles& files,
                               Warnings& warnings) {
        // A server looks for the very name of the map, so these are never numbered.
        const OutputPath output{request_.output,
                                to_folder_ ? map.folder / map.file.stem().concat(".res") : Path()};
        const bool writes = !request_.output.empty();
        const Result<std::string> earlier =
            read_text(writes ? require(Outputs::earlier(output)) : Buffer());
        if (!earlier)
            refuse(Code::CannotWrite, "{} is left as it is: {}", output.whole().string(),
                   earlier.error().message);
        std::string text = resource_list(report, files, warnings, leaving_out_stock(*earlier));
        if (writes && text != *earlier) require(disk_.outputs().write(output, bytes_of_text(text)));
        return text;
    }

    const Request& request_;
    std::span<const Input> maps_;
    bool to_folder_;
    const RunFiles& disk_;
    Stock stock_;
    std::vector<Result<Checked>> results_;
    DownloadPack pack_;
    bool has_packed_ = false;
    bool all_ok_ = true;
};

}  // namespace

int check(const Request& request) {
    const std::vector<Input> maps = inputs_of(request, kCheckable);
    const bool writes = !request.output.empty();
    const char* kind = request.packs ? ".zip" : ".res";
    const bool to_folder = writes && output_is_a_folder(request, maps, kind);
    if (request.resources && maps.size() > 1 && !to_folder)
        return wrong_call("with several maps, --res needs -o FOLDER");
    RunFiles disk(request, maps.size());
    if (const auto fault = writes ? disk.fault_of({request.output}) : std::nullopt)
        return wrong_call(*fault);
    if (writes && !to_folder && !has_extension(request.output, kind))
        return wrong_call(formatted("-o must end in {}, or name a folder", kind));

    const Result<int> status = attempt([&] {
        Checker checker(request, maps, to_folder, disk);
        for_each_input(
            maps, thread_count(request.picture.threads),
            [&](size_t i, Warnings& warnings) { checker.check(i, warnings); },
            [&](size_t i) { checker.show(i); });
        checker.write_pack();
        return checker.all_ok() ? kSuccess : kUnusableInput;
    });
    return status ? disk.finish(*status) : wrong_call("--stock: " + status.error().message);
}

}  // namespace leafcast::cli
