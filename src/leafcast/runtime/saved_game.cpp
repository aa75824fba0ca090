#include "leafcast/runtime/saved_game.h"

#include <cstring>

#include "leafcast/runtime/squeeze.h"

namespace leafcast {
namespace {

/// It is followed by the game's own bytes, and then by each level: the one that is being played,
/// and those that were left, from the latest.
struct GameHeader {
    static constexpr TableTag kMagic = "LGAM";

    TableTag magic = kMagic;
    uint32_t checksum = 0;  ///< of all that follows it
    uint32_t own_bytes = 0;
    uint32_t level_bytes = 0;  ///< the size of all the levels, unsqueezed
};

struct LevelHeader {
    uint32_t bytes, squeezed_bytes;
};

/// Visited levels are left out past this size, so that a card has room for the new file beside the
/// old, and for other games' too.
constexpr size_t kSmallFile = size_t{24} << 10;

uint32_t checksum_of_game(std::span<const std::byte> file) {
    return checksum_of(file.subspan(offsetof(GameHeader, own_bytes)));
}

/// Returns the file's size, or none.
std::optional<size_t> build_file(std::span<const std::byte> own, std::span<const std::byte> save,
                                 size_t small, std::span<std::byte> room) {
    GameHeader header{.own_bytes = static_cast<uint32_t>(own.size())};
    size_t used = sizeof(header) + own.size();
    if (used > room.size()) return std::nullopt;
    std::ranges::copy(own, room.begin() + sizeof(header));
    const auto add = [&](std::span<const std::byte> part, size_t most) {
        const size_t start = used + sizeof(LevelHeader), end = std::min(most, room.size());
        const std::optional<size_t> size =
            start < end ? squeeze(part, room.subspan(start, end - start)) : std::nullopt;
        if (!size) return false;
        const LevelHeader level{static_cast<uint32_t>(part.size()), static_cast<uint32_t>(*size)};
        std::memcpy(&room[used], &level, sizeof(level));
        header.level_bytes += level.bytes;
        used = start + *size;
        return true;
    };
    if (!save.empty()) {
        const size_t first = SaveHeader::of(save).own_bytes();
        if (!add(save.first(first), room.size())) return std::nullopt;
        for (std::span<const std::byte> left = save.subspan(first); !left.empty();) {
            std::span<const std::byte> latest = left;
            while (SaveHeader::of(latest).own_bytes() < latest.size())
                latest = latest.subspan(SaveHeader::of(latest).own_bytes());
            if (!add(latest, small)) break;
            left = left.first(left.size() - latest.size());
        }
    }
    std::memcpy(room.data(), &header, sizeof(header));
    reinterpret_cast<GameHeader*>(room.data())->checksum = checksum_of_game(room.first(used));
    return used;
}

/// Unpacks the levels in a Campaign's order: the current one, and then the others from the oldest.
bool unsqueeze_levels(std::span<const std::byte> levels, std::span<std::byte> save) {
    std::span<std::byte> left = save;
    while (levels.size() >= sizeof(LevelHeader)) {
        LevelHeader level{};
        std::memcpy(&level, levels.data(), sizeof(level));
        levels = levels.subspan(sizeof(level));
        if (level.bytes > left.size() || level.bytes == 0 || level.squeezed_bytes > levels.size())
            return false;
        const bool is_first = left.size() == save.size();
        if (!unsqueeze(levels.first(level.squeezed_bytes),
                       is_first ? left.first(level.bytes) : left.last(level.bytes)))
            return false;
        left = is_first ? left.subspan(level.bytes) : left.first(left.size() - level.bytes);
        levels = levels.subspan(level.squeezed_bytes);
    }
    if (!levels.empty() || !left.empty()) return false;
    // Some that it had visited may have been left out.
    if (fault_of_save(save) == SaveFault::None) {
        SaveHeader header = SaveHeader::of(save);
        header.visited_bytes = static_cast<uint32_t>(save.size() - header.own_bytes());
        seal_save(header, save);
    }
    return true;
}

SaveOutcome resume_levels(std::span<const std::byte> levels, size_t bytes, Campaign& campaign) {
    // No level's state comes near this, and a desktop would try to find the memory.
    constexpr size_t kMostLevelBytes = size_t{256} << 20;
    if (bytes == 0) return SaveOutcome::NoSave;
    const std::span<std::byte> save = campaign.room_to_resume(std::min(bytes, kMostLevelBytes));
    const SaveFault fault = save.size() == bytes && unsqueeze_levels(levels, save)
                                ? campaign.resume(save)
                                : SaveFault::Damaged;
    if (fault == SaveFault::None) return SaveOutcome::Done;
    campaign.checkpoint();
    return fault == SaveFault::OtherLevel || fault == SaveFault::NewerVersion
               ? SaveOutcome::OtherVersion
               : SaveOutcome::Damaged;
}

}  // namespace

std::string_view words_for(SaveOutcome outcome) {
    switch (outcome) {
    case SaveOutcome::Done: return "Done";
    case SaveOutcome::NoCard: return "There is nowhere to keep a save";
    case SaveOutcome::NoSave: return "There is no save";
    case SaveOutcome::Full: return "There is no room for the save";
    case SaveOutcome::Damaged: return "The save is damaged";
    case SaveOutcome::OtherVersion: return "The save is of another version";
    }
    return {};
}

SaveOutcome save_game(Storage& storage, std::string_view name, std::span<const std::byte> own,
                      Campaign* campaign) {
    const std::span<const std::byte> save =
        campaign ? campaign->checkpoint() : std::span<const std::byte>();
    if (campaign && save.empty()) return SaveOutcome::Full;
    const std::span<std::byte> room = storage.file_room();
    for (const size_t small : {kSmallFile, size_t{0}}) {
        const std::optional<size_t> size = build_file(own, save, small, room);
        const SaveOutcome outcome =
            size ? storage.write(name, room.first(*size)) : SaveOutcome::Full;
        if (outcome != SaveOutcome::Full) return outcome;
    }
    return SaveOutcome::Full;
}

SaveOutcome resume_game(Storage& storage, std::string_view name, std::span<std::byte> own,
                        Campaign* campaign) {
    std::span<std::byte> file = storage.file_room();
    if (const SaveOutcome outcome = storage.read(name, file); outcome != SaveOutcome::Done)
        return outcome;
    if (file.size() < sizeof(GameHeader)) return SaveOutcome::Damaged;
    const GameHeader header = *reinterpret_cast<const GameHeader*>(file.data());
    const std::span<const std::byte> body = file.subspan(sizeof(header));
    if (header.magic != GameHeader::kMagic || header.checksum != checksum_of_game(file) ||
        header.own_bytes > body.size())
        return SaveOutcome::Damaged;
    if (header.own_bytes != own.size()) return SaveOutcome::OtherVersion;
    const SaveOutcome outcome =
        campaign ? resume_levels(body.subspan(own.size()), header.level_bytes, *campaign)
                 : SaveOutcome::Done;
    if (outcome == SaveOutcome::Done) std::ranges::copy(body.first(own.size()), own.begin());
    return outcome;
}

}  // namespace leafcast
