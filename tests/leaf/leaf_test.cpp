#include <random>

#include "leafcast/cook/dreamcast/budgets.h"
#include "leafcast/leaf/block.h"
#include "leafcast/leaf/leaf_file.h"
#include "leafcast/open/open.h"
#include "support/console.h"
#include "support/lively.h"
#include "support/pictures.h"
#include "support/test_models.h"

namespace leafcast::test {
namespace {

/// A scene that puts something in most of a level's tables.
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

/// Calls `visit(name, record)` for each type that a level or a save stores.
void for_each_stored_record(const auto& visit) {
    const auto tagged = [&]<class Record>(TableTag tag, std::span<const Record> /*table*/) {
        visit(std::string(tag.letters.begin(), tag.letters.end()) + ":", Record{});
    };
    const auto in_order = [&](const char* name, auto header, auto tables) {
        visit(name, header);
        tables.for_each_table(
            [&]<class Table>(const Table&) { visit("", typename Table::value_type{}); });
    };
    visit("leaf:", LeafHeader{});
    visit("", DirectoryHeader{});
    visit("", TableEntry{});
    Level().for_each_table(tagged);
    in_order("model:", ModelHeader{}, Model{});
    in_order("rig:", RigHeader{}, RigView{});
    in_order("land:", LandHeader{}, Land{});
    visit("save:", SaveHeader{});
    StateTables<ConstSpan>().for_each_table(tagged);
}

#if __has_builtin(__builtin_clear_padding)
TEST(Leaves, HaveNoRecordWithPadding) {
    const auto expect_none = []<class Record>(Record record) {
        const auto bytes = std::as_writable_bytes(std::span(&record, 1));
        std::ranges::fill(bytes, std::byte{1});
        __builtin_clear_padding(&record);
        EXPECT_EQ(std::ranges::count(bytes, std::byte{0}), 0)
            << typeid(Record).name() << " needs a Padding";
    };
    for_each_stored_record([&](const std::string& /*name*/, auto record) { expect_none(record); });
}
#endif

// A released record never changes. A new table adds its tag here.
TEST(Leaves, HaveRecordsOfTheSizesThatWereReleased) {
    std::string sizes;
    for_each_stored_record([&](const std::string& name, auto record) {
        sizes += formatted("{}{} ", name, sizeof(record));
    });
    EXPECT_EQ(
        sizes,
        "leaf:16 8 16 SETT:816 ENTS:88 ENAM:4 OUTP:12 INPT:4 PATT:1 DOOR:104 TRAI:48 "
        "WAYP:24 ROTO:56 ZONE:60 AMBI:56 REND:8 BEAM:64 BEND:20 TRTS:60 SENS:32 WAYB:8 "
        "TCHG:72 PUSH:16 VEHI:20 CAMS:24 EXIT:32 MONS:56 SCRI:20 CAST:28 CUES:12 SPCH:36 "
        "LINE:4 MAKE:16 EMIT:120 PIEC:4 TEXT:40 FADE:24 SHAK:20 ROOM:20 NORM:12 PLAN:8 "
        "NODE:28 LEAF:20 MARK:4 VISI:1 SURF:20 CORN:4 VERT:12 MAPP:68 MATE:48 FRAM:4 "
        "TEXR:36 NAME:1 PALE:4 LITE:1 STYL:1 BMOD:76 BRUS:92 ACTR:100 DECL:24 MODL:8 MODB:1 "
        "CLIP:12 SOUN:28 SNDB:1 LABL:20 MENT:20 KEYS:8 KEYT:1 STRT:4 MSUN:40 CURR:16 EDIC:4 "
        "SHEL:4 SBND:24 LAND:1 TEXL:1 model:160 76 24 28 2 72 16 32 12 24 12 6 16 6 8 8 16 rig:40 "
        "76 8 28 20 40 land:160 16 16 8 52 14 2 32 20 40 2 4 16 8 4 save:88 WRLD:16 BRUS:92 "
        "ACTR:100 DECL:24 DLIT:28 STYL:1 PLAY:104 PLYR:132 ENTS:80 DOOR:8 TRAI:16 ROTO:12 "
        "AMBI:20 BEAM:44 TCHG:8 PUSH:28 VEHI:12 MONS:8 SCRI:12 EMIT:8 BURS:28 PIEC:36 "
        "SCRN:72 CAMS:96 GLOB:1024 REND:8 RAND:4 SIGN:16 OUTP:1 INPT:1 VOIC:36 MOVD:4 ");
}

/// A level's tables, but for one of them; and one that a later leafcast might add.
struct OtherTables {
    Level level;
    TableTag left_out;

    void for_each_table(const auto& visit) {
        static constexpr std::array<uint16_t, 3> kLater{1, 2, 3};
        visit("LATE", std::span<const uint16_t>(kLater));
        level.for_each_table([&](TableTag tag, auto table) {
            if (tag != left_out) visit(tag, table);
        });
    }
};

Result<std::vector<std::byte>> repacked(const OtherTables& tables) {
    std::vector<std::byte> block(pack_tables(tables));
    pack_tables(tables, block);
    return read_leaf(write_leaf(block));
}

TEST(Leaves, SkipATableThatIsUnknownAndTakeAMissingOneForEmpty) {
    const std::vector<std::byte> block = cook(busy_scene());
    const Level level = Level::in(block);
    EXPECT_TRUE(pack_level(Level::in(repacked({level, {}}).value())) == block);
    ASSERT_FALSE(level.decals.empty());
    EXPECT_TRUE(Level::in(repacked({level, "DECL"}).value()).decals.empty());
    EXPECT_THAT(repacked({level, "SETT"}), FailsWith(Code::BadValue, "table"));

    std::vector<std::byte> wider = block;
    reinterpret_cast<TableEntry*>(&wider[sizeof(DirectoryHeader)])[1].record_bytes += 4;
    EXPECT_THAT(read_leaf(write_leaf(wider)), FailsWith(Code::BadValue, "table"));
}

TEST(Leaves, KeepEveryKeyOfEveryEntity) {
    const Scene scene = scene_on_disk(sample_map());
    for (const auto& block : {cook(scene), for_console(scene).block}) {
        const std::vector<Entity> entities = entities_of(Level::in(block));
        EXPECT_TRUE(std::ranges::equal(entities, scene.entities, {}, &Entity::keys, &Entity::keys));
    }
}

// The stored level was cooked to fit the console's RAM, with the pool sizes that it states and a
// stack of 512 KB.
TEST(Leaves, OfVersion2TakeNoMoreOfTheConsolesMemoryThanTheyDid) {
    constexpr uint64_t kAsItsCookSaid = 4309000;
    const auto block = read_leaf(stored_file("version-2-lively-dreamcast.leaf")).value();
    EXPECT_LE(dreamcast::ram_budget(Level::in(block)).used(), kAsItsCookSaid);
}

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

// Anyone can forge the checksum. Only the sanitizers can show that what is accepted is harmless.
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
TEST(Leaves, OfVersion2StillOpenAndRun) {
    const Image wanted = draw(Backend::Soft, busy_scene(), {});
    for (const char* name : {"version-2-desktop.leaf", "version-2-dreamcast.leaf"}) {
        const RunningLevel running(read_leaf(stored_file(name)).value());
        EXPECT_GT(psnr(draw(Backend::Soft, running, {}), wanted), 30) << name;

        const RunningPlay play(running.world());
        const vec3 shut = running.world().brushes()[1].placement.origin;
        for (int step = 0; step < 30; ++step) play->step({});
        EXPECT_GT(distance(running.world().brushes()[1].placement.origin, shut), 10) << name;
    }
}

TEST(Leaves, OfEveryVersionLookAsTheirLivelyMapDoes) {
    const Image wanted = draw(Backend::Soft, lively_scene(), {});
    for (const char* name : {"version-2-lively-desktop.leaf", "version-2-lively-dreamcast.leaf",
                             "version-3-desktop.leaf", "version-3-dreamcast.leaf"})
        EXPECT_GT(psnr(draw(Backend::Soft, RunningLevel(read_leaf(stored_file(name)).value()), {}),
                       wanted),
                  30)
            << name;
}

// A green square 20 metres wide at height 0, three red spikes 4 metres high in a row along X, and
// an actor.
TEST(Leaves, OfVersion2WithLandStillOpen) {
    const RunningLevel running(read_leaf(stored_file("version-2-land.leaf")).value());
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
