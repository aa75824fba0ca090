#include <fstream>
#include <nlohmann/json.hpp>

#include "leafcast/check/report.h"
#include "support/test_figures.h"

namespace leafcast::test {
namespace {

using testing::ElementsAre;
using Kind = Need::Kind;
using State = Need::State;

class Check : public testing::Test {
protected:
    void run(const TestMap& map) {
        game.files[MemoryGame::kMap] = map.bytes();
        GameFiles files(game, MemoryGame::kMap, {}, game.warnings);
        report = check_map(files, game.warnings).value();
        resources = resource_list(report, files);
    }

    [[nodiscard]] std::vector<std::pair<std::string, State>> needs(Kind kind) const {
        std::vector<std::pair<std::string, State>> found;
        for (const Need& need : report.needs) {
            if (need.kind == kind)
                found.emplace_back(need.name + (need.unused ? " unused" : ""), need.state);
        }
        return found;
    }

    static TestTexture outside(const char* name) { return {.name = name, .embedded = false}; }

    MemoryGame game;
    Report report;
    std::string resources;
};

auto is(const char* name, State state) {
    return testing::Pair(name, state);
}

TEST_F(Check, TellsWhereEachTextureIsAndWhichWadsAreIdle) {
    game.files["/games/valve/base.wad"] = wad_of({{"stone"}});
    game.files["/games/mod/Idle.WAD"] = wad_of({{"other"}});
    game.files["/games/mod/stray.wad"] = wad_of({{"moss"}});
    run({.textures = {{"inside"}, outside("STONE"), outside("moss"), outside("gone")},
         .worldspawn = R"(wad \hl\valve\base.wad;c:/x/idle.wad;lost.wad)"});
    EXPECT_THAT(needs(Kind::Wad),
                ElementsAre(is("base.wad", State::Found), is("idle.wad unused", State::OtherCase),
                            is("lost.wad", State::Missing)));
    EXPECT_THAT(needs(Kind::Texture),
                ElementsAre(is("gone", State::Missing), is("inside", State::Found),
                            is("moss", State::Unlisted), is("STONE", State::Found)));
    EXPECT_EQ(report.needs.back().file, "/games/valve/base.wad");
    EXPECT_EQ(report.lacking(), 3U);
    EXPECT_THAT(game.warnings, testing::IsEmpty());
    EXPECT_EQ(resources,
              "// What a client needs for test\n// missing: lost.wad\n// missing: gone\n"
              "// unlisted: moss\nIdle.WAD\nmaps/test.bsp\n");
}

TEST_F(Check, FindsFilesInAnyKeyAndMindsTheirCaseUnlessPacked) {
    const Buffer wav = wav_of({1, 2, 3}, 11025);
    game.files["/games/mod/Models/Flag.mdl"] = pennant();
    game.files["/games/mod/models/bad.mdl"] = bytes_of("IDST");
    game.files["/games/mod/sound/a b.wav"] = game.files["/games/mod/sound/A B.wav"] = wav;
    game.files["/games/mod/pak0.pak"] = pak_of({{"sprites/BEAM.spr", TestSprite().bytes()}});
    game.files["/games/mod/gfx/env/duskRT.tga"] = tga_of(2, [](int, int) { return kWhite; });
    TestMap map{.textures = {{"sky"}}, .worldspawn = "skyname dusk"};
    map.add_point("env_beam", "texture sprites/beam.spr")
        .add_point("env_shooter", R"(shootmodel models\flag.mdl)")
        .add_point("cycler", "model models/bad.mdl")
        .add_point("item_suit", "")
        .add_point("ambient_generic", "message a,b.wav")
        .add_point("func_wall", "model *7");
    run(map.add({{vec3(0), vec3(8)}}, "func_door", "movesnd 2"));
    EXPECT_THAT(needs(Kind::Sprite), ElementsAre(is("sprites/beam.spr", State::Found)));
    EXPECT_THAT(needs(Kind::Model),
                ElementsAre(is("*7", State::Missing), is("models/bad.mdl", State::Damaged),
                            is("models/flag.mdl", State::OtherCase),
                            is("models/w_suit.mdl", State::Missing)));
    EXPECT_THAT(needs(Kind::Sound), ElementsAre(is("sound/a b.wav", State::Found),
                                                is("sound/doors/doormove2.wav", State::Missing)));
    EXPECT_THAT(needs(Kind::Sky),
                testing::IsSupersetOf({is("gfx/env/duskrt.tga", State::OtherCase),
                                       is("gfx/env/duskup.tga", State::Missing)}));
    EXPECT_THAT(resources,
                testing::EndsWith("\nModels/Flag.mdl\ngfx/env/duskRT.tga\nmaps/test.bsp\nmodels/"
                                  "bad.mdl\n\"sound/a b.wav\"\nsprites/BEAM.spr\n"));
}

TEST_F(Check, ListsAModelsCompanion) {
    constexpr size_t kTextureCountAt = 180;
    overwrite(game.files["/games/mod/models/flag.mdl"] = pennant(), kTextureCountAt, 0);
    run(TestMap().add_point("cycler", "model models/flag.mdl"));
    EXPECT_THAT(needs(Kind::Companion), ElementsAre(is("models/flagT.mdl", State::Missing)));
    game.files["/games/mod/models/flagt.mdl"] = pennant();
    run(TestMap().add_point("cycler", "model models/flag.mdl"));
    EXPECT_THAT(needs(Kind::Companion), ElementsAre(is("models/flagT.mdl", State::OtherCase)));
    game.files["/games/mod/models/flagt.mdl"].clear();
    run(TestMap().add_point("cycler", "model models/flag.mdl"));
    EXPECT_THAT(needs(Kind::Companion), ElementsAre(is("models/flagT.mdl", State::Damaged)));
}

TEST_F(Check, DoesNotCountFilesWhereTheGameNeverLooks) {
    const Buffer side = tga_of(2, [](int, int) { return kWhite; });
    game.files["/games/mod/maps/art.wad"] = wad_of({{"stone"}});
    game.files["/games/mod/maps/models/flag.mdl"] = pennant();
    game.files["/games/mod/sound/bell.wav"] = wav_of({1}, 11025);
    game.files["/games/mod/gfx/env/des_up.tga"] = game.files["/games/valve/gfx/env/desertrt.tga"] =
        side;
    game.files["/games/mod/gfx/env/desdn.tga"] = bytes_of("junk");
    run(TestMap{.textures = {{"sky"}, outside("stone")}, .worldspawn = "skyname des wad art.wad"}
            .add_point("cycler", "model models/flag.mdl")
            .add_point("ambient_generic", "message sound/bell.wav"));
    EXPECT_THAT(needs(Kind::Wad), ElementsAre(is("art.wad", State::Unlisted)));
    EXPECT_THAT(needs(Kind::Model), ElementsAre(is("models/flag.mdl", State::Unlisted)));
    EXPECT_THAT(needs(Kind::Sound), ElementsAre(is("sound/sound/bell.wav", State::Unlisted)));
    EXPECT_THAT(needs(Kind::Sky), testing::IsSupersetOf({is("gfx/env/desup.tga", State::Unlisted),
                                                         is("gfx/env/desdn.tga", State::Damaged),
                                                         is("gfx/env/desrt.tga", State::Missing)}));
}

TEST_F(Check, NeverCallsAWadUnusedThatMayHoldWhatIsLacking) {
    game.files["/games/mod/other.wad"] = wad_of({{"stone"}});
    game.files["/games/mod/junk.wad"] = bytes_of("junk");
    run({.textures = {outside("stone")}, .worldspawn = "wad art.wad;junk.wad"});
    EXPECT_THAT(needs(Kind::Wad),
                ElementsAre(is("art.wad", State::Missing), is("junk.wad", State::Damaged)));
}

TEST_F(Check, ListsWhatAMakerMakesButNotWhatATextMentions) {
    run(TestMap()
            .add_point("monstermaker", "monstertype monster_zombie")
            .add_point("game_text", "message song.mp3"));
    EXPECT_THAT(needs(Kind::Model), ElementsAre(is("models/zombie.mdl", State::Missing)));
    EXPECT_EQ(report.lacking(), 1U);
}

TEST_F(Check, TakesSentencesApart) {
    game.files["/games/mod/sound/sentences.txt"] = bytes_of(
        "\xef\xbb\xbfHI0 guard/(p120) hello(e80), you. {Len 2}\r\n// no\r\nHI1 bell // no\r\nBYE "
        "bye");
    game.files["/games/mod/sound/guard/hello.wav"] = wav_of({1}, 11025);
    run(TestMap()
            .add_point("scripted_sentence", "sentence hi")
            .add_point("ambient_generic", "message !NONE"));
    EXPECT_THAT(needs(Kind::Sentence),
                ElementsAre(is("hi", State::Found), is("NONE", State::Missing)));
    EXPECT_THAT(needs(Kind::Sound), ElementsAre(is("sound/guard/hello.wav", State::Found),
                                                is("sound/guard/you.wav", State::Missing),
                                                is("sound/vox/bell.wav", State::Missing)));
}

TEST_F(Check, NamesTheTargetsThatLeadNowhere) {
    run(TestMap()
            .add_point("trigger_relay", "targetname Gate target gate killtarget crew")
            .add_point("monstermaker", "netname crew")
            .add_point("multi_manager", "targetname m origin 1,2,3 Gate#1 1 bell#2 0"));
    EXPECT_THAT(report.loose_targets,
                ElementsAre(testing::FieldsAre(1, "trigger_relay", "target", "gate", "Gate"),
                            testing::FieldsAre(3, "multi_manager", "bell#2", "bell", "")));
    EXPECT_EQ(report.lacking(), 0U);
}

TEST_F(Check, CountsTheUseOfEachLimit) {
    TestMap map;
    // Seven of these lightmaps fit across a page, and seven down it.
    for (int i = 0; i < 8; ++i) map.add({{vec3(-128), vec3(128)}}, "func_wall");
    run(map.add_point("light", "").add_point("light", "targetname lamp"));
    const auto used = [&](std::string_view name) {
        return std::ranges::find(report.limits, name, &LimitUse::name)->used;
    };
    EXPECT_EQ(used("faces"), 54U);
    EXPECT_EQ(used("lightmap pages"), 2U);
    EXPECT_EQ(used("luxels along a face"), 17U);
    EXPECT_EQ(used("models and sprites"), 9U);
    EXPECT_EQ(used("entities"), 10U);
}

TEST_F(Corpus, CheckMissesTheTexturesThatAnotherParserMisses) {
    const auto facts = nlohmann::json::parse(std::ifstream(corpus / "FACTS.json"));
    for (const Path& map : maps()) {
        const DiskSource disk;
        Warnings warnings;
        GameFiles files(disk, map, {}, warnings);
        const Report report = check_map(files, warnings).value();
        std::vector<std::string> missing;
        for (const Need& need : report.needs) {
            if (need.kind == Kind::Texture && need.state == State::Missing)
                missing.push_back(lower_case(need.name));
        }
        EXPECT_THAT(missing,
                    testing::UnorderedElementsAreArray(facts.at(map.lexically_relative(corpus))
                                                           .at("missing_textures")
                                                           .get<std::vector<std::string>>()))
            << map;
    }
}

}  // namespace
}  // namespace leafcast::test
