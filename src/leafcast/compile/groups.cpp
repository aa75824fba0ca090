#include "leafcast/compile/groups.h"

#include <map>

namespace leafcast::compiler {

std::optional<BrushContents> contents_in_world(const Entity& entity) {
    const std::string name = lower_case(entity.class_name());
    if (name == "worldspawn") return BrushContents::Solid;
    if (name == "func_detail_wall") return BrushContents::Wall;
    if (name == "func_detail_fence") return BrushContents::Fence;
    if (name == "func_detail_illusionary") return BrushContents::Illusion;
    if (name != "func_group" && name != "func_detail") return std::nullopt;
    const bool is_detail = entity.has("zhlt_detaillevel") ? entity.integer("zhlt_detaillevel") > 0
                                                          : name == "func_detail";
    return is_detail ? BrushContents::Detail : BrushContents::Solid;
}

void drop_unexported(std::vector<MapEntity>& entities) {
    // Each layer or group lists what is in it. The worldspawn is the default layer, with no id.
    std::map<std::string_view, std::vector<size_t>> members;
    std::vector<size_t> pending;
    for (size_t i = 0; i < entities.size(); ++i) {
        const Entity& entity = entities[i];
        if (entity.integer("_tb_layer_omit_from_export") != 0) pending.push_back(i);
        if (entity.text("_tb_type") != "_tb_layer" && entity.class_name() != "worldspawn")
            members[entity.text(entity.has("_tb_group") ? "_tb_group" : "_tb_layer")].push_back(i);
    }
    std::vector<bool> dropped(entities.size());
    while (!pending.empty()) {
        const Entity& entity = entities[pending.back()];
        dropped[pending.back()] = true;
        pending.pop_back();
        if (!entity.has("_tb_id") && entity.class_name() != "worldspawn") continue;
        for (const size_t member : std::exchange(members[entity.text("_tb_id")], {}))
            pending.push_back(member);
    }
    std::vector<MapEntity> kept;
    for (size_t i = 0; i < entities.size(); ++i) {
        if (dropped[i]) entities[i].brushes.clear();
        if (!dropped[i] || entities[i].class_name() == "worldspawn")
            kept.push_back(std::move(entities[i]));
    }
    entities = std::move(kept);
}

Entity without_editor_keys(Entity entity) {
    std::erase_if(entity.keys, [](const auto& pair) { return pair.first.starts_with("_tb_"); });
    return entity;
}

}  // namespace leafcast::compiler
