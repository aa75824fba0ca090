#include "memory_card.h"

#include <random>

#include "support/game.h"

namespace leafcast::test {
namespace {

using dreamcast::MemoryCard;
using CardFile = std::vector<std::byte>;

/// A memory card as the BIOS formats it. The tests read it by raw offsets, not through MemoryCard.
class TestCard final : public MemoryCard::Blocks {
public:
    TestCard() {
        std::fill_n(&bytes[255UL * 512], 16, 0x55);
        for (const auto& [at, value] :
             {std::pair(0x46U, 254), {0x48, 1}, {0x4a, 253}, {0x4c, 13}, {0x50, 200}})
            overwrite(bytes, 255 * 512 + at, static_cast<uint16_t>(value));
        for (uint32_t block = 0; block < 256; ++block)
            link(block, block < 241 ? 0xfffc : block == 241 || block > 253 ? 0xfffa : block - 1);
    }

    bool read(uint32_t number, MemoryCard::Block& block) override {
        std::memcpy(block.data(), &bytes.at(size_t{512} * number), 512);
        return writes_left > 0;
    }
    bool write(uint32_t number, const MemoryCard::Block& block) override {
        if (writes_left == 0) return false;
        --writes_left;
        std::memcpy(&bytes.at(size_t{512} * number), block.data(), 512);
        return true;
    }

    [[nodiscard]] uint32_t half_at(size_t at) const {
        return bytes[at] | uint32_t{bytes[at + 1]} << 8;
    }
    [[nodiscard]] uint32_t next_of(uint32_t block) const { return half_at(254 * 512 + 2 * block); }
    void link(uint32_t block, uint32_t next) {
        overwrite(bytes, 254 * 512 + 2 * block, static_cast<uint16_t>(next));
    }
    [[nodiscard]] int free_blocks() const {
        int count = 0;
        for (uint32_t block = 0; block < 200; ++block) count += next_of(block) == 0xfffc ? 1 : 0;
        return count;
    }

    SaveOutcome put(std::string_view name, const CardFile& file) {
        // 2001-03-31, a Saturday, at 13:05:09.
        return MemoryCard(*this).write(name, file, {"A title", 18717U * 86400 + 13 * 3600 + 309});
    }
    CardFile get(std::string_view name, SaveOutcome expected = SaveOutcome::Done) {
        CardFile room(Storage::kMostBytes);
        std::span<std::byte> file = room;
        EXPECT_EQ(MemoryCard(*this).read(name, file), expected);
        return {file.begin(), file.end()};
    }

    Buffer bytes = Buffer(128 << 10);
    uint32_t writes_left = UINT32_MAX;
};

CardFile noise_file(size_t size, uint32_t seed) {
    std::mt19937 random(seed);
    CardFile file(size);
    for (std::byte& byte : file) byte = static_cast<std::byte>(random());
    return file;
}

TEST(MemoryCards, HaveFilesAsTheBiosReadsThem) {
    TestCard card;
    const CardFile file = noise_file(1000, 1);
    ASSERT_EQ(card.put("GAME", file), SaveOutcome::Done);
    const Bytes entry = Bytes(card.bytes).subspan(253UL * 512, 32);
    EXPECT_THAT(entry, testing::ElementsAre(0x33, 0, 199, 0, 'G', 'A', 'M', 'E', 0, 0, 0, 0, 0, 0,
                                            0, 0, 0x20, 0x01, 0x03, 0x31, 0x13, 0x05, 0x09, 5, 4, 0,
                                            0, 0, 0, 0, 0, 0));
    Buffer stored;
    for (uint32_t block = 199; block != 0xfffa; block = card.next_of(block))
        stored.insert(stored.end(), &card.bytes[size_t{512} * block],
                      &card.bytes[size_t{512} * (block + 1)]);
    ASSERT_EQ(stored.size(), 2048U);
    EXPECT_EQ(as_text(stored).substr(0, 24), "A title         A title ");
    EXPECT_EQ(card.half_at(199 * 512 + 0x40), 1U) << "icons";
    EXPECT_EQ(card.half_at(199 * 512 + 0x48), 1000U);
    EXPECT_EQ(std::memcmp(&stored[640], file.data(), file.size()), 0);
    // The CRC-16 of XMODEM, worked out a bit at a time.
    stored[0x46] = stored[0x47] = 0;
    uint32_t code = 0;
    for (size_t bit = 0; bit < size_t{8} * 1640; ++bit)
        code = (code << 1 & 0xffff) ^
               ((code >> 15 ^ uint32_t{stored[bit / 8]} >> (7 - bit % 8)) & 1) * 0x1021;
    EXPECT_EQ(card.half_at(199 * 512 + 0x46), code);
}

TEST(MemoryCards, GiveBackFilesOfEverySizeAndKeepOthersWhole) {
    TestCard card;
    ASSERT_EQ(card.put("OTHER_GAME_1", noise_file(5000, 0)), SaveOutcome::Done);
    for (const uint32_t size : {0U, 1U, 383U, 384U, 385U, 40'000U, 7U, 45'000U, 896U}) {
        ASSERT_EQ(card.put("GAME", noise_file(size, size)), SaveOutcome::Done) << size;
        EXPECT_EQ(card.get("GAME"), noise_file(size, size));
        EXPECT_EQ(card.free_blocks(), 200 - 12 - (640 + static_cast<int>(size) + 511) / 512);
    }
    EXPECT_EQ(card.get("OTHER_GAME_1"), noise_file(5000, 0));
    card.get("OTHER_GAME", SaveOutcome::NoSave);
}

TEST(MemoryCards, ThatArePulledAtAnyMomentHaveTheOldFileOrTheNew) {
    const CardFile old_file = noise_file(3000, 1), new_file = noise_file(4000, 2);
    TestCard before;
    before.put("OTHER", noise_file(900, 3));
    before.put("GAME", old_file);
    for (uint32_t writes = 0; writes <= 13; ++writes) {
        TestCard card = before;
        card.writes_left = writes;
        const SaveOutcome outcome = card.put("GAME", new_file);
        card.writes_left = UINT32_MAX;
        EXPECT_EQ(outcome, writes < 12 ? SaveOutcome::NoCard : SaveOutcome::Done);
        EXPECT_EQ(card.get("GAME"), outcome == SaveOutcome::Done ? new_file : old_file) << writes;
        EXPECT_EQ(card.get("OTHER"), noise_file(900, 3));
        card.put("GAME", old_file);
        EXPECT_EQ(card.free_blocks(), before.free_blocks()) << "lost blocks come back";
    }
}

TEST(MemoryCards, ThatAreFullUnformattedOrDamagedLoseNothing) {
    TestCard card;
    ASSERT_EQ(card.put("GAME", noise_file(60'000, 1)), SaveOutcome::Done);
    const Buffer before = card.bytes;
    EXPECT_EQ(card.put("GAME", noise_file(60'000, 2)), SaveOutcome::Full);
    EXPECT_EQ(card.bytes, before);

    card.bytes[150 * 512 + 7] ^= 1;
    card.get("GAME", SaveOutcome::Damaged);
    card.link(190, 195);
    card.get("GAME", SaveOutcome::Damaged);

    std::ranges::fill(card.bytes, 0);
    EXPECT_EQ(card.put("GAME", {}), SaveOutcome::NoCard);
    EXPECT_THAT(card.bytes, testing::Each(0));

    // Whatever its root, table and directory say, nothing is read or written outside it.
    std::mt19937 random(4);
    for (int round = 0; round < 300; ++round) {
        card.bytes = before;
        for (int i = 0; i < 40; ++i)
            card.bytes[253UL * 512 + random() % (2 * 512 + 0x52)] = static_cast<uint8_t>(random());
        if (card.put("NEW", noise_file(700, 5)) == SaveOutcome::Done) {
            EXPECT_EQ(card.get("NEW"), noise_file(700, 5));
        }
    }
}

}  // namespace
}  // namespace leafcast::test
