#include "leafcast/cook/dreamcast/program.h"

#include "leafcast/cook/dreamcast/budgets.h"

namespace leafcast::dreamcast {
namespace {

constexpr std::string_view kElfMagic = "\177ELF";

}  // namespace

Level console_level_in(std::span<const std::byte> block, std::string_view name) {
    const Level level = Level::in(block);
    if (!level.is_for_console())
        refuse(Code::WrongKind, "{} was not cooked with --target dreamcast", name);
    return level;
}

/// The numbers are those of the ELF specification, for a 32-bit little-endian SH-4 executable.
Buffer as_elf(const Buffer& image) {
    using namespace std::string_view_literals;
    using Halves = std::initializer_list<uint16_t>;
    using Words = std::initializer_list<uint32_t>;
    constexpr uint16_t kHeaderBytes = 52, kSegmentBytes = 32, kSectionBytes = 40;
    constexpr uint16_t kExecutable = 2, kSuperH = 42;
    constexpr uint32_t kSh4 = 9, kLoaded = 1, kBits = 1, kStrings = 3, kEveryAccess = 7;
    constexpr uint32_t kImageAt = 128;
    constexpr std::string_view kNames = "\0.text\0.shstrtab\0\0\0\0"sv;
    const uint32_t size = size_of(image);
    const uint32_t names_at = kImageAt + size;
    Buffer file(kElfMagic.begin(), kElfMagic.end());
    const auto put = [&](auto numbers) {
        for (const auto number : numbers) append(file, number);
    };
    append(file, std::array<uint8_t, 12>{1, 1, 1});  // class, byte order and version
    put(Halves{kExecutable, kSuperH});
    put(Words{1, kLoadAddress, kHeaderBytes, names_at + size_of(kNames), kSh4});
    put(Halves{kHeaderBytes, kSegmentBytes, 1, kSectionBytes, 3, 2});
    put(Words{kLoaded, kImageAt, kLoadAddress, kLoadAddress, size, size, kEveryAccess, 32});
    file.resize(kImageAt);
    file.insert(file.end(), image.begin(), image.end());
    file.insert(file.end(), kNames.begin(), kNames.end());
    file.resize(file.size() + kSectionBytes);  // the first section is none
    put(Words{1, kBits, kEveryAccess, kLoadAddress, kImageAt, size, 0, 0, 32, 0});
    put(Words{7, kStrings, 0, 0, names_at, size_of(kNames), 0, 0, 1, 0});
    return file;
}

Result<std::vector<std::byte>> shelve(std::span<const NamedLevel> levels, uint32_t game_bytes) {
    return attempt([&] {
        std::vector<std::byte> shelf;
        uint64_t most_besides = 0;
        for (const auto& [name, block] : levels) {
            const Level level = console_level_in(block, name);
            ShelfLabel label{{}, size_of(block)};
            name.copy(label.name.data(), label.name.size() - 1);
            if (!find_on_shelf(shelf, label.name.data()).empty())
                refuse(Code::BadValue, "two levels are named {}", label.name.data());
            shelf.insert(shelf.end(), block.begin(), block.end());
            std::ranges::copy(std::as_bytes(std::span(&label, 1)), std::back_inserter(shelf));
            // Not less the block's own size: one from a file may be larger than its tables.
            most_besides =
                std::max<uint64_t>(most_besides, ram_budget(level, {.game = game_bytes}).used() -
                                                     pack_tables(level) - sizeof(label));
        }
        check_limit(shelf.size() + most_besides, kRamBytes,
                    "bytes of RAM for the levels and their running");
        return shelf;
    });
}

uint32_t game_bytes_of(Bytes program) {
    const uint32_t bytes =
        ByteReader(program, "the player").read<PlayerLabel>().level_address - kLoadAddress;
    return bytes - std::min(bytes, kMostPlayerBytes);
}

Result<Buffer> link_program(Bytes player, std::span<const std::byte> shelf) {
    return attempt([&] {
        auto label = player.size() < sizeof(PlayerLabel)
                         ? PlayerLabel{}
                         : ByteReader(player, "the player").read<PlayerLabel>();
        if (as_text(player).starts_with(kElfMagic))
            refuse(Code::WrongKind, "that is an ELF, and the player is the .bin");
        if (label.magic != PlayerLabel::kMagic ||
            label.level_address < kLoadAddress + player.size() ||
            label.level_address > kLoadAddress + kMostProgramBytes) {
            refuse(Code::WrongKind, "it is not leafcast's Dreamcast player");
        }
        if (label.level_version != kLevelVersion) {
            refuse(Code::UnsupportedVersion,
                   "it plays levels of version {}, and these are of version {}",
                   label.level_version, kLevelVersion);
        }
        if (label.image_end != kLoadAddress + player.size())
            refuse(Code::Truncated, "it is cut short or damaged");
        Buffer image(player.begin(), player.end());
        const uint32_t level_at = label.level_address - kLoadAddress;
        image.resize(level_at + shelf.size());
        label.level_bytes = size_of(shelf);
        std::memcpy(image.data(), &label, sizeof(label));
        std::ranges::copy(shelf,
                          std::as_writable_bytes(std::span(image)).last(shelf.size()).begin());
        return image;
    });
}

}  // namespace leafcast::dreamcast
