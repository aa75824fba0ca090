#include "entity_keys.h"

#include "leafcast/base/unique_names.h"

namespace leafcast::godot {
namespace {

Variant typed(std::string_view text, std::string_view type) {
    const vec4 numbers = parse_numbers(text);
    const Variant own(text);
    if (is_among(type, "integer flags") || (type == "choices" && own.ask("is_valid_int")))
        return own.call("to_int");
    if (type == "float") return own.call("to_float");
    if (is_among(type, "boolean bool")) return numbers.x != 0 || same_name(text, "true");
    if (is_among(type, "vector origin angle angles")) return vec3(numbers);
    if (is_among(type, "color255 color1"))
        return Color{vec4(vec3(numbers) / (type == "color1" ? 1.0F : 255.0F), 1)};
    return own;
}

std::string stem_of(const Entity& entity) {
    return formatted("{}{}{}", entity.class_name(), entity.has("targetname") ? "_" : "",
                     entity.text("targetname"));
}

/// The brush of each entity, or null for a point entity.
std::vector<const BrushEntity*> brushes_by_entity(const Scene& scene) {
    std::vector<const BrushEntity*> brushes(scene.entities.size());
    for (const BrushEntity& brush : scene.brushes) brushes[brush.entity] = &brush;
    return brushes;
}

}  // namespace

Variant keys_of(const Entity& entity) {
    Variant keys = dictionary_of();
    for (const auto& [key, value] : entity.keys) keys.put(key, value);
    return keys;
}

Variant typed_keys_of(const Entity& entity, const ClassDefaults& definitions) {
    const ClassDefaults::Keys defined = definitions.keys_of(entity.class_name());
    if (defined.empty()) return {};
    Variant keys = dictionary_of();
    for (const auto& [name, key] : defined)
        keys.put(name,
                 typed(entity.has(name) ? std::string(entity.text(name)) : key.usual.value_or(""),
                       key.type));
    return keys;
}

std::vector<std::string> lasting_names(const Scene& scene) {
    std::map<std::string, int> counts;
    for (const Entity& entity : std::span(scene.entities).first(scene.own_entities()))
        ++counts[stem_of(entity)];
    const std::vector<const BrushEntity*> brushes = brushes_by_entity(scene);
    UniqueNames unique;
    std::vector<std::string> names;
    for (const Entity& entity : scene.entities) {
        const BrushEntity* brush = brushes[names.size()];
        const Box bounds = brush ? scene.brush_models[brush->model].bounds : Box();
        const glm::ivec3 place(round(bounds.empty() ? entity.vector("origin")
                                                    : entity.vector("origin") + bounds.center()));
        const std::string stem = stem_of(entity);
        names.push_back(
            unique.take(entity.has("targetname") && counts[stem] == 1
                            ? stem + "_0"
                            : formatted("{}_{}_{}_{}", stem, place.x, place.y, place.z)));
    }
    return names;
}

std::vector<std::string> numbered_names(const Scene& scene) {
    const std::vector<const BrushEntity*> brushes = brushes_by_entity(scene);
    std::vector<std::string> names;
    uint32_t points = 0;
    for (const Entity& entity : scene.entities) {
        const BrushEntity* brush = brushes[names.size()];
        names.push_back(formatted("{}_{}", stem_of(entity), brush ? brush->model : points));
        if (!brush && entity.class_name() != "worldspawn") ++points;
    }
    return names;
}

}  // namespace leafcast::godot
