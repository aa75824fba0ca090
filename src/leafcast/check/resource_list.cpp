#include "leafcast/check/resource_list.h"

#include "leafcast/check/need_list.h"
#include "leafcast/core/checksum.h"
#include "leafcast/formats/text_file.h"

namespace leafcast {
namespace {

constexpr std::string_view kHeading = "// What a client needs for ";
constexpr std::string_view kEnding =
    "// leafcast wrote the lines above, and keeps any that you add. Their sum: ";
constexpr std::string_view kNeverSent = "// never sent to clients: ";

/// Whether the name is where a server keeps its plug-ins, its passwords or its records.
bool is_the_servers_own(std::string_view name) {
    return is_among(name.substr(0, name.find('/')),
                    "addons cfg configs dlls cl_dlls logs scripts save") ||
           is_personal(name) || name.find(':') != std::string_view::npos;
}

/// Whether clients download a file that leafcast found by itself. Its name is in lower case.
bool is_for_clients(std::string_view name) {
    const std::string extension = extension_of(name);
    // The top of a game's folder has its players' screenshots and recordings.
    if (name.find('/') == std::string_view::npos) return is_among(extension, ".wad .bsp .mdl .spr");
    return !is_the_servers_own(name) &&
           (is_sound_name(name) ||
            is_among(extension,
                     ".bsp .wad .mdl .spr .tga .bmp .png .jpg .jpeg .lit .glb .gltf .bin") ||
            (extension == ".txt" && is_content_folder(name.substr(0, name.find('/')))));
}

/// Mods have kinds of their own, so a person's line goes by what the engine refuses to send. But
/// some mods keep a map's own settings in an `.ini`.
bool may_be_added_by_hand(std::string_view spelt) {
    const std::string name = normal_name(spelt);
    const std::string extension = extension_of(name);
    return !spelt.starts_with('/') && !is_the_servers_own(name) &&
           (!is_among(
                extension,
                ".cfg .lst .exe .vbs .com .bat .dll .ini .log .so .dylib .sys .gam .rc .sh") ||
            (extension == ".ini" && name.starts_with("maps/")));
}

/// The game reads words, or text in quotation marks.
std::string resource_line(const std::string& name) {
    const bool is_plain = printable(name) == name && name.find('"') == std::string::npos;
    if (!is_plain) return "// cannot be listed: " + printable(name) + "\n";
    return name.find_first_of(" {}()',") == std::string::npos ? name + "\n" : '"' + name + "\"\n";
}

std::string ending_for(std::string_view lines) {
    return formatted("{}{:08x}", kEnding, checksum_of(lines));
}

bool is_our_comment(std::string_view line) {
    const std::string_view state =
        line.starts_with("// ") ? line.substr(3, line.find(':') - 3) : "";
    return line.starts_with(kHeading) || line.starts_with(kEnding) || state == "cannot be listed" ||
           is_among(state, "missing damaged unlisted");
}

/// Returns all the lines but those that an earlier run wrote. If somebody has edited among those
/// lines, there is no telling whose each is, and all that are not written again stay. A name that a
/// person listed stays theirs, and is taken out of `names`, which gives each file's spelling by its
/// normal name.
std::string kept_lines(std::string_view earlier, std::map<std::string, std::string>& names,
                       Warnings& warnings) {
    std::string before;
    std::string kept;
    std::vector<std::string> never_sent;
    bool is_among_ours = false;
    for (const TextLine& line : lines_of(earlier)) {
        if (line.text.starts_with(kEnding) && line.text == ending_for(before)) {
            kept.clear();
            never_sent.clear();
        }
        before.append(line.text).push_back('\n');
        is_among_ours |= line.text.starts_with(kHeading);
        const bool is_ours = is_among_ours && is_our_comment(line.text);
        is_among_ours &= !line.text.starts_with(kEnding);
        if (is_ours || (line.words.empty() && kept.empty() && trimmed(line.text).empty())) continue;
        const bool is_bare =
            line.words.size() == 1 && line.text.find("//") == std::string_view::npos;
        if (const auto found = is_bare ? names.find(normal_name(line.words[0])) : names.end();
            found != names.end()) {
            if (is_among_ours) continue;
            kept += resource_line(found->second);
            names.erase(found);
            continue;
        }
        const bool may_stay = std::ranges::all_of(line.words, may_be_added_by_hand);
        if (!may_stay) never_sent.emplace_back(trimmed(line.text));
        kept.append(may_stay ? "" : kNeverSent).append(line.text).push_back('\n');
    }
    if (!never_sent.empty())
        warnings.push_back(diagnose(Code::KeptFile,
                                    "its .res named files that a server must not send, and those "
                                    "lines are now comments: {}",
                                    some_of(never_sent)));
    return kept;
}

}  // namespace

std::string resource_list(const Report& report, GameFiles& files, Warnings& warnings,
                          const ResourceOptions& options) {
    const std::string stem = files.input_path().stem().string();
    std::map<std::string, std::string> names;
    const auto add = [&](const Path& file) {
        const std::string name =
            file.empty() || files.is_of_base_game(file) ? "" : files.name_of(file);
        if (is_for_clients(normal_name(name)) &&
            !(options.is_stock && options.is_stock(normal_name(name))))
            names.emplace(normal_name(name), name);
    };
    for (const char* extra :
         {"maps/{}.bsp", "maps/{}.txt", "maps/{}.lit", "overviews/{}.bmp", "overviews/{}.tga"}) {
        if (const std::optional<File> file = files.find(formatted(fmt::runtime(extra), stem)))
            add(file->path());
    }

    std::string text = formatted("{}{}\n", kHeading, printable(stem));
    for (const Need& need : report.needs) {
        // Every game has its own of the first three, which a download would not replace. The next
        // map has a list of its own.
        using enum Need::Kind;
        if (need.kind == Decal || need.kind == Palette || need.kind == Sentence || need.kind == Map)
            continue;
        if (need.state != Need::State::Unlisted && need.state != Need::State::WrongKind)
            add(need.file);
        if (need.is_lacking() && need.state != Need::State::WrongKind)
            text += formatted("// {}: {}\n", need.state_name(), printable(need.name));
    }
    const std::string kept = kept_lines(options.earlier, names, warnings);
    std::set<std::string> sorted;
    for (const auto& [normal, name] : names) sorted.insert(name);
    for (const std::string& name : sorted) text += resource_line(name);
    return text + ending_for(text) + "\n" + kept;
}

std::string_view added_to(std::string_view list) {
    const size_t end = list.find('\n', list.find(kEnding));
    return end == std::string_view::npos ? list : list.substr(end + 1);
}

}  // namespace leafcast
