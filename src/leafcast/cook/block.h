#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "leafcast/base/bytes.h"
#include "leafcast/runtime/level.h"

namespace leafcast {

/// So that the same level gives the same bytes, and none that were merely lying in memory.
template <class Record>
void clear_padding([[maybe_unused]] std::byte* records, [[maybe_unused]] size_t count) {
#if __has_builtin(__builtin_clear_padding)
    for (size_t i = 0; i < count; ++i)
        __builtin_clear_padding(reinterpret_cast<Record*>(records) + i);
#endif
}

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
    clear_padding<Header>(block.data(), 1);
    place = header.tables.data();
    source.for_each_table([&](const auto& table) {
        std::ranges::copy(std::as_bytes(std::span(table)), block.data() + place->first);
        clear_padding<std::ranges::range_value_t<decltype(table)>>(block.data() + place++->first,
                                                                   table.size());
    });
    return block;
}

/// Adds a figure's block, and its rig's if it has one, to a level's.
template <class Tables, class Rig>
void pack_figure(const Tables& tables, const Rig& rig, std::vector<std::byte>& blocks) {
    const auto add = [&](const std::vector<std::byte>& block) {
        blocks.insert(blocks.end(), block.begin(), block.end());
    };
    add(pack_block(FigureHeader{tables.settings, {}}, tables));
    if (tables.settings.kind == FigureKind::Rigged) add(pack_block(RigHeader{}, rig));
}

}  // namespace leafcast
