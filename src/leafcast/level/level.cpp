#include "leafcast/level/level.h"

#include "leafcast/core/letters.h"

namespace leafcast {
namespace {

/// Points each table that it is called with at the next of `places` in a block.
auto table_finder(const std::byte* block, const Range* places) {
    return [block, places]<class Record>(std::span<const Record>& table) mutable {
        table = {reinterpret_cast<const Record*>(block + places->first), places->count};
        ++places;
    };
}

}  // namespace

Level Level::in(std::span<const std::byte> block) {
    Level level;
    Directory(block).point(level);
    if (level.land_block.empty()) return level;
    const auto* land = reinterpret_cast<const LandHeader*>(level.land_block.data());
    level.land.settings = land->settings;
    level.land.for_each_table(table_finder(level.land_block.data(), land->tables.data()));
    return level;
}

std::string_view Level::text_at(uint32_t start) const {
    const std::string_view rest(key_text.data() + start, key_text.size() - start);
    return {rest.begin(), std::ranges::find(rest, '\0')};
}

std::string_view Level::value_of(uint32_t entity, std::string_view key) const {
    std::string_view value;
    if (entity >= map_entities.size()) return value;
    for (const KeyValue& pair : keys_of(entity)) {
        if (std::ranges::equal(text_at(pair.key), key, {}, lower_letter, lower_letter))
            value = text_at(pair.value);
    }
    return value;
}

uint32_t Level::entity_named(std::string_view name) const {
    for (uint32_t entity = 0; entity < map_entities.size() && !name.empty(); ++entity) {
        if (value_of(entity, "targetname") == name) return entity;
    }
    return kNone;
}

const ModelHeader& Level::model_header(uint32_t index) const {
    return *reinterpret_cast<const ModelHeader*>(&model_blocks[models[index].offset]);
}

Model Level::model(uint32_t index) const {
    const ModelHeader& header = model_header(index);
    Model model;
    model.settings = header.settings;
    model.for_each_table(table_finder(&model_blocks[models[index].offset], header.tables.data()));
    return model;
}

RigView Level::rig(uint32_t index) const {
    const ModelHeader& header = model_header(index);
    RigView rig;
    if (header.settings.kind != ModelKind::Rigged) return rig;
    const std::byte* block = &model_blocks[models[index].offset + header.block_size()];
    rig.for_each_table(
        table_finder(block, reinterpret_cast<const RigHeader*>(block)->tables.data()));
    return rig;
}

uint32_t Level::leaf_at(vec3 point, uint32_t model) const {
    Child child = brush_models[model].root;
    while (!is_leaf(child)) {
        const Node& node = nodes[node_of(child)];
        child = node.children[height_over(node.plane, vec4(point, 1)) > 0 ? 0 : 1];
    }
    return leaf_of(child);
}

}  // namespace leafcast
