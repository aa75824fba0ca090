#include "leafcast/formats/editor_files.h"

#include "leafcast/core/limits.h"
#include "leafcast/formats/checks.h"

namespace leafcast {

uint32_t EditorReader::count() {
    const auto value = read<uint32_t>();
    if (value > remaining())
        refuse(Code::Truncated, "cut short or damaged: it lists {} things in its last {} bytes",
               value, remaining());
    return value;
}

dvec3 EditorReader::point() {
    const auto value = read<vec3>();
    if (!are_coordinates(vec4(value, 0)))
        refuse(Code::BadMapText, "a point is over {} units from the origin", limits::kCoordinate);
    return value;
}

dvec4 EditorReader::texture_axis() {
    const dvec3 direction = point();
    return {direction, read<float>()};
}

uint32_t SourceBuilder::add_entity() {
    const uint32_t number = size_of(source_.entities);
    check_limit(number + 1, limits::kEntities, "entities");
    source_.entities.emplace_back().place = {.entity = number};
    return number;
}

void SourceBuilder::add_brush(uint32_t entity) {
    std::vector<MapBrush>& brushes = source_.entities[entity].brushes;
    brushes.push_back({{}, {.entity = entity, .brush = size_of(brushes)}});
    check_limit(++sides_, limits::kSourceSides, "sides of brushes");
}

void SourceBuilder::add_side(uint32_t entity, std::optional<ExactPlane> plane, std::string texture,
                             std::array<dvec4, 2> texels, dvec2 scale) {
    MapBrush& brush = source_.entities[entity].brushes.back();
    scale_texels(texels, scale, brush.place);
    if (!plane) brush.lost_side = brush.place;
    if (plane) brush.sides.push_back({*plane, std::move(texture), texels});
    check_limit(brush.sides.size(), limits::kBrushSides, "sides of one brush");
    check_limit(++sides_, limits::kSourceSides, "sides of brushes");
}

void SourceBuilder::add_path(const EditorPath& path) {
    std::vector<const EditorPath::Node*> stops;
    for (const EditorPath::Node& node : path.nodes) stops.push_back(&node);
    for (size_t i = stops.size(); path.way == EditorPath::Way::ToAndFro && i > 2; --i)
        stops.push_back(stops[i - 2]);
    const auto name_of = [&](size_t i) {
        if (i < path.nodes.size() && !stops[i]->name.empty()) return stops[i]->name;
        return i == 0 ? path.name : formatted("{}{:02}", path.name, i);
    };
    for (size_t i = 0; i < stops.size(); ++i) {
        Entity& entity = keys_of(add_entity()) = stops[i]->keys;
        add_key(entity, "classname", path.class_name);
        add_key(entity, "targetname", name_of(i));
        if (i + 1 < stops.size() || path.way != EditorPath::Way::Once)
            add_key(entity, "target", name_of((i + 1) % stops.size()));
    }
}

void SourceBuilder::warn(uint32_t entity, std::string_view text) {
    source_.warnings.push_back(
        diagnose(Code::UnreadText, "{}: {}", source_.entities[entity].place.text(), text));
}

MapSource SourceBuilder::finish() && {
    for (const MapEntity& entity : source_.entities) {
        for (const auto& [key, value] : entity.keys) {
            if (const auto fault = misspelt_numbers(key, value)) warn(entity.place.entity, *fault);
        }
    }
    return std::move(source_);
}

void add_key(Entity& entity, std::string key, std::string value) {
    // A map's text has no way to hold these.
    for (std::string* text : {&key, &value}) {
        std::ranges::replace(*text, '"', '\'');
        std::ranges::replace_if(
            *text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    }
    if (!key.empty() && !value.empty()) entity.keys.emplace_back(std::move(key), std::move(value));
    check_limit(entity.keys.size(), limits::kEntityKeys, "keys on one entity");
}

std::string text_of_point(vec3 point) {
    return formatted("{} {} {}", point.x, point.y, point.z);
}

}  // namespace leafcast
