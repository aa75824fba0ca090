#include "map_scene.h"

#include "leafcast/core/limits.h"

namespace leafcast::godot {

MapScene::MapScene(const Variant& map)
    : root_(map),
      space_{meta_of(map, "bsp_scale").converted(GDEXTENSION_VARIANT_TYPE_FLOAT).as<float>()} {
    check_scale(space_.scale);
    for (const Variant& parent : {map, child_of(map, "Made")}) {
        if (parent.is_nil()) continue;
        for (const Variant& child : items_of(parent.call("get_children"))) {
            const Variant meta = meta_of(child, "entity_number");
            const auto number = meta.is_nil() ? kNone : meta.as<uint32_t>();
            if (number >= limits::kEntities) continue;
            entities_.resize(std::max<size_t>(entities_.size(), number + 1));
            entities_[number] = Weak(child);
        }
    }
}

uint32_t MapScene::number_of(const Variant& node) const {
    for (Variant part = node; !part.is_nil(); part = part.call("get_parent")) {
        const Variant number = meta_of(part, "entity_number");
        if (!number.is_nil() && Weak(entity(number.as<uint32_t>())) == Weak(part))
            return number.as<uint32_t>();
    }
    return kNone;
}

Variant MapScene::stored(Name property) const {
    const Variant level = child_of(root(), "Level");
    return level.is_nil() ? Variant() : level[property];
}

std::vector<Variant> nodes_below(const Variant& node, std::string_view class_name) {
    return items_of(node.call("find_children", "*", class_name, true, false));
}

bool is_of_a_map(const Variant& body) {
    return body.ask("has_meta", "bsp_model") ||
           is_among(body["name"].as<std::string>(), "StandingHull CrouchingHull");
}

}  // namespace leafcast::godot
