#include "leafcast/runtime/level.h"

namespace leafcast {

Level Level::in(std::span<const std::byte> block) {
    const auto* header = reinterpret_cast<const LevelHeader*>(block.data());
    Level level;
    level.settings = &header->settings;
    const Range* place = header->tables.data();
    level.for_each_table([&]<class Record>(std::span<const Record>& table) {
        table = {reinterpret_cast<const Record*>(block.data() + place->first), place->count};
        ++place;
    });
    return level;
}

uint32_t Level::leaf_at(vec3 point, uint32_t model) const {
    Child child = models[model].root;
    while (!is_leaf(child)) {
        const Node& node = nodes[node_of(child)];
        child = node.children[height_over(node.plane, vec4(point, 1)) > 0 ? 0 : 1];
    }
    return leaf_of(child);
}

}  // namespace leafcast
