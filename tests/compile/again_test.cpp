#include "compile/soundness.h"

namespace leafcast::test {
namespace {

TEST(CompiledAgain, OnlyWhatChangedIsMadeAnewAndTheBytesAreTheSame) {
    TestSource source = TestSource::room();
    source.add({{64, -256, -256}, {80, 256, 256}}).add("light", "origin 0,0,99 _light 200");
    const Buffer first = source.try_compile({.bounces = 1})->bsp;
    const auto reused_after = [&](const TestSource& changed) {
        const CompiledMap again = changed.try_compile({.bounces = 1, .earlier = first}).value();
        EXPECT_TRUE(again.bsp == changed.try_compile({.bounces = 1})->bsp);
        return again.reused;
    };
    EXPECT_EQ(reused_after(TestSource(source).add("item_suit", "origin -90,30,-256")),
              Reused::AllButEntities);
    EXPECT_EQ(reused_after(TestSource(source).add("light", "origin -90,0,0 _light 99")),
              Reused::Vis);
    EXPECT_EQ(reused_after(TestSource(source).add({{9, 99, 9}, {19, 109, 19}})), Reused::Nothing);
    // The room behind the wall was filled, since nothing was in it.
    EXPECT_EQ(reused_after(TestSource(source).add("item_suit", "origin 200,0,0")), Reused::Nothing);
    EXPECT_THAT(
        source.add("item_suit", "origin 900,0,0").try_compile({.bounces = 1, .earlier = first}),
        FailsWith(Code::Leak, "item_suit"));
}

/// Compiles as the command does: with the last map and the last notes.
struct Recompiler {
    Reused reused_for(const TestSource& source, CompileOptions options = {}) {
        const Buffer whole = source.try_compile(options)->bsp;
        options.earlier = map;
        options.keep_notes = [&](Bytes bytes) { notes.assign(bytes.begin(), bytes.end()); };
        options.recall_notes = [&] { return notes; };
        CompiledMap again = source.try_compile(options).value();
        EXPECT_TRUE(again.bsp == whole);
        map = std::move(again.bsp);
        return again.reused;
    }

    Buffer map, notes;
};

TEST(CompiledAgain, AnyChangeOfLampsGivesTheBytesOfAFullCompile) {
    for (const char* game : {"Half-Life", "Quake"}) {
        TestSource room = TestSource::room("sky");
        room.game = game;
        room.worldspawn = "_bounce 2 _dirt 1";
        room.add({{64, -256, -256}, {80, 128, 256}})
            .add({{-32, -32, -128}, {32, 32, -120}, "lamp"});
        std::mt19937 random(1);
        const auto any_lamp = [&] {
            constexpr const char* kKinds[] = {"style 0",       "style 3",
                                              "delay 4",       "_sun 1 _sky 1 pitch -70",
                                              "_surface lamp", "target far"};
            const dvec3 place = 200.0 * random_direction(random);
            const char* kind = kKinds[random() % std::size(kKinds)];
            return formatted("origin {},{},{} _light {} {}", place.x, place.y, place.z,
                             50 + random() % 200, kind);
        };
        std::array lamps{any_lamp(), any_lamp(), any_lamp()};
        Recompiler compiler;
        for (size_t turn = 0; turn < 8; ++turn) {
            TestSource source = room;
            lamps[turn % 3] = turn == 4 ? lamps[0] : any_lamp();
            for (const std::string& lamp : lamps) source.add("light", lamp);
            EXPECT_EQ(compiler.reused_for(source),
                      turn == 0 ? Reused::Nothing : Reused::AllButLight)
                << game << turn;
        }
    }
}

TEST(CompiledAgain, NotesThatAreDamagedOrOfOtherBrushesAreNotUsed) {
    const auto lit = [](const std::string& light) {
        return TestSource::room().add("light", "origin 0,0,99 _light " + light);
    };
    Recompiler compiler;
    compiler.reused_for(lit("100"));
    compiler.notes[compiler.notes.size() / 2] ^= 1;
    EXPECT_EQ(compiler.reused_for(lit("110")), Reused::Vis);
    EXPECT_EQ(compiler.reused_for(lit("110"), {.quality = Quality::Extra}), Reused::AllButLight);
    EXPECT_EQ(compiler.reused_for(lit("110").add({dvec3(100), dvec3(116)})), Reused::Nothing);
}

TEST(CompiledAgain, OnlyNewBrushesAskForADraft) {
    int drafts = 0;
    TestSource source = TestSource::room().add("light", "origin 0,0,99 _light 200");
    const Buffer first = source.try_compile()->bsp;
    const CompileOptions options{.earlier = first, .on_draft = [&] { ++drafts; }};
    ASSERT_TRUE(source.add("light", "origin 9,0,0").try_compile(options));
    EXPECT_EQ(drafts, 0);
    source.add({dvec3(100), dvec3(116)});
    EXPECT_TRUE(source.try_compile(options)->bsp ==
                source.try_compile({.quality = Quality::Draft})->bsp);
    EXPECT_EQ(drafts, 1);
}

}  // namespace
}  // namespace leafcast::test
