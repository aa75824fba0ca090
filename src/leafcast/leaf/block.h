#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "leafcast/base/bytes.h"
#include "leafcast/level/level.h"

namespace leafcast {

template <class Table>
size_t padded_size(const Table& table) {
    return (std::span(table).size_bytes() + 3) / 4 * 4;
}

/// Of the block that pack_block() would make of it.
inline size_t packed_size(Level level) {
    size_t size = sizeof(LevelHeader);
    level.for_each_table([&](const auto& table) { size += padded_size(table); });
    return size;
}

/// A header, then the tables of `source`, each at a multiple of four bytes, then `spare` bytes
/// that count as the last table's. It fills in the header's `tables`.
template <class Header, class Source>
std::vector<std::byte> pack_block(Header header, Source& source, uint32_t spare = 0) {
    size_t size = sizeof(header);
    Range* place = header.tables.data();
    source.for_each_table([&](const auto& table) {
        *place++ = {static_cast<uint32_t>(size), size_of(table)};
        size += padded_size(table);
    });
    header.tables.back().count += spare;

    std::vector<std::byte> block(size + spare);
    std::memcpy(block.data(), &header, sizeof(header));
    place = header.tables.data();
    source.for_each_table([&](const auto& table) {
        std::ranges::copy(std::as_bytes(std::span(table)), block.data() + place++->first);
    });
    return block;
}

/// Adds a model's block, and its rig's if it has one, to a level's.
template <class Tables, class Rig>
void pack_model(const Tables& tables, const Rig& rig, std::vector<std::byte>& blocks) {
    const auto add = [&](const std::vector<std::byte>& block) {
        blocks.insert(blocks.end(), block.begin(), block.end());
    };
    add(pack_block(ModelHeader{tables.settings, {}}, tables));
    if (tables.settings.kind == ModelKind::Rigged) add(pack_block(RigHeader{}, rig));
}

}  // namespace leafcast
