#include "leafcast/cook/plane_table.h"

namespace leafcast {

PlaneTable::PlaneTable(std::span<const Plane> source)
    : source_(source), packed_as_(source.size(), kNone) {
    for (int i = 0; i < static_cast<int>(kAxialNormals); ++i) {
        const Plane axial = Plane::across(i % 3, 0);
        add_normal(i < 3 ? axial.normal : -axial.normal);
    }
}

uint32_t PlaneTable::add_normal(vec3 normal) {
    const auto [entry, fresh] = normal_indices_.try_emplace({normal.x, normal.y, normal.z},
                                                            static_cast<uint32_t>(normals_.size()));
    if (fresh) normals_.push_back(normal);
    return entry->second;
}

uint32_t PlaneTable::add(uint32_t source_index) {
    uint32_t& index = packed_as_[source_index];
    if (index == kNone) {
        index = static_cast<uint32_t>(planes_.size());
        planes_.push_back(
            {source_[source_index].distance, add_normal(source_[source_index].normal)});
    }
    return index;
}

}  // namespace leafcast
