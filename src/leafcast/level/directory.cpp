#include "leafcast/level/directory.h"

#include "leafcast/level/level.h"

namespace leafcast {
namespace {

/// Version 2 starts with its settings, and then has an offset and a count for each of these.
constexpr TableTag kVersion2Tags[] = {
    "ENTS", "ENAM", "OUTP", "INPT", "PATT", "DOOR", "TRAI", "WAYP", "ROTO", "ZONE",
    "AMBI", "NORM", "PLAN", "NODE", "LEAF", "MARK", "VISI", "SURF", "CORN", "VERT",
    "MAPP", "MATE", "FRAM", "TEXR", "NAME", "PALE", "LITE", "STYL", "BMOD", "BRUS",
    "ACTR", "DECL", "MODL", "MODB", "CLIP", "SOUN", "SNDB", "LABL", "LAND", "TEXL"};

struct Version2Header {
    LevelSettings settings;
    std::array<Range, std::size(kVersion2Tags)> tables;
};

}  // namespace

// Version 2's first byte is a Target, and so no letter.
bool Directory::is_tagged() const {
    return block_.size() >= sizeof(DirectoryHeader) &&
           reinterpret_cast<const DirectoryHeader*>(block_.data())->mark == DirectoryHeader::kMark;
}

bool Directory::is_whole() const {
    if (!is_tagged()) return block_.size() >= sizeof(Version2Header);
    return reinterpret_cast<const DirectoryHeader*>(block_.data())->entries <=
           (block_.size() - sizeof(DirectoryHeader)) / sizeof(TableEntry);
}

bool Directory::holds(const TableEntry& entry, size_t record_bytes) const {
    return entry.record_bytes == record_bytes && entry.offset % 4 == 0 &&
           entry.offset <= block_.size() &&
           entry.count <= (block_.size() - entry.offset) / record_bytes;
}

TableEntry Directory::find(TableTag tag, uint32_t record_bytes) const {
    if (is_tagged()) {
        const auto* header = reinterpret_cast<const DirectoryHeader*>(block_.data());
        const std::span entries(reinterpret_cast<const TableEntry*>(header + 1), header->entries);
        const auto found = std::ranges::find(entries, tag, &TableEntry::tag);
        return found != entries.end() ? *found : TableEntry{tag, 0, 0, record_bytes};
    }
    const auto* header = reinterpret_cast<const Version2Header*>(block_.data());
    const auto number = static_cast<size_t>(std::ranges::find(kVersion2Tags, tag) - kVersion2Tags);
    const Range place = number < header->tables.size()
                            ? header->tables[number]
                            : Range{0, tag == Level::kSettingsTag ? 1U : 0U};
    return {tag, place.first, place.count, record_bytes};
}

}  // namespace leafcast
