#include "leafcast/cook/dreamcast/disc.h"

#include <random>

#include "leafcast/cook/dreamcast/pack.h"
#include "support/console.h"

namespace leafcast::test {
namespace {

using dreamcast::kSectorBytes;

struct PackInMemory {
    Buffer file;
    uint32_t seeks_back = 0;
    uint32_t last = 0;

    bool read(uint32_t first, std::span<std::byte> out) {
        seeks_back += first < std::exchange(last, first) ? 1U : 0U;
        const Bytes rest = Bytes(file).subspan(size_t{first} * kSectorBytes);
        EXPECT_LT(out.size(), rest.size() + kSectorBytes);
        std::memcpy(out.data(), rest.data(), std::min(out.size(), rest.size()));
        return true;
    }

    std::optional<std::vector<std::byte>> load(uint32_t index) {
        std::array<std::byte, size_t{2} * kSectorBytes> window{};
        std::vector<std::byte> room(1 << 20);
        last = 0;
        dreamcast::PackReader reader(*this, size_of(file), window);
        const auto entry = reader.header() ? reader.entry(index) : std::nullopt;
        if (!entry || !reader.load(*entry, room, [](size_t /*bytes*/) {})) return std::nullopt;
        room.resize(entry->block_bytes);
        return room;
    }
};

std::vector<dreamcast::NamedLevel> rooms_of_one_texture() {
    std::vector<dreamcast::NamedLevel> levels;
    for (const float side : {128.0F, 160.0F, 192.0F})
        levels.push_back(
            {formatted("Room{}", side),
             for_console(scene_of(TestMap{.room = {{vec3(-side), vec3(side)}}})).block});
    return levels;
}

TEST(LevelPack, GivesEachLevelBackInOneSweepAndHoldsSharedTexturesOnce) {
    const std::vector<dreamcast::NamedLevel> levels = rooms_of_one_texture();
    PackInMemory pack{dreamcast::pack_levels(levels).value()};
    size_t apart = 0;
    for (uint32_t i = 0; i < levels.size(); ++i) {
        EXPECT_TRUE(pack.load(i) == levels[i].block);
        apart += levels[i].block.size();
    }
    EXPECT_EQ(pack.seeks_back, 0U);
    EXPECT_LT(pack.file.size(), apart - Level::in(levels[0].block).texels.size());
}

TEST(LevelPack, ThatIsDamagedGivesTheRightLevelOrNone) {
    const std::vector<dreamcast::NamedLevel> levels = rooms_of_one_texture();
    const Buffer file = dreamcast::pack_levels(levels).value();
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    int refused = 0;
    for (int trial = 0; trial < 500; ++trial) {
        PackInMemory pack{file};
        pack.file[random() % (trial % 2 == 0 ? 600 : file.size())] ^=
            static_cast<uint8_t>(1U << random() % 8);
        const auto block = pack.load(1);
        EXPECT_TRUE(!block || block == levels[1].block);
        refused += block ? 0 : 1;
    }
    EXPECT_GT(refused, 100);
}

TEST(Disc, ScramblesWholeSlicesAndKeepsTheTail) {
    std::vector<uint32_t> words(8 * 1000 + 3);
    for (uint32_t i = 0; i < words.size(); ++i) words[i] = i / 8;
    const Buffer out =
        dreamcast::scrambled({reinterpret_cast<const uint8_t*>(words.data()), 4 * words.size()});
    std::vector<uint32_t> found(words.size());
    ASSERT_EQ(out.size(), 4 * words.size());
    std::memcpy(found.data(), out.data(), out.size());
    EXPECT_NE(found, words);
    EXPECT_EQ(found.back(), 1000U);
    for (size_t i = 0; i < found.size(); ++i) ASSERT_EQ(found[i], found[i / 8 * 8]);
    std::ranges::sort(found);
    EXPECT_EQ(found, words);
}

}  // namespace
}  // namespace leafcast::test
