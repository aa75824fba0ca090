// How levels and saves list their tables: by tags, so that a new table needs no new version.
// docs/leaf.md has the layout.
#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "leafcast/core/indices.h"

namespace leafcast {

/// Four letters that name a table. Once released, a tag never changes its meaning or its record.
struct TableTag {
    std::array<char, 4> letters{};

    constexpr TableTag() = default;
    // NOLINTNEXTLINE(google-explicit-constructor): a literal is a tag
    constexpr TableTag(const char (&text)[5]) : letters{text[0], text[1], text[2], text[3]} {}
    friend constexpr bool operator==(const TableTag&, const TableTag&) = default;
};

/// Where one table lies in a tagged block.
struct TableEntry {
    TableTag tag;
    uint32_t offset = 0;  ///< in bytes from the block's start; a multiple of four
    uint32_t count = 0;
    uint32_t record_bytes = 0;
};

/// What a tagged block starts with. Its entries follow.
struct DirectoryHeader {
    static constexpr TableTag kMark = "TAGS";

    TableTag mark = kMark;
    uint32_t entries = 0;
};

/// Finds the tables of a block, which must be aligned to four bytes. A missing table is empty.
class Directory {
public:
    explicit Directory(std::span<const std::byte> block) : block_(block) {}

    /// Whether the block starts with a directory. If not, it is a level of version 2, which has a
    /// fixed list of tables.
    [[nodiscard]] bool is_tagged() const;

    /// Whether the directory is complete, and each table of `Tables` lies within the block and has
    /// records of the right size. Until that is known, point() may be used only on a trusted block.
    template <class Tables>
    [[nodiscard]] bool fits() const {
        bool sound = is_whole();
        Tables().for_each_table([&]<class Record>(TableTag tag, std::span<const Record> /*table*/) {
            sound = sound && holds(find(tag, sizeof(Record)), sizeof(Record));
        });
        return sound;
    }

    /// Points each span of `tables` at its table in the block.
    template <class Tables>
    void point(Tables& tables) const {
        tables.for_each_table([&]<class Record>(TableTag tag, std::span<const Record>& table) {
            const TableEntry entry = find(tag, sizeof(Record));
            table = {reinterpret_cast<const Record*>(block_.data() + entry.offset), entry.count};
        });
    }

private:
    [[nodiscard]] bool is_whole() const;
    [[nodiscard]] bool holds(const TableEntry& entry, size_t record_bytes) const;
    /// `record_bytes` fills in the result where the block does not state a record size.
    [[nodiscard]] TableEntry find(TableTag tag, uint32_t record_bytes) const;

    std::span<const std::byte> block_;
};

/// Room at the end of one table, for records that are written into the block afterwards.
struct ExtraRecords {
    TableTag tag;
    uint32_t count = 0;
};

/// Lays `tables` out as a tagged block, leaving out the empty ones, and returns its size. Call it
/// with no `out` to measure, and then with an `out` of that size to write.
template <class Tables>
size_t pack_tables(Tables tables, std::span<std::byte> out = {},
                   std::span<const ExtraRecords> extra = {}) {
    const auto count_of = [&](TableTag tag, size_t records) {
        for (const ExtraRecords& each : extra) records += each.tag == tag ? each.count : 0;
        return static_cast<uint32_t>(records);
    };
    const auto put = [&](size_t at, std::span<const std::byte> bytes) {
        if (!out.empty()) std::ranges::copy(bytes, out.data() + at);
    };
    DirectoryHeader header;
    tables.for_each_table([&](TableTag tag, const auto& table) {
        header.entries += count_of(tag, table.size()) > 0 ? 1U : 0U;
    });
    put(0, std::as_bytes(std::span(&header, 1)));
    size_t listed = sizeof(header);
    size_t size = listed + header.entries * sizeof(TableEntry);
    tables.for_each_table([&]<class Record>(TableTag tag, std::span<Record> table) {
        constexpr std::array<std::byte, 3> kZeros{};
        const TableEntry entry{tag, static_cast<uint32_t>(size), count_of(tag, table.size()),
                               sizeof(Record)};
        if (entry.count == 0) return;
        put(std::exchange(listed, listed + sizeof(entry)), std::as_bytes(std::span(&entry, 1)));
        put(size, std::as_bytes(table));
        size += entry.count * sizeof(Record);
        put(size, std::span(kZeros).first(-size % 4));
        size += -size % 4;
    });
    return size;
}

}  // namespace leafcast
