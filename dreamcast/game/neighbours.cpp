#include "game/neighbours.h"

namespace leafcast::dreamcast {
namespace {

/// What a frame has time to take from the drive, and to check.
constexpr uint32_t kWindowBytes = 8 * kSectorBytes;

uint32_t in_whole_lines(size_t bytes) {
    return static_cast<uint32_t>((bytes + 31) / 32 * 32);
}

}  // namespace

Range Neighbours::widest_gap(Range Land::*part, size_t size) const {
    Range widest{};
    // The first slot has nothing, and so stands for the start.
    for (const Land& before : lands_) {
        const uint32_t start = (before.*part).end();
        auto end = static_cast<uint32_t>(size / 32 * 32);
        for (const Land& after : lands_) {
            if ((after.*part).count > 0 && (after.*part).end() > start)
                end = std::min(end, (after.*part).first);
        }
        if (end > start + widest.count) widest = {start, end - start};
    }
    return widest;
}

LandState Neighbours::bring(uint32_t slot, std::string_view name) {
    if (lands_[slot].landscape) return LandState::Here;
    if (arrival_.slot != 0 && arrival_.slot != slot) return LandState::Coming;
    const Range gap = widest_gap(&Land::ram, ram_.size());
    const std::span<const std::byte> shelved = levels_.on_shelf(name);
    const std::optional<PackEntry> entry = levels_.entry_of(name);
    const LandState state = arrival_.slot == slot ? read_on()
                            : !shelved.empty()
                                ? settle(slot, shelved, ram_.subspan(gap.first, gap.count))
                            : entry ? begin(slot, *entry)
                                    : LandState::Missing;
    if (state != LandState::Coming && state != LandState::Here) drop(slot);
    return state;
}

void Neighbours::drop(uint32_t slot) {
    if (arrival_.slot == slot) {
        reading_.finish();
        arrival_ = {};
    }
    world_.set_neighbour(slot, nullptr);
    lands_[slot].landscape.reset();
    lands_[slot].ram = lands_[slot].textures = {};
}

LandState Neighbours::begin(uint32_t slot, const PackEntry& entry) {
    const Range gap = lands_[slot].ram = widest_gap(&Land::ram, ram_.size());
    Arena arena(ram_.subspan(gap.first, gap.count));
    arrival_ = {.slot = slot,
                .block = arena.take<std::byte>(entry.block_bytes),
                .window = arena.take<std::byte>(kWindowBytes),
                .pieces = arena.take<PackPiece>(entry.pieces.count),
                .wanted_checksum = entry.checksum};
    if (arena.used() > gap.count) return LandState::NoRoom;
    const FileOnDisc& pack = *levels_.pack();
    if (!PackReader(pack, pack.size(), arrival_.window).read(entry.pieces.first, arrival_.pieces))
        return LandState::Missing;
    const auto is_sound = [&](const PackPiece& piece) {
        return uint64_t{piece.in_block} + piece.bytes <= entry.block_bytes &&
               uint64_t{piece.in_file} + piece.bytes <= pack.size();
    };
    return std::ranges::all_of(arrival_.pieces, is_sound) ? LandState::Coming : LandState::Missing;
}

LandState Neighbours::read_on() {
    constexpr uint32_t kMostFailures = 3;
    using State = FileOnDisc::Reading::State;
    Arrival& own = arrival_;
    const State state = reading_.poll();
    if (state == State::Failed && ++own.failures == kMostFailures) return LandState::Missing;
    for (const uint32_t start = own.first_sector * kSectorBytes;
         state == State::Done && !own.pieces.empty();) {
        PackPiece& piece = own.pieces[0];
        if (piece.in_file - start >= kWindowBytes) break;
        const uint32_t count = std::min(piece.bytes, start + kWindowBytes - piece.in_file);
        std::memcpy(&own.block[piece.in_block], &own.window[piece.in_file - start], count);
        piece = {piece.in_file + count, piece.in_block + count, piece.bytes - count};
        if (piece.bytes == 0) own.pieces = own.pieces.subspan(1);
    }
    if (!own.pieces.empty()) {
        if (state == State::Busy) return LandState::Coming;
        const FileOnDisc& pack = *levels_.pack();
        own.first_sector = own.pieces[0].in_file / kSectorBytes;
        const uint32_t left =
            ((pack.size() - 1) / kSectorBytes + 1 - own.first_sector) * kSectorBytes;
        reading_.start(pack, own.first_sector, own.window.first(std::min(kWindowBytes, left)));
        return LandState::Coming;
    }
    if (own.checked < own.block.size()) {
        const uint32_t count =
            std::min(kWindowBytes, static_cast<uint32_t>(own.block.size()) - own.checked);
        own.checksum =
            checksum_of(own.block.subspan(std::exchange(own.checked, own.checked + count), count),
                        own.checksum);
        return LandState::Coming;
    }
    if (own.checksum != own.wanted_checksum) return LandState::Missing;
    const Range ram = lands_[own.slot].ram;
    return settle(std::exchange(own.slot, 0), own.block,
                  ram_.subspan(ram.first, ram.count).subspan(in_whole_lines(own.block.size())));
}

/// Gives a land that has been read to the world and the renderer. `room` is for its working memory.
LandState Neighbours::settle(uint32_t slot, std::span<const std::byte> block,
                             std::span<std::byte> room) {
    Land& land = lands_[slot];
    const Level& level = land.level.emplace(Level::in(block));
    if (level.land.empty()) return LandState::Missing;
    const Range textures = widest_gap(&Land::textures, texture_bytes_);
    const uint32_t working = in_whole_lines(Landscape::bytes_needed(level));
    if (working > room.size() || level.texels.size() > textures.count) return LandState::NoRoom;
    const auto start = static_cast<uint32_t>(room.data() - ram_.data());
    if (land.ram.count == 0) land.ram.first = start;
    land.ram.count = start + working - land.ram.first;
    land.textures = {textures.first, in_whole_lines(level.texels.size())};
    Arena arena(room);
    renderer_.load_neighbour(slot, level, textures_.after(textures.first));
    world_.set_neighbour(slot, &land.landscape.emplace(level, arena));
    return LandState::Here;
}

}  // namespace leafcast::dreamcast
