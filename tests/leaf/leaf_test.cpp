#include <random>

#include "leafcast/leaf/leaf_file.h"
#include "support/console.h"
#include "support/pictures.h"
#include "support/test_models.h"

namespace leafcast::test {
namespace {

/// Something of most of a level's tables.
Scene busy_scene() {
    TestMap map{
        .textures = {{"wall", kClay}, {"!water"}}, .divider = {{2, -100, -3, 1}}, .hulls = true};
    map.add({{{60, -40, -40}, {70, 40, 40}}}, "func_door", "targetname gate angle 90")
        .add({{vec3(-20), vec3(20)}}, "trigger_multiple", "target gate")
        .add({{{40, -20, -20}, {42, 20, 20}}}, "func_wall", "rendermode 2 renderamt 90")
        .add_point("cycler", "model square.mdl origin 30,0,0")
        .add_point("env_sprite", "model a.spr origin 50,30,0")
        .add_point("infodecal", "texture {x origin 128,90,0")
        .add_point("info_player_start", "origin 0,0,0");
    return game_with_models(map).scene();
}

TEST(Leaves, ComeBackWholeAndAreTheSameEachTime) {
    const Scene scene = scene_on_disk(sample_map(), {.sounds = true});
    for (const auto& block : {cook(scene), for_console(scene).block})
        EXPECT_TRUE(read_leaf(write_leaf(block)).value() == block);
    EXPECT_TRUE(for_console(busy_scene()).block == for_console(busy_scene()).block);
}

#if __has_builtin(__builtin_clear_padding)
TEST(Leaves, HaveNoRecordWithPadding) {
    const auto expect_none = []<class Record>(Record record) {
        const auto bytes = std::as_writable_bytes(std::span(&record, 1));
        std::ranges::fill(bytes, std::byte{1});
        __builtin_clear_padding(&record);
        EXPECT_EQ(std::ranges::count(bytes, std::byte{0}), 0)
            << typeid(Record).name() << " needs a Spare";
    };
    const auto expect_none_in = [&](auto header, auto tables) {
        expect_none(header);
        tables.for_each_table(
            [&]<class Table>(const Table&) { expect_none(typename Table::value_type{}); });
    };
    expect_none_in(LevelHeader{}, Level{});
    expect_none_in(ModelHeader{}, Model{});
    expect_none_in(RigHeader{}, RigView{});
    expect_none_in(LandHeader{}, Land{});
}
#endif

TEST(Leaves, SayWhyTheyCannotBeRead) {
    const Buffer file = write_leaf(cook(busy_scene()));
    EXPECT_THAT(read_leaf(Bytes(file).first(file.size() - 1)),
                FailsWith(Code::Truncated, "cut short"));
    EXPECT_THAT(read_leaf(TestMap().bytes()), FailsWith(Code::WrongKind, "Half-Life map"));
    Buffer changed = file;
    changed[file.size() / 2] ^= 1;
    EXPECT_THAT(read_leaf(changed), FailsWith(Code::BadValue, "checksum"));
    changed[4] = 99;
    EXPECT_THAT(read_leaf(changed), FailsWith(Code::UnsupportedVersion, "version 99"));
}

// Anyone can put the checksum right. The sanitizers judge this one.
TEST(Leaves, ThatWereTamperedWithAreRefusedOrHarmless) {
    const Scene scene = busy_scene();
    std::mt19937 random(3);
    int refused = 0;
    for (const auto& whole : {cook(scene), for_console(scene).block}) {
        const auto words =
            static_cast<size_t>(std::as_bytes(Level::in(whole).texels).data() - whole.data()) / 4;
        for (int turn = 0; turn < 400; ++turn) {
            std::vector<std::byte> block = whole;
            const std::array<uint32_t, 6> values{
                0, 1, 300, 0x7fc00000, kNone, static_cast<uint32_t>(random())};
            std::memcpy(&block[random() % words * 4], &values[random() % values.size()], 4);
            Result<std::vector<std::byte>> read = read_leaf(write_leaf(block));
            refused += read ? 0 : 1;
            if (!read) continue;
            const RunningLevel running(std::move(*read));
            const RunningPlay play(running.world());
            play->advance(0.1F, {.move = {1, 0, 0}});
            draw(Backend::Soft, running, {}, {.width = 32, .height = 24, .threads = 1});
        }
    }
    EXPECT_GT(refused, 50);
}

// These files are what users have stored. They must open for ever, so they are never made anew.
TEST(Leaves, OfEveryVersionStillOpen) {
    const Image wanted = draw(Backend::Soft, busy_scene(), {});
    for (const char* name : {"version-1-desktop.leaf", "version-1-dreamcast.leaf",
                             "version-2-desktop.leaf", "version-2-dreamcast.leaf"}) {
        const RunningLevel running(
            read_leaf(read_file(Path(LEAFCAST_CHECKOUT) / "tests/leaf" / name)).value());
        EXPECT_GT(psnr(draw(Backend::Soft, running, {}), wanted), 30) << name;

        const RunningPlay play(running.world());
        const vec3 shut = running.world().brushes()[1].placement.origin;
        for (int step = 0; step < 30; ++step) play->step({});
        EXPECT_GT(distance(running.world().brushes()[1].placement.origin, shut), 10) << name;
    }
}

// A green square 20 metres wide at height 0, three red spikes 4 metres high in a row along X, and
// an actor.
TEST(Leaves, WithLandOfEveryVersionStillOpen) {
    const RunningLevel running(
        read_leaf(read_file(Path(LEAFCAST_CHECKOUT) / "tests/leaf/version-2-land.leaf")).value());
    const auto from_above = [&](float y) {
        return draw(Backend::Soft, running, {{0, y, 300}, {89, 0, 0}}).at(320, 250);
    };
    EXPECT_GT(from_above(0).r, 4 * from_above(0).g);
    EXPECT_GT(from_above(200).g, 4 * from_above(200).r);
    EXPECT_NEAR(running.world().trace({0, 0, 500}, {0, 0, -500}).end.z, 4 / kMetresAUnit, 0.1);
    EXPECT_NEAR(running.world().trace({0, 200, 500}, {0, 200, -500}).end.z, 0, 0.1);
    EXPECT_EQ(running.level().name_of(running.level().labels[0]), "spike");
}

}  // namespace
}  // namespace leafcast::test
