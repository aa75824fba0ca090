#include "leafcast/compile/light/rad_files.h"

#include "leafcast/compile/light/light_reader.h"
#include "leafcast/formats/text_file.h"

namespace leafcast::compiler {
namespace {

/// Half-Life's own textures that give light have a ~ in their names.
void warn_of_no_rad(const Plan& plan, Warnings& warnings) {
    const auto gives_light = [](const Entity& entity) {
        return is_among(entity.class_name(), "info_texlights light_surface");
    };
    if (plan.rules != LightRules::HalfLife || std::ranges::any_of(plan.entities, gives_light))
        return;
    std::vector<std::string> lamps;
    std::ranges::copy_if(plan.textures, std::back_inserter(lamps), [](const std::string& name) {
        return name.find('~') != std::string::npos;
    });
    if (!lamps.empty())
        warnings.push_back(diagnose(
            Code::LostLight,
            "no lights.rad was found, so these textures give no light: {}. Name one with --lights",
            some_of(lamps)));
}

/// Adds the lines of a `.rad` file: a name, and numbers as for `_light`. Returns those that are not
/// of that form, which are left out.
std::vector<std::string> read_texture_lights(std::string_view text, TextureLights& lights) {
    std::vector<std::string> unread;
    for (const TextLine& line : lines_of(text)) {
        if (line.words.empty() || line.words[0].starts_with('#') || line.words[0].starts_with(';'))
            continue;
        const std::string numbers = joined(std::span(line.words).subspan(1), " ");
        if (!numbers.empty() &&
            numbers.find_first_not_of("0123456789+-.eE ") == std::string::npos) {
            lights[lower_case(line.words[0])] = intensity_of(numbers);
        } else {
            unread.push_back(formatted("line {} ({:.64})", line.number, trimmed(line.text)));
        }
    }
    return unread;
}

}  // namespace

TextureLights texture_lights_of(const Plan& plan, GameFiles& files, std::span<const Path> named,
                                Warnings& warnings) {
    const DiskSource disk;
    std::vector<std::optional<File>> found{files.find("lights.rad"), files.beside_input(".rad")};
    for (const Path& path : named) {
        if (!found.emplace_back(File::open(disk, path)))
            refuse(Code::CannotRead, "there is no file {}", path.string());
    }
    if (std::ranges::none_of(found, [](const auto& file) { return file.has_value(); }))
        warn_of_no_rad(plan, warnings);
    TextureLights lights;
    for (const std::optional<File>& file : found) {
        if (!file) continue;
        const Result<std::string> text = file->read_text();
        if (!text) {
            warnings.push_back(unusable(*file, text.error()));
        } else if (const std::vector<std::string> unread = read_texture_lights(*text, lights);
                   !unread.empty()) {
            warnings.push_back(diagnose(Code::UnreadText,
                                        "{} has lines that are not used: {}. Each is to be a name "
                                        "and numbers, with a point and no comma for decimals",
                                        file->path().string(), some_of(unread)));
        }
    }
    return lights;
}

}  // namespace leafcast::compiler
