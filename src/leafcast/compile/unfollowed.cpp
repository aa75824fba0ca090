#include "leafcast/compile/unfollowed.h"

#include <map>

#include "leafcast/base/text.h"

namespace leafcast::compiler {
namespace {

constexpr std::string_view kClasses =
    "info_angularfade info_chopscale info_compile_parameters info_hullshape info_overview_point "
    "info_smoothvalue info_translucent light_bounce misc_external_map";
constexpr std::string_view kKeys =
    "zhlt_chopdown zhlt_chopup zhlt_clipnodedetaillevel zhlt_coplanarpriority zhlt_copylight "
    "zhlt_customshadow zhlt_embedlightmap zhlt_hull1 zhlt_hull2 zhlt_hull3 zhlt_striprad "
    "zhlt_studioshadow zhlt_stylecoring zhlt_transform _diffuse_light2 _lightmap_scale _lmscale "
    "_project_texture _selfshadow _shadowself _shadowworldonly";

bool is_unfollowed(const Entity& entity, std::string_view key) {
    return is_among(key, kKeys) || key.starts_with("_surflight_") ||
           (key == "_deviance" && entity.integer("_sun") == 0);
}

}  // namespace

void warn_of_unfollowed(std::span<const MapEntity> entities, Warnings& warnings) {
    for (const MapEntity& entity : entities) {
        const auto warn = [&](std::string_view what) {
            warnings.push_back(diagnose(
                Code::UnreadText, "line {}: leafcast does not follow {:.64}", entity.line, what));
        };
        if (is_among(entity.class_name(), kClasses)) warn(entity.class_name());
        for (const auto& [key, value] : entity.keys) {
            // Editors write every key of a class, most as nothing or as 0.
            if (value.find_first_not_of("0. ") != std::string::npos && is_unfollowed(entity, key))
                warn(key);
        }
    }
}

void add_gathered(const Warnings& each, Warnings& warnings) {
    constexpr std::string_view kOpening = "line ";
    struct Kind {
        size_t place;
        std::vector<std::string> other_lines{};
    };
    std::map<std::string_view, Kind> kinds;
    for (const Diagnostic& warning : each) {
        const std::string_view text = warning.message;
        const size_t colon = text.starts_with(kOpening) ? text.find(':') : std::string_view::npos;
        if (colon != std::string_view::npos) {
            const auto [kind, is_new] =
                kinds.try_emplace(text.substr(colon), Kind{warnings.size()});
            if (!is_new) {
                kind->second.other_lines.emplace_back(
                    text.substr(kOpening.size(), colon - kOpening.size()));
                continue;
            }
        }
        warnings.push_back(warning);
    }
    for (const auto& [text, kind] : kinds) {
        if (!kind.other_lines.empty())
            warnings[kind.place].message +=
                formatted("; also at line{} {}", kind.other_lines.size() == 1 ? "" : "s",
                          some_of(kind.other_lines));
    }
}

}  // namespace leafcast::compiler
