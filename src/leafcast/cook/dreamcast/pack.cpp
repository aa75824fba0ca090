#include "leafcast/cook/dreamcast/pack.h"

#include <map>
#include <set>
#include <unordered_map>

#include "leafcast/base/text.h"
#include "leafcast/cook/dreamcast/budgets.h"

namespace leafcast::dreamcast {
namespace {

/// Where a block is cut: at its ends, and round each texture and sound.
std::vector<uint32_t> cuts_in(std::span<const std::byte> block) {
    const Level level = Level::in(block);
    std::vector<uint32_t> cuts{0, size_of(block)};
    const auto add = [&](Bytes table, Range part) {
        if (part.count == 0) return;
        const auto start = static_cast<uint32_t>(std::as_bytes(table).data() - block.data());
        cuts.insert(cuts.end(), {start + part.first, start + part.end()});
    };
    for (const Texture& texture : level.textures)
        add(level.texels, {texture.first_texel, texture.chip_bytes()});
    for (const SoundEntry& sound : level.sounds) add(level.sound_files, sound.file);
    std::ranges::sort(cuts);
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    return cuts;
}

struct SharedPiece {
    struct Use {
        uint32_t level, in_block;
    };

    std::string_view bytes;
    std::vector<Use> uses{};
};

/// Cuts the levels into distinct pieces, grouped by the set of levels that have them, so that each
/// level reads few runs.
std::map<std::vector<uint32_t>, std::vector<SharedPiece>> shared_pieces_of(
    std::span<const NamedLevel> levels) {
    std::vector<SharedPiece> pieces;
    std::unordered_map<std::string_view, size_t> known;
    for (uint32_t level = 0; level < levels.size(); ++level) {
        const std::vector<std::byte>& block = levels[level].block;
        const std::vector<uint32_t> cuts = cuts_in(block);
        for (size_t i = 1; i < cuts.size(); ++i) {
            const std::string_view bytes(reinterpret_cast<const char*>(&block[cuts[i - 1]]),
                                         cuts[i] - cuts[i - 1]);
            const auto [place, is_new] = known.try_emplace(bytes, pieces.size());
            if (is_new) pieces.push_back({bytes});
            pieces[place->second].uses.push_back({level, cuts[i - 1]});
        }
    }
    std::map<std::vector<uint32_t>, std::vector<SharedPiece>> runs;
    for (SharedPiece& piece : pieces) {
        std::vector<uint32_t> users;
        for (const SharedPiece::Use& use : piece.uses) {
            if (users.empty() || users.back() != use.level) users.push_back(use.level);
        }
        runs[users].push_back(std::move(piece));
    }
    return runs;
}

uint32_t most_ram_of(std::span<const NamedLevel> levels, uint32_t game_bytes) {
    check_limit(levels.size(), kMostPackedLevels, "levels on a disc");
    uint64_t most = 0;
    std::set<std::string> names;
    for (const auto& [name, block] : levels) {
        const Level level = console_level_in(block, name);
        if (!names.insert(lower_case(name.substr(0, sizeof(ShelfLabel::name) - 1))).second)
            refuse(Code::BadValue, "two levels are named {}", name);
        // A block from a file may be larger than its tables.
        most =
            std::max<uint64_t>(most, ram_budget(level).used() - pack_tables(level) + block.size());
    }
    check_limit(most + game_bytes + kDiscWindowBytes + levels.size() * sizeof(PackEntry), kRamBytes,
                "bytes of RAM for a level and its running");
    return static_cast<uint32_t>(most - kReservedBytes);
}

}  // namespace

Result<Buffer> pack_levels(std::span<const NamedLevel> levels, uint32_t game_bytes) {
    return attempt([&] {
        constexpr uint64_t kMostBytes = 1U << 30;
        Buffer file;
        append(file, PackHeader{.levels = size_of(levels),
                                .most_bytes = most_ram_of(levels, game_bytes)});
        Buffer data;
        std::vector<std::vector<PackPiece>> lists(levels.size());
        size_t listed = 0;
        for (const auto& [users, run] : shared_pieces_of(levels)) {
            for (const auto& [bytes, uses] : run) {
                for (const auto& [level, in_block] : uses)
                    lists[level].push_back({size_of(data), in_block, size_of(bytes)});
                listed += uses.size();
                data.insert(data.end(), bytes.begin(), bytes.end());
                check_limit(data.size(), kMostBytes, "bytes of levels");
            }
        }
        auto list_at = static_cast<uint32_t>(file.size() + levels.size() * sizeof(PackEntry));
        const auto data_at = static_cast<uint32_t>(list_at + listed * sizeof(PackPiece));
        for (size_t i = 0; i < levels.size(); ++i) {
            const auto& [name, block] = levels[i];
            PackEntry entry{{}, {list_at, size_of(lists[i])}, size_of(block), checksum_of(block)};
            lower_case(name).copy(entry.name.data(), entry.name.size() - 1);
            append(file, entry);
            list_at += static_cast<uint32_t>(lists[i].size() * sizeof(PackPiece));
        }
        for (const std::vector<PackPiece>& list : lists) {
            for (const PackPiece& piece : list)
                append(file, PackPiece{data_at + piece.in_file, piece.in_block, piece.bytes});
        }
        file.insert(file.end(), data.begin(), data.end());
        return file;
    });
}

}  // namespace leafcast::dreamcast
