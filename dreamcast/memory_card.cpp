#include "memory_card.h"

#include <bit>
#include <chrono>

namespace leafcast::dreamcast {
namespace {

constexpr uint32_t kRootBlock = 255;
constexpr uint16_t kFree = 0xfffc, kLast = 0xfffa;
constexpr uint8_t kDataFile = 0x33;

struct Root {
    std::array<uint8_t, 16> mark;
    std::array<uint8_t, 54> look;
    uint16_t table_block, table_blocks, directory_block, directory_blocks, icon, user_blocks;
    std::array<uint8_t, 430> rest;
};

/// What every file starts with, for the BIOS's menu.
struct FileHeader {
    std::array<char, 16> short_title;
    std::array<char, 32> title;
    std::array<char, 16> maker;
    uint16_t icons, icon_speed, picture_kind, code;
    uint32_t data_bytes;
    std::array<uint8_t, 20> spare;
    std::array<uint16_t, 16> palette;  ///< ARGB4444
    std::array<uint8_t, 512> icon;     ///< 32 by 32, the left of two texels in a byte's high half
};
static_assert(sizeof(Root) == MemoryCard::kBlockBytes && sizeof(FileHeader) == 640);

template <size_t kSize>
std::array<char, kSize> padded(std::string_view text) {
    std::array<char, kSize> letters{};
    letters.fill(' ');
    std::copy_n(text.begin(), std::min(text.size(), kSize), letters.begin());
    return letters;
}

uint16_t code_of(FileHeader header, std::span<const std::byte> data) {
    header.code = 0;
    return crc16_of(data, crc16_of(std::as_bytes(std::span(&header, 1)), 0));
}

/// Its icon is a leaf.
FileHeader header_for(std::string_view title, std::span<const std::byte> data) {
    FileHeader header{padded<16>(title),
                      padded<32>(title),
                      padded<16>("leafcast"),
                      1,
                      0,
                      0,
                      0,
                      static_cast<uint32_t>(data.size()),
                      {},
                      {0, 0xf4a3, 0xf9e6},
                      {}};
    const auto square = [](int number) { return number * number; };
    for (size_t texel = 0; texel < 2 * header.icon.size(); ++texel) {
        const int x = static_cast<int>(texel % 32), y = static_cast<int>(texel / 32);
        const bool is_in =
            std::max(square(x - 3) + square(y - 3), square(x - 28) + square(y - 28)) < square(26);
        const int ink = !is_in ? 0 : x + y == 31 ? 2 : 1;
        header.icon[texel / 2] |= static_cast<uint8_t>(x % 2 == 0 ? ink << 4 : ink);
    }
    header.code = code_of(header, data);
    return header;
}

/// In binary-coded decimal, from the century to the day of the week.
std::array<uint8_t, 8> time_of(uint32_t seconds) {
    using namespace std::chrono;
    const sys_days date = sys_days(year(1950) / 1 / 1) + days(seconds / 86400);
    const year_month_day calendar(date);
    const auto years = static_cast<uint32_t>(static_cast<int>(calendar.year()));
    const auto coded = [](uint32_t number) {
        return static_cast<uint8_t>(number / 10 * 16 + number % 10);
    };
    return {coded(years / 100),
            coded(years % 100),
            coded(unsigned{calendar.month()}),
            coded(unsigned{calendar.day()}),
            coded(seconds / 3600 % 24),
            coded(seconds / 60 % 60),
            coded(seconds % 60),
            coded(weekday(date).iso_encoding() - 1)};
}

}  // namespace

MemoryCard::Name MemoryCard::name_of(std::string_view text) {
    Name name{};
    std::copy_n(text.begin(), std::min(text.size(), name.size()), name.begin());
    return name;
}

template <class Record>
bool MemoryCard::get(uint32_t number, Record& record) {
    Block block{};
    if (!blocks_.read(number, block)) return false;
    record = std::bit_cast<Record>(block);
    return true;
}

template <class Record>
bool MemoryCard::put(uint32_t number, const Record& record) {
    return blocks_.write(number, std::bit_cast<Block>(record));
}

void MemoryCard::note(const Place& place, const Name& name) {
    if (place.entry.kind == 0) {
        if (!vacant_) vacant_ = place;
        return;
    }
    if (!own_ && place.entry.name == name) own_ = place;
    // A file's blocks are found by its chain and not by its size, so that nothing of a damaged file
    // is written over.
    for (uint32_t block = place.entry.first_block, steps = 0;
         block < table_.size() && steps < table_.size(); block = table_[block], ++steps)
        is_held_[block] = true;
}

bool MemoryCard::open(const Name& name) {
    Root root{};
    if (!get(kRootBlock, root) || std::ranges::count(root.mark, 0x55) != std::ssize(root.mark) ||
        root.table_blocks != 1 || root.table_block >= kRootBlock ||
        root.directory_block >= root.table_block ||
        root.user_blocks + root.directory_blocks > root.directory_block + 1 ||
        !get(root.table_block, table_))
        return false;
    table_block_ = root.table_block;
    user_blocks_ = root.user_blocks;
    is_held_ = {};
    own_ = vacant_ = std::nullopt;
    for (uint32_t i = 0; i < root.directory_blocks; ++i) {
        Entries entries{};
        if (!get(root.directory_block - i, entries)) return false;
        for (uint32_t index = 0; index < entries.size(); ++index)
            note({root.directory_block - i, index, entries[index]}, name);
    }
    return true;
}

SaveOutcome MemoryCard::read(std::string_view name, std::span<std::byte>& file) {
    if (!open(name_of(name))) return SaveOutcome::NoCard;
    if (!own_) return SaveOutcome::NoSave;
    FileHeader header{};
    const std::span<std::byte> head = std::as_writable_bytes(std::span(&header, 1));
    size_t at = 0;
    for (uint32_t number = own_->entry.first_block; at < head.size() + header.data_bytes;
         number = table_[number]) {
        Block block{};
        if (number >= user_blocks_ || header.data_bytes > file.size()) return SaveOutcome::Damaged;
        if (!blocks_.read(number, block)) return SaveOutcome::NoCard;
        for (const std::byte byte : block) {
            if (at < head.size() + file.size())
                (at < head.size() ? head[at] : file[at - head.size()]) = byte;
            ++at;
        }
    }
    if (header.data_bytes > file.size()) return SaveOutcome::Damaged;
    file = file.first(header.data_bytes);
    return header.code == code_of(header, file) ? SaveOutcome::Done : SaveOutcome::Damaged;
}

/// Frees the blocks that no file holds, except those that the table calls damaged.
void MemoryCard::free_all_but_held() {
    for (uint32_t block = 0; block < user_blocks_; ++block) {
        if (!is_held_[block] && (table_[block] < table_.size() || table_[block] == kLast))
            table_[block] = kFree;
    }
}

SaveOutcome MemoryCard::write(std::string_view name, std::span<const std::byte> file,
                              const Caption& caption) {
    if (!open(name_of(name))) return SaveOutcome::NoCard;
    free_all_but_held();
    const FileHeader header = header_for(caption.title, file);
    const std::span<const std::byte> head = std::as_bytes(std::span(&header, 1));
    const size_t count = (head.size() + file.size() + kBlockBytes - 1) / kBlockBytes;
    // By custom data goes from the top, since a game for the card must start at its bottom.
    Table chosen{};
    size_t found = 0;
    for (uint32_t block = user_blocks_; block-- > 0 && found < count;) {
        if (table_[block] == kFree && !is_held_[block])
            chosen[found++] = static_cast<uint16_t>(block);
    }
    const std::optional<Place> place = own_ ? own_ : vacant_;
    if (found < count || !place) return SaveOutcome::Full;

    for (size_t i = 0, at = 0; i < count; ++i) {
        Block block{};
        for (size_t byte = 0; byte < block.size() && at < head.size() + file.size(); ++at)
            block[byte++] = at < head.size() ? head[at] : file[at - head.size()];
        if (!blocks_.write(chosen[i], block)) return SaveOutcome::NoCard;
        table_[chosen[i]] = i + 1 < count ? chosen[i + 1] : kLast;
    }
    Entries entries{};
    if (!put(table_block_, table_) || !get(place->block, entries)) return SaveOutcome::NoCard;
    entries[place->index] = {kDataFile,
                             0,
                             chosen[0],
                             name_of(name),
                             time_of(caption.seconds),
                             static_cast<uint16_t>(count),
                             0,
                             0};
    if (!put(place->block, entries)) return SaveOutcome::NoCard;
    if (place->entry.kind != 0 && open(name_of(name))) {
        free_all_but_held();
        put(table_block_, table_);
    }
    return SaveOutcome::Done;
}

}  // namespace leafcast::dreamcast
