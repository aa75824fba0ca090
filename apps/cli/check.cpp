#include <nlohmann/json.hpp>

#include "batch.h"
#include "console_report.h"
#include "leafcast/check/report.h"
#include "leafcast/export/output_file.h"
#include "leafcast/render/soft/soft_renderer.h"
#include "leafcast/scene/load.h"
#include "shot.h"

namespace leafcast::cli {
namespace {

using Json = nlohmann::ordered_json;
using State = Need::State;

constexpr std::string_view kCheckable[] = {".bsp"};

/// In the orders of their enumerations.
constexpr std::array kKinds{"wad",   "texture",   "palette", "decal", "sky",
                            "model", "companion", "sprite",  "sound", "sentence"};
constexpr std::array kHeadings{"WADs",   "textures",           "palette", "decals", "sky",
                               "models", "models' companions", "sprites", "sounds", "sentences"};

struct Checked {
    Report report;
    Path game;
    std::string resources;
    std::optional<ConsoleReport> console;

    [[nodiscard]] bool ok() const { return report.lacking() == 0 && (!console || console->fits()); }
};

Json json_of(const Path& map, const Checked& checked) {
    const Report& report = checked.report;
    Json facts{{"path", map.string()},
               {"ok", checked.ok()},
               {"missing_textures", Json::array()},
               {"unused_wads", Json::array()},
               {"needs", Json::array()},
               {"loose_targets", Json::array()},
               {"limits", Json::array()}};
    for (const Need& need : report.needs) {
        Json row{{"kind", kKinds.at(static_cast<size_t>(need.kind))},
                 {"name", need.name},
                 {"state", need.state_name()},
                 {"file", need.file.empty() ? Json() : Json(need.file.string())}};
        if (!need.fault.empty()) row["fault"] = need.fault;
        facts["needs"].push_back(row);
        if (need.kind == Need::Kind::Texture && need.state == State::Missing)
            facts["missing_textures"].push_back(need.name);
        if (need.unused) facts["unused_wads"].push_back(need.name);
    }
    for (const LooseTarget& target : report.loose_targets)
        facts["loose_targets"].push_back({{"entity", target.entity},
                                          {"class", target.class_name},
                                          {"key", target.key},
                                          {"name", target.name}});
    for (const LimitUse& use : report.limits)
        facts["limits"].push_back({{"name", use.name}, {"used", use.used}, {"limit", use.limit}});
    if (checked.console) facts["dreamcast"] = checked.console->json();
    return facts;
}

std::string remark_on(const Need& need, const Path& game) {
    const std::string place = need.file.lexically_proximate(game).string();
    std::string unused = need.unused ? " (listed, but unused)" : "";
    switch (need.state) {
    case State::Missing: return unused;
    case State::Damaged: return formatted("{}: {}", place, need.fault);
    case State::Unlisted: return place + ", where the game will not look";
    default: return (need.file.empty() ? "in the map" : place == need.name ? "" : place) + unused;
    }
}

ConsoleReport try_on_console(GameFiles& files) {
    Warnings ignored;  // the report has said what is missing
    const std::vector<std::byte> block =
        cook(require(load_scene(files, {.sounds = true, .read_gltf = read_gltf}, ignored)));
    const dreamcast::ConsoleLevel cooked =
        dreamcast::cook_for_console(Level::in(block), {}, ignored);
    return {Level::in(cooked.block), cooked.losses};
}

void print_needs(const Checked& checked) {
    std::optional<Need::Kind> kind;
    for (const Need& need : checked.report.needs) {
        if (std::exchange(kind, need.kind) != need.kind)
            print_to(stdout, "  {}\n", kHeadings.at(static_cast<size_t>(need.kind)));
        std::string state = need.state_name();
        if (need.state != State::Found)
            std::ranges::transform(state, state.begin(),
                                   [](char c) { return static_cast<char>(std::toupper(c)); });
        std::string line = printable(
            formatted("    {:<11} {:<32} {}", state, need.name, remark_on(need, checked.game)));
        print_to(stdout, "{}\n", line.erase(line.find_last_not_of(' ') + 1));
    }
}

void print_report(const Path& map, const Checked& checked) {
    const Report& report = checked.report;
    print_to(stdout, "{}\n", printable(map.string()));
    print_needs(checked);
    if (!report.loose_targets.empty()) print_to(stdout, "  targets that name no entity\n");
    for (const LooseTarget& target : report.loose_targets) {
        const std::string hint =
            target.near_miss.empty() ? "" : formatted(" (there is \"{}\")", target.near_miss);
        print_to(stdout, "    {}\n",
                 printable(formatted("entity {}, {}: {} \"{}\"{}", target.entity, target.class_name,
                                     target.key, target.name, hint)));
    }
    print_to(stdout, "  limits of the original engine\n");
    for (const LimitUse& use : report.limits)
        print_to(stdout, "    {:<22} {:>6} of {:<6} {:>4}%{}\n", use.name, use.used, use.limit,
                 100 * use.used / use.limit, use.used > use.limit ? "  OVER" : "");
    if (checked.console) checked.console->print();

    std::vector<std::string> findings;
    const auto tell = [&](ptrdiff_t count, std::string_view what) {
        if (count > 0) findings.push_back(formatted("{} {}", count, what));
    };
    for (const State state : {State::Missing, State::Damaged, State::Unlisted})
        tell(std::ranges::count(report.needs, state, &Need::state), Need::name_of(state));
    if (report.lacking() == 0) findings.insert(findings.begin(), "nothing missing");
    tell(std::ranges::count(report.needs, State::OtherCase, &Need::state),
         "in another letter case");
    tell(std::ranges::count(report.needs, true, &Need::unused), "unused");
    tell(std::ssize(report.loose_targets), "naming no entity");
    tell(std::ranges::count_if(report.limits,
                               [](const LimitUse& use) { return use.used > use.limit; }),
         "over a limit");
    if (checked.console) findings.emplace_back(checked.console->verdict());
    print_to(stdout, "  {}: {}\n", printable(map.filename().string()), joined(findings, ", "));
}

/// Returns whether every map was read, and has all that it needs.
bool print_results(const Request& request, std::span<const Input> maps,
                   std::span<const Result<Checked>> results) {
    Json all = Json::array();
    for (size_t i = 0; i < maps.size(); ++i) {
        const Path& map = maps[i].file;
        if (!results[i]) {
            all.push_back(
                {{"path", map.string()}, {"ok", false}, {"error", results[i].error().message}});
        } else if (request.json) {
            all.push_back(json_of(map, *results[i]));
        } else if (request.resources && request.output.empty()) {
            print_to(stdout, "{}", results[i]->resources);
        } else {
            print_report(map, *results[i]);
        }
    }
    if (request.json) print_json(maps.size() == 1 && maps[0].is_named ? all[0] : all);
    return std::ranges::all_of(
        results, [](const Result<Checked>& result) { return result && result->ok(); });
}

}  // namespace

int check(const Request& request) {
    const std::vector<Input> maps = inputs_of(request, kCheckable);
    const bool writes = !request.output.empty();
    const bool to_folder = writes && output_is_a_folder(request, maps, ".res");
    if (request.resources && maps.size() > 1 && !to_folder)
        return wrong_call("with several maps, --res needs -o FOLDER");
    if (const auto fault = Originals(maps).fault_of(request.output)) return wrong_call(*fault);
    if (writes && !to_folder && !has_extension(request.output, ".res"))
        return wrong_call("-o must end in .res, or name a folder");
    const std::vector<Path> stems = stems_in(request.output, maps);

    const auto check_one = [&](size_t i, Warnings& warnings) {
        GameFiles files = files_of(maps[i].file, request, warnings);
        const Report report = require(check_map(files, warnings));
        const std::string resources = request.resources ? resource_list(report, files) : "";
        const Buffer bytes(resources.begin(), resources.end());
        if (writes)
            require(to_folder ? replace_file(Path(stems[i]).concat(".res"), bytes)
                              : write_file(request.output, bytes));
        return Checked{report, files.game_folder(), resources,
                       request.cook.target == Target::Dreamcast
                           ? std::optional(try_on_console(files))
                           : std::nullopt};
    };
    std::vector<Result<Checked>> results(maps.size());
    for_each_input(maps, thread_count(request.picture), [&](size_t i, Warnings& warnings) {
        results[i] = attempt([&] { return check_one(i, warnings); });
        if (!results[i]) throw Diagnostic(results[i].error());  // so that it is reported too
    });
    return print_results(request, maps, results) ? kSuccess : kUnusableInput;
}

}  // namespace leafcast::cli
