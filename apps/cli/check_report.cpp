#include "check_report.h"

#include <nlohmann/json.hpp>

namespace leafcast::cli {
namespace {

using State = Need::State;

/// Names for JSON and headings for text, both in the order of Need::Kind.
constexpr std::array kKinds{"wad",     "texture",   "palette", "decal", "sky",
                            "model",   "companion", "sprite",  "sound", "sentence",
                            "picture", "list",      "script",  "map"};
constexpr std::array kHeadings{
    "WADs",    "textures", "palette",   "decals",   "sky",   "models",  "models' companions",
    "sprites", "sounds",   "sentences", "pictures", "lists", "scripts", "maps"};

std::string remark_on(const Need& need, const Path& game) {
    const std::string place = need.file.lexically_proximate(game).string();
    std::string unused = need.unused ? " (listed, but unused)" : "";
    switch (need.state) {
    case State::Missing: return unused;
    case State::Damaged: return formatted("{}: {}", place, need.fault);
    case State::WrongKind: return "no such file is read, nor sent to clients";
    case State::Unlisted: return place + ", where the game will not look";
    default: return (need.file.empty() ? "in the map" : place == need.name ? "" : place) + unused;
    }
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

}  // namespace

Json json_of(const Path& map, const Checked& checked) {
    const Report& report = checked.report;
    Json facts{{"path", map.string()},
               {"ok", checked.ok()},
               {"engine", kMapEngineNames.at(static_cast<size_t>(report.engine))},
               {"faults", report.faults},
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

std::string summary_of(const Checked& checked) {
    const Report& report = checked.report;
    std::vector<std::string> findings;
    const auto tell = [&](ptrdiff_t count, std::string_view what) {
        if (count > 0) findings.push_back(formatted("{} {}", count, what));
    };
    for (const State state : {State::Missing, State::Damaged, State::Unlisted})
        tell(std::ranges::count(report.needs, state, &Need::state), Need::name_of(state));
    tell(std::ranges::count(report.needs, State::WrongKind, &Need::state), "of the wrong kind");
    if (report.lacking() == 0) findings.emplace_back("nothing missing");
    tell(std::ranges::count(report.needs, State::OtherCase, &Need::state),
         "in another letter case");
    tell(std::ranges::count(report.needs, true, &Need::unused), "unused");
    tell(std::ssize(report.loose_targets), "naming no entity");
    tell(std::ranges::count_if(report.limits, &LimitUse::is_over),
         formatted("over a limit of {}", title_of(report.engine)));
    tell(std::ssize(report.faults), formatted("that {} stops on", title_of(report.engine)));
    if (checked.console) findings.emplace_back(checked.console->verdict());
    return joined(findings, ", ");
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
    if (!report.faults.empty()) print_to(stdout, "  {} stops on these\n", title_of(report.engine));
    for (const std::string& fault : report.faults) print_to(stdout, "    {}\n", printable(fault));
    print_limits(report);
    if (checked.console) checked.console->print();

    print_to(stdout, "  {}: {}\n", printable(map.filename().string()), summary_of(checked));
}

void print_limits(const Report& report) {
    print_to(stdout, "  limits of {} (--engine {})\n", title_of(report.engine),
             kMapEngineNames.at(static_cast<size_t>(report.engine)));
    for (const LimitUse& use : report.limits)
        print_to(stdout, "    {:<22} {:>6} of {:<6} {:>4}%{}\n", use.name, use.used, use.limit,
                 100 * use.used / use.limit, use.is_over() ? "  OVER" : "");
}

}  // namespace leafcast::cli
