#include "leafcast/runtime/save.h"

#include "leafcast/runtime/state_checks.h"

namespace leafcast {
namespace {

using SavedTables = StateTables<ConstSpan>;

/// Whether a save's tables have the level's sizes. Every save has the first few tables; any other
/// may be absent, having been added since the save was made.
bool have_equal_counts(const SavedTables& saved, const StateTables<TableSize>& own) {
    return !saved.world.empty() && !saved.play.empty() && !saved.player.empty() &&
           !saved.decals.empty() && saved.brushes.size() == own.brushes.size() &&
           saved.actors.size() == own.actors.size() &&
           std::ranges::equal(counts_of(saved), counts_of(own), [](size_t given, size_t needed) {
               return given == 0 || given == needed;
           });
}

std::span<const std::byte> block_of(std::span<const std::byte> save) {
    return save.subspan(sizeof(SaveHeader), SaveHeader::of(save).block_bytes);
}

uint32_t checksum_of_save(std::span<const std::byte> save) {
    return checksum_of(
        save.first(SaveHeader::of(save).own_bytes()).subspan(offsetof(SaveHeader, level)));
}

}  // namespace

uint32_t fingerprint_of(const Level& level) {
    uint32_t sum = 0;
    const auto add = [&](auto table) {
        const std::array sums{sum, checksum_of(std::as_bytes(table))};
        sum = checksum_of(std::as_bytes(std::span(sums)));
    };
    add(level.vertices);
    add(level.keys);
    add(level.key_text);
    add(level.names);
    // Not its header, which has the hour to start at.
    if (!level.land_block.empty()) add(level.land_block.subspan(sizeof(LandHeader)));
    for (uint32_t index = 0; index < level.models.size(); ++index) {
        add(level.model(index).sequences);
        add(level.model(index).bones);
        add(level.rig(index).joints);
    }
    return sum;
}

uint32_t LevelState::fingerprint() const {
    if (!fingerprint_) fingerprint_ = fingerprint_of(level_);
    return *fingerprint_;
}

size_t save_bytes(const LevelState& state) {
    return sizeof(SaveHeader) + pack_tables(state.tables());
}

void write_save(const LevelState& state, std::span<std::byte> out, const ShortName& map,
                uint32_t visited_bytes) {
    const std::span<std::byte> block = out.subspan(sizeof(SaveHeader));
    pack_tables(state.tables(), block);
    seal_save({.level = state.fingerprint(),
               .block_bytes = static_cast<uint32_t>(block.size()),
               .visited_bytes = visited_bytes,
               .map = map},
              out);
}

void seal_save(SaveHeader header, std::span<std::byte> out) {
    std::ranges::copy(std::as_bytes(std::span(&header, 1)), out.begin());
    reinterpret_cast<SaveHeader*>(out.data())->checksum = checksum_of_save(out);
}

SaveFault fault_of_save(std::span<const std::byte> save) {
    if (save.size() < sizeof(TableTag) ||
        *reinterpret_cast<const TableTag*>(save.data()) != SaveHeader::kMagic)
        return SaveFault::NotASave;
    if (save.size() < sizeof(SaveHeader)) return SaveFault::Damaged;
    const SaveHeader& header = SaveHeader::of(save);
    if (header.version > kSaveVersion) return SaveFault::NewerVersion;
    const bool is_whole = header.version > 0 && header.block_bytes % 4 == 0 &&
                          header.block_bytes <= save.size() - sizeof(SaveHeader) &&
                          checksum_of_save(save) == header.checksum;
    return is_whole ? SaveFault::None : SaveFault::Damaged;
}

SaveFault fault_of_save(std::span<const std::byte> save, const Level& level,
                        std::optional<uint32_t> fingerprint) {
    if (const SaveFault fault = fault_of_save(save); fault != SaveFault::None) return fault;
    const Directory directory(block_of(save));
    if (!directory.is_tagged() || !directory.fits<SavedTables>()) return SaveFault::Damaged;
    SavedTables saved;
    directory.point(saved);
    if (SaveHeader::of(save).level != (fingerprint ? *fingerprint : fingerprint_of(level)) ||
        !have_equal_counts(saved, sizes_of_state(level)))
        return SaveFault::OtherLevel;
    return is_sound_state(level, saved) ? SaveFault::None : SaveFault::Damaged;
}

SaveFault read_save(std::span<const std::byte> save, LevelState& state) {
    if (const SaveFault fault = fault_of_save(save, state.level(), state.fingerprint());
        fault != SaveFault::None)
        return fault;
    assign_save(save, state);
    return SaveFault::None;
}

void assign_save(std::span<const std::byte> save, LevelState& state) {
    SavedTables saved;
    Directory(block_of(save)).point(saved);
    state.assign(saved);
}

}  // namespace leafcast
