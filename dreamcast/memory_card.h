// The file system of a VMU.
#pragma once

#include <array>

#include "leafcast/runtime/saved_game.h"

namespace leafcast::dreamcast {

class MemoryCard {
public:
    static constexpr size_t kBlockBytes = 512;
    struct alignas(4) Block : std::array<std::byte, kBlockBytes> {};

    /// Reads and writes a card's blocks. Each function returns false if the card does not answer.
    class Blocks {
    public:
        virtual bool read(uint32_t number, Block& block) = 0;
        virtual bool write(uint32_t number, const Block& block) = 0;

    protected:
        ~Blocks() = default;
    };

    /// What the BIOS's menu shows of a file.
    struct Caption {
        std::string_view title;
        uint32_t seconds;  ///< since 1950, as the console's clock counts
    };

    explicit MemoryCard(Blocks& blocks) : blocks_(blocks) {}

    bool has(std::string_view name) { return open(name_of(name)) && own_; }
    /// Reads a file, as Storage::read() does. A card that is not formatted counts as no card.
    SaveOutcome read(std::string_view name, std::span<std::byte>& file);
    /// The new file goes beside the old, and one write of the directory puts it in its place. So a
    /// card that is pulled has one or the other, and the next write takes back any lost blocks.
    SaveOutcome write(std::string_view name, std::span<const std::byte> file,
                      const Caption& caption);

private:
    using Name = std::array<char, Storage::kLongestName>;

    struct Entry {
        uint8_t kind;  ///< 0 for none
        uint8_t is_protected;
        uint16_t first_block;
        Name name;
        std::array<uint8_t, 8> time;
        uint16_t blocks, header_block;
        uint32_t spare;
    };
    using Entries = std::array<Entry, kBlockBytes / sizeof(Entry)>;
    /// For each block, the next of its file.
    using Table = std::array<uint16_t, kBlockBytes / 2>;

    struct Place {
        uint32_t block, index;
        Entry entry;
    };

    static Name name_of(std::string_view text);
    template <class Record>
    bool get(uint32_t number, Record& record);
    template <class Record>
    bool put(uint32_t number, const Record& record);

    bool open(const Name& name);
    void note(const Place& place, const Name& name);
    void free_all_but_held();

    Blocks& blocks_;
    uint32_t table_block_ = 0, user_blocks_ = 0;
    Table table_{};
    std::array<bool, Table().size()> is_held_{};  ///< by a file
    std::optional<Place> own_, vacant_;
};

}  // namespace leafcast::dreamcast
