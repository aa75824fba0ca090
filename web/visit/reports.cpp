#include "visit/reports.h"

#include "leafcast/explore/dress.h"
#include "leafcast/web/parcel.h"

namespace leafcast::web {

using nlohmann::json;

json report_level(const Visit& visit) {
    const Explorer& explorer = visit.explorer();
    const Level& level = explorer.world().level();
    json dress = json::array();
    if (const std::optional<ModelNames>& names = explorer.model()) {
        for (const DressChoice& choice : dress_of(explorer.world(), *names))
            dress.push_back(
                {{"label", choice.label}, {"options", choice.options}, {"chosen", choice.chosen}});
    }
    return {{"title", title_of(level)},
            {"isMap", explorer.is_map()},
            {"isBare", visit.is_bare()},
            {"hasSound", level.has_sound()},
            {"hour", level.land.empty() ? json() : json(explorer.world().hour())},
            {"brightness", visit.look().brightness},
            {"mostBrightness", Look::kMostBrightness},
            {"dress", dress}};
}

json report_player(const Visit& visit) {
    Explorer& explorer = visit.explorer();
    const Camera camera = explorer.camera();
    const std::optional<vec2> place = visit.place_in_overview();
    json warnings = json::array();
    for (const Diagnostic& warning : std::exchange(explorer.warnings, {}))
        warnings.push_back(warning.message);
    return {{"isFlying", explorer.play().player().flying},
            {"eye", {camera.eye.x, camera.eye.y, camera.eye.z}},
            {"yaw", camera.angles.y},
            {"place", place ? json{place->x, place->y} : json()},
            {"warnings", warnings}};
}

json report_pick(Visit& visit, vec2 place) {
    constexpr size_t kMostRows = 40;
    constexpr size_t kLongest = 200;
    json rows = json::array();
    const std::optional<Pick> pick = visit.pick(place);
    if (!pick) return rows;
    const auto add = [&](std::string_view label, std::string_view value) {
        if (rows.size() < kMostRows)
            rows.push_back(json::array(
                {printable(label.substr(0, kLongest)), printable(value.substr(0, kLongest))}));
    };
    const Level& level = visit.explorer().world().level();
    const bool has_keys = pick->entity < level.map_entities.size();
    if (has_keys) add("entity", level.value_of(pick->entity, "classname"));
    if (pick->surface != kNone)
        add("texture", level.name_of(level.textures[level.material_of(pick->surface).texture]));
    // The world's keys are the same all over, and long.
    if (!has_keys || pick->entity == 0) return rows;
    for (const KeyValue& pair : level.keys_of(pick->entity)) {
        if (level.text_at(pair.key) != "classname")
            add(level.text_at(pair.key), level.text_at(pair.value));
    }
    return rows;
}

}  // namespace leafcast::web
