#include "leafcast/formats/titles.h"

#include <glm/gtc/type_precision.hpp>

#include "leafcast/formats/entities.h"
#include "leafcast/formats/text_file.h"

namespace leafcast {
namespace {

/// A directive such as `$position` holds for every title after it.
void read_directive(const TextLine& line, ScreenText& style, int& effect) {
    const std::string name = lower_case(line.words[0]);
    const vec4 value = parse_numbers(joined(std::span(line.words).subspan(1), " "));
    if (name == "$position") style.place = value;
    if (name == "$effect") effect = static_cast<int>(value.x);
    if (name == "$fadein") style.fade_in = value.x;
    if (name == "$fadeout") style.fade_out = value.x;
    if (name == "$holdtime") style.hold = value.x;
    const glm::u8vec3 color(clamp(vec3(value), 0.0F, 255.0F));
    if (name == "$color") style.color = {color.r, color.g, color.b, 255};
}

}  // namespace

ScreenText with_effect(ScreenText style, int effect) {
    if (effect == 2) style.per_letter = std::exchange(style.fade_in, 0);
    return style;
}

std::map<std::string, Title> read_titles(std::string_view text) {
    std::map<std::string, Title> titles;
    ScreenText style;
    int effect = 0;
    std::string_view name;
    std::optional<std::vector<std::string_view>> body;
    for (const TextLine& line : lines_of(text)) {
        if (body && trimmed(line.text) == "}") {
            titles.try_emplace(lower_case(name),
                               Title{joined(*body, "\n"), with_effect(style, effect)});
            body.reset();
        } else if (body) {
            body->push_back(line.text);
        } else if (trimmed(line.text) == "{") {
            body.emplace();
        } else if (!line.words.empty()) {
            line.words[0].starts_with('$') ? read_directive(line, style, effect)
                                           : void(name = line.words[0]);
        }
    }
    return titles;
}

}  // namespace leafcast
