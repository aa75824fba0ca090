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

/// Lays a level's tables out as a block, with room for any `extra` records.
inline std::vector<std::byte> pack_level(const Level& level,
                                         std::span<const ExtraRecords> extra = {}) {
    std::vector<std::byte> block(pack_tables(level, {}, extra));
    pack_tables(level, block, extra);
    return block;
}

/// A record that a Level views, to be changed in the block that holds it.
template <class Record>
Record& in_block(std::span<std::byte> block, const Record& record) {
    return *reinterpret_cast<Record*>(block.data() +
                                      (reinterpret_cast<const std::byte*>(&record) - block.data()));
}

/// The block of a model, a rig or a land, which has a fixed list of tables: a header, then the
/// tables of `source`, each at a multiple of four bytes. It fills in the header's `tables`.
template <class Header, class Source>
std::vector<std::byte> pack_block(Header header, Source& source) {
    size_t size = sizeof(header);
    Range* place = header.tables.data();
    source.for_each_table([&](const auto& table) {
        *place++ = {static_cast<uint32_t>(size), size_of(table)};
        size += padded_size(table);
    });

    std::vector<std::byte> block(size);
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
