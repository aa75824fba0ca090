#include "leafcast/scene/light_styles.h"

#include <algorithm>

namespace leafcast {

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
    constexpr std::string_view kOff = "a";
    constexpr int kFirstSwitched = 32;
    constexpr int kStartsOff = 1;

    std::ranges::copy(kPatterns, scene.light_styles.begin());
    scene.light_styles.back() = std::string(kOff);
    for (const Entity& entity : scene.entities) {
        if (!entity.class_name().starts_with("light") || !entity.has("targetname")) continue;
        const int style = entity.integer("style");
        if (style < kFirstSwitched || style >= static_cast<int>(kLightStyles)) continue;
        const std::string_view on = entity.has("pattern") ? entity.text("pattern") : "m";
        scene.light_styles[static_cast<size_t>(style)] = entity.has_flag(kStartsOff) ? kOff : on;
    }
}

}  // namespace leafcast
