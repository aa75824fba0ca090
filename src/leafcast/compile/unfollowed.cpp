#include "leafcast/compile/unfollowed.h"

#include <map>

#include "leafcast/base/text.h"

namespace leafcast::compiler {
namespace {

/// The keys of ericw-tools that are not followed.
constexpr std::string_view kKeys =
    "_autominlight _bleed _bouncestyled _chop_order _compilerstyle_start _dirt_off_radius "
    "_dirt_on_radius _dirtangle _dirtmode _hulls _light_alpha _light_channel_mask _lightcolorscale "
    "_lightgrid _lightmap_scale _lmscale _maxlight _minlight_dirt _minlight_exclude "
    "_minlight_mottle _object_channel_mask _omitbrushes _phong_angle_concave _phong_group "
    "_project_texture _selfshadow _shadow_channel_mask _shadowself _shadowworldonly _sky_surface "
    "_spotlightautofalloff _sun2 _suntexture _surflightskydist _surflightskyscale "
    "_world_units_per_luxel";
/// Those of info_compile_parameters that would change the map.
constexpr std::string_view kParameters =
    "circus customshadowwithbounce dscale hullfile nocliphull noopt rgbtransfers";

bool is_unfollowed(const Entity& entity, std::string_view key) {
    return is_among(key, kKeys) || (key == "_deviance" && entity.integer("_sun") == 0) ||
           (entity.class_name() == "info_compile_parameters" && is_among(key, kParameters)) ||
           (entity.class_name() == "info_portal" && key == "neighbor" && entity.integer(key) > 1);
}

}  // namespace

void warn_of_unfollowed(std::span<const MapEntity> entities, Warnings& warnings) {
    for (const MapEntity& entity : entities) {
        const auto warn = [&](std::string_view what) {
            warnings.push_back(diagnose(Code::UnreadText, "{}: leafcast does not follow {:.64}",
                                        entity.place.text(), what));
        };

        if (entity.class_name() == "func_illusionary_visblocker") warn(entity.class_name());
        for (const auto& [key, value] : entity.keys) {
            // Editors write every key of a class, most as nothing or as 0.
            if (value.find_first_not_of("0. ") != std::string::npos && is_unfollowed(entity, key))
                warn(key);
        }
    }
}

void add_gathered(const Warnings& each, Warnings& warnings) {
    struct Kind {
        size_t place;
        std::vector<std::string> other_places{};
    };
    std::map<std::string_view, Kind> kinds;
    for (const Diagnostic& warning : each) {
        const std::string_view text = warning.message;
        const size_t colon = text.starts_with("line ") || text.starts_with("entity ")
                                 ? text.find(':')
                                 : std::string_view::npos;
        if (colon != std::string_view::npos) {
            const auto [kind, is_new] =
                kinds.try_emplace(text.substr(colon), Kind{warnings.size()});
            if (!is_new) {
                kind->second.other_places.emplace_back(text.substr(0, colon));
                continue;
            }
        }
        warnings.push_back(warning);
    }
    for (const auto& [text, kind] : kinds) {
        if (!kind.other_places.empty())
            warnings[kind.place].message += "; also at " + some_of(kind.other_places);
    }
}

}  // namespace leafcast::compiler
