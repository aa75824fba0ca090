#include "leafcast/scene/map/light_styles.h"

#include <algorithm>

namespace leafcast {

std::optional<SwitchedLight> switched_light(const Entity& entity) {
    constexpr int kStartsOff = 1;
    if (!entity.class_name().starts_with("light") || !entity.has("targetname")) return std::nullopt;
    const int style = entity.integer("style");
    if (style < kFirstSwitchedStyle || style >= static_cast<int>(kLightStyles)) return std::nullopt;
    return SwitchedLight{static_cast<uint32_t>(style),
                         entity.has("pattern") ? entity.text("pattern") : "m",
                         !entity.has_flag(kStartsOff)};
}

void build_light_styles(Scene& scene) {
    constexpr std::string_view kPatterns[] = {
        "m",
        "mmnmmommommnonmmonqnmmo",
        "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",
        "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
        "mamamamamama",
        "jklmnopqrstuvwxyzyxwvutsrqponmlkj",
        "nmonqnmomnmomomno",
        "mmmaaaabcdefgmmmmaaaammmaamm",
        "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
        "aaaaaaaazzzzzzzz",
        "mmamammmmammamamaaamammma",
        "abcdefghijklmnopqrrqponmlkjihgfedcba",
        "mmnnmmnnnmmnn",
    };

    std::ranges::copy(kPatterns, scene.light_styles.begin());
    scene.light_styles.back() = std::string(kStyleOff);
    for (const Entity& entity : scene.entities) {
        if (const std::optional<SwitchedLight> light = switched_light(entity))
            scene.light_styles[light->style] = light->starts_on ? light->pattern : kStyleOff;
    }
}

}  // namespace leafcast
