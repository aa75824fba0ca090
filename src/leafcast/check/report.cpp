#include "leafcast/check/report.h"

#include <set>

#include "leafcast/check/parts.h"
#include "leafcast/scene/bsp_scene.h"
#include "leafcast/scene/port_files.h"

namespace leafcast {
namespace {

bool is_told_as_a_need(const Diagnostic& warning) {
    constexpr std::array kCodes{Code::MissingTexture, Code::MissingSky, Code::MissingPalette,
                                Code::MissingModel, Code::MissingCompanion};
    return std::ranges::count(kCodes, warning.code) > 0;
}

/// The game reads words, or text in quotation marks.
std::string resource_line(const std::string& name) {
    const bool is_plain = printable(name) == name && name.find('"') == std::string::npos;
    if (!is_plain) return "// cannot be listed: " + printable(name) + "\n";
    return name.find_first_of(" {}()',") == std::string::npos ? name + "\n" : '"' + name + "\"\n";
}

}  // namespace

Result<Report> check_map(GameFiles& files, Warnings& warnings) {
    return attempt([&] {
        const Buffer bytes = require(require(files.input()).read());
        Bsp bsp = require(read_input_map(bytes, files, warnings));
        Report report;
        report.limits = limits_of(bsp);
        const size_t textures = bsp.textures.size();
        const Scene scene =
            require(build_scene(std::move(bsp), files.beside_input(".lit"), files, {}, warnings));
        std::erase_if(warnings, is_told_as_a_need);
        report.needs = needs_of(scene, textures, files);
        report.loose_targets = loose_targets_of(scene);
        add_limits_of(scene, report.needs, report.limits);
        return report;
    });
}

std::string resource_list(const Report& report, GameFiles& files) {
    const std::string stem = files.input_path().stem().string();
    std::set<std::string> names;
    const auto add = [&](const Path& file) {
        if (!file.empty() && !files.is_of_base_game(file)) names.insert(files.name_of(file));
    };
    for (const char* extra : {"maps/{}.bsp", "maps/{}.txt", "maps/{}_detail.txt", "maps/{}.lit",
                              "overviews/{}.txt", "overviews/{}.bmp", "overviews/{}.tga"}) {
        if (const std::optional<File> file = files.find(formatted(fmt::runtime(extra), stem)))
            add(file->path());
    }

    std::string text = formatted("// What a client needs for {}\n", printable(stem));
    for (const Need& need : report.needs) {
        // Every game has its own of these, which a download would not replace.
        if (need.kind == Need::Kind::Decal || need.kind == Need::Kind::Palette ||
            need.kind == Need::Kind::Sentence)
            continue;
        if (need.state != Need::State::Unlisted) add(need.file);
        if (need.is_lacking())
            text += formatted("// {}: {}\n", need.state_name(), printable(need.name));
    }
    for (const std::string& name : names) text += resource_line(name);
    return text;
}

}  // namespace leafcast
