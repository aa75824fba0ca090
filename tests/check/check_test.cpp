#include <fstream>
#include <nlohmann/json.hpp>

#include "leafcast/check/resource_list.h"
#include "support/test_models.h"

namespace leafcast::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Kind = Need::Kind;
using State = Need::State;

class Check : public testing::Test {
protected:
    void run(const TestMap& map, std::optional<MapEngine> engine = std::nullopt,
             const ResourceOptions& options = {}) {
        game.files[MemoryGame::kMap] = map.bytes();
        GameFiles files(std::make_shared<FileIndex>(game), MemoryGame::kMap, {}, game.warnings,
                        engine);
        report = check_map(files, game.warnings).value();
        resources = resource_list(report, files, game.warnings, options);
    }

    /// The lines that are not comments.
    [[nodiscard]] std::vector<std::string_view> downloads() const {
        std::vector<std::string_view> lines = split(resources, "\n");
        std::erase_if(lines, [](std::string_view line) { return line.starts_with("//"); });
        return lines;
    }

    [[nodiscard]] std::vector<std::string_view> limits_passed() const {
        std::vector<std::string_view> names;
        for (const LimitUse& use : report.limits) {
            if (use.is_over()) names.push_back(use.name);
        }
        return names;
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
    EXPECT_THAT(resources,
                testing::StartsWith(
                    "// What a client needs for test\n// missing: lost.wad\n// missing: gone\n"
                    "// unlisted: moss\nIdle.WAD\nmaps/test.bsp\n"));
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
                testing::HasSubstr("\nModels/Flag.mdl\ngfx/env/duskRT.tga\nmaps/test.bsp\nmodels/"
                                   "bad.mdl\n\"sound/a b.wav\"\nsprites/BEAM.spr\n"));
}

TEST_F(Check, ListsAModelsCompanion) {
    constexpr size_t kTextureCountAt = 180;
    overwrite(game.files["/games/mod/models/flag.mdl"] = pennant(), kTextureCountAt, 0);
    run(TestMap().add_point("cycler", "model models/flag.mdl"));
    EXPECT_THAT(needs(Kind::Companion), ElementsAre(is("models/flagT.mdl", State::Missing)));
    game.files["/games/mod/models/flagt.mdl"] = pennant();
    run(TestMap().add_point("cycler", "model models/flag.mdl"));
    EXPECT_THAT(needs(Kind::Companion), ElementsAre(is("models/flagt.mdl", State::Found)));
    game.files.erase("/games/mod/models/flagt.mdl");
    game.files["/games/mod/models/FLAGT.mdl"] = pennant();
    run(TestMap().add_point("cycler", "model models/flag.mdl"));
    EXPECT_THAT(needs(Kind::Companion), ElementsAre(is("models/flagT.mdl", State::OtherCase)));
    game.files["/games/mod/models/FLAGT.mdl"].clear();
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
            .add_point("multi_manager", "targetname m origin 1,2,3 renderfx 4 Gate#1 1 bell#2 0"));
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

TEST_F(Check, EachEngineHasItsOwnLimits) {
    game = MemoryGame(TestMap{.format = BspFormat::Bsp29});
    game.files["/games/mod/progs/s_light.spr"] = TestSprite{.version = 1}.bytes();
    TestMap map{.format = BspFormat::Bsp29};
    for (int i = 0; i < 129; ++i) map.add_point("light_globe", "");
    run(map);
    EXPECT_EQ(report.engine, MapEngine::Quake);
    EXPECT_THAT(limits_passed(), ElementsAre("static entities"));
    EXPECT_FALSE(report.is_sound());
    run(map, MapEngine::QuakeSpasm);
    EXPECT_TRUE(report.is_sound());
    run(map.add_point("info_notnull", "message " + std::string(1024, 'a')), MapEngine::QuakeSpasm);
    EXPECT_THAT(limits_passed(), ElementsAre("letters in a value"));

    // GLQuake makes a lightmap even for a special face, and Half-Life does not.
    const TestBox trigger{{vec3(0), vec3(400)}, 0, {}, true};
    run(TestMap{.format = BspFormat::Bsp29}.add(trigger, "trigger_once"));
    EXPECT_THAT(limits_passed(), ElementsAre("luxels along a face"));
    run(TestMap().add(trigger, "trigger_once"));
    EXPECT_THAT(limits_passed(), IsEmpty());
}

TEST_F(Check, TheUsualEngineFollowsTheFormatAndTheFolder) {
    const auto engine_of = [](const Path& map, BspFormat format, const char* beside = "x") {
        MemoryGame disk;
        disk.files[map] = TestMap{.format = format}.bytes();
        disk.files[map.parent_path().parent_path() / beside] = {};
        return GameFiles(disk, map, {}, disk.warnings).engine();
    };
    EXPECT_EQ(engine_of("/hl/cstrike/maps/a.bsp", BspFormat::Bsp30), MapEngine::HalfLife);
    EXPECT_EQ(engine_of("/hl/svencoop_addon/maps/a.bsp", BspFormat::Bsp30), MapEngine::SvenCoop);
    EXPECT_EQ(engine_of("/hl/mod/maps/a.bsp", BspFormat::Bsp30, "gameinfo.txt"), MapEngine::Xash3d);
    EXPECT_EQ(engine_of("/hl/mod/maps/a.bsp", BspFormat::Bsp30Ext), MapEngine::Xash3d);
    EXPECT_EQ(engine_of("/q/ad/maps/a.bsp", BspFormat::Bsp29), MapEngine::Quake);
    EXPECT_EQ(engine_of("/q/ad/maps/a.bsp", BspFormat::Bsp2), MapEngine::QuakeSpasm);
}

TEST_F(Check, FailsWhatTheLoadersStopOn) {
    game.files["/games/mod/models/flag.mdl"] = pennant();
    game.files["/games/mod/sprites/old.spr"] = TestSprite{.version = 1}.bytes();
    const std::pair<TestMap, const char*> fatal[] = {
        {{.textures = {{"+0lamp"}, {"+2lamp"}}}, "+1lamp"},
        {{.textures = {{"+0lamp"}, {"+Blamp"}}}, "+alamp"},
        {{.textures = {{"-1tile"}}}, "-0tile"},
        {{.textures = {{"+0lamp"}, {"+1LAMP"}}}, "+0LAMP"},
        {{.textures = {{"+xlamp"}}}, "named as an animation"},
        {{.textures = {{.name = "odd", .width = 24}}}, "multiple of 16"},
        {{.entities = "{\n\"classname\" \"lig"}, "never closed"},
        {{.format = BspFormat::Bsp2}, "BSP2"},
        {TestMap().add_point("cycler", R"(model models\flag.mdl)"), "backslash"},
        {TestMap().add_point("env_sprite", "model sprites/old.spr"), "SPR v1"}};
    for (const auto& [map, words] : fatal) {
        run(map, MapEngine::HalfLife);
        EXPECT_THAT(report.faults, ElementsAre(HasSubstr(words)));
        EXPECT_FALSE(report.is_sound());
    }
    run(TestMap{.textures = {{"+0lamp"}, {"+1lamp"}, {"+alamp"}}}.add_point(
        "cycler", R"(model models\*flag.mdl)"));
    EXPECT_TRUE(report.is_sound());
    run(fatal[0].first, MapEngine::Xash3d);
    EXPECT_TRUE(report.is_sound());
}

TEST_F(Check, GoesByWhatAClassLoadsAndNotByTheEndOfTheName) {
    run(TestMap().add_point("env_sprite", "model sprites/glow01"));
    EXPECT_FALSE(report.is_sound());
    run(TestMap().add_point("info_target", "targetname boom.wav"));
    EXPECT_TRUE(report.is_sound());
}

TEST_F(Check, HoldsABrushModelToTheLoadersTestsToo) {
    game.files["/games/mod/maps/box.bsp"] = TestMap{.textures = {{"+1lamp"}}}.bytes();
    run(TestMap().add_point("cycler", "model maps/box.bsp"));
    EXPECT_THAT(report.faults, ElementsAre(HasSubstr("maps/box.bsp: texture +1lamp")));
}

TEST_F(Check, FollowsListsScriptsAndModels) {
    constexpr size_t kSequencesAt = 168;
    Buffer& model = game.files["/games/mod/models/a/new.mdl"] = pennant();
    overwrite(model, ByteReader(Bytes(model).subspan(kSequencesAt), "").read<uint32_t>() + 48,
              std::array{1U, size_of(model)});
    model = Writer{model}.put(0, 5004, 0).name("a/flap.wav", 64).bytes;
    const Buffer wav = wav_of({1}, 11025);
    for (const char* name : {"flap", "moan", "word", "scripted"})
        game.files[formatted("/games/mod/sound/a/{}.wav", name)] = wav;
    game.files["/games/mod/gfx/detail/fine.tga"] = tga_of(2, [](int, int) { return kWhite; });
    for (const auto& [name, text] : std::map<std::string, std::string>{
             {"maps/test_detail.txt", "wall detail/fine 4 4\r\n{bars detail/gone 1 1"},
             {"maps/test.cfg", "map_script main\nsentence_file sound/a/talk.txt"},
             {"models/a/swap.gmr", R"("models/zombie.mdl" "models/a/new.mdl")"},
             {"sound/a/zombie.txt", R"("zombie/idle.wav" "a/moan.wav")"},
             {"sound/a/talk.txt", "HI a/word"},
             {"scripts/maps/main.as", "#include \"more/part\""},
             {"scripts/maps/more/part.as", R"(Precache("a/scripted.wav"); name + ".wav";)"}})
        game.files["/games/mod/" + name] = bytes_of(text);
    run(TestMap{.worldspawn = "globalmodellist ../a/swap.gmr"}
            .add_point("monster_zombie", "soundlist ../a/zombie.txt")
            .add_point("scripted_sentence", "sentence !HI")
            .add_point("trigger_changelevel", "map Next"));
    EXPECT_THAT(downloads(),
                ElementsAre("gfx/detail/fine.tga", "maps/test.bsp", "maps/test_detail.txt",
                            "models/a/new.mdl", "sound/a/flap.wav", "sound/a/moan.wav",
                            "sound/a/scripted.wav", "sound/a/talk.txt", "sound/a/word.wav",
                            "sound/a/zombie.txt"));
    EXPECT_THAT(needs(Kind::Picture), testing::Contains(is("gfx/detail/gone.tga", State::Missing)));
    EXPECT_THAT(needs(Kind::Map), ElementsAre(is("maps/next.bsp", State::Missing)));
    EXPECT_EQ(report.lacking(), 2U);
}

TEST_F(Check, KnowsTheClassesOfCounterStrikeAndTheRarerOfHalfLife) {
    run(TestMap()
            .add_point("armoury_entity", "item 4")
            .add_point("armoury_entity", "")
            .add_point("weapon_m249", "")
            .add_point("world_items", "type 44")
            .add_point("monster_tripmine", ""));
    EXPECT_THAT(needs(Kind::Model), ElementsAre(is("models/v_tripmine.mdl", State::Missing),
                                                is("models/w_ak47.mdl", State::Missing),
                                                is("models/w_battery.mdl", State::Missing),
                                                is("models/w_mp5.mdl", State::Missing)));
}

TEST_F(Check, AMapCannotPutAServersOwnFilesOnTheList) {
    game.files["/games/mod/liblist.gam"] = {};
    for (const char* name :
         {"server.cfg", "addons/users.txt", "addons/x.wav", "sound/keys.ini", "banned"})
        game.files[Path("/games/mod") / name] = bytes_of("password secret.wav");
    run(TestMap{.worldspawn = "globalsoundlist ../../server.cfg sentence_file addons/users.txt "
                              "materials_file ../keys.ini"}
            .add_point("ambient_generic", "message server.cfg")
            .add_point("ambient_generic", "message keys.ini")
            .add_point("ambient_generic", "message banned")
            .add_point("ambient_generic", "message ../addons/x.wav"));
    EXPECT_THAT(downloads(), ElementsAre("maps/test.bsp"));
    EXPECT_THAT(resources, testing::Not(testing::ContainsRegex("secret|server.cfg|users")));
    EXPECT_FALSE(report.is_sound());
}

TEST_F(Check, AResKeepsWhatPeopleWroteAndDropsOnlyItsOwnStaleLines) {
    game.files["/games/mod/models/flag.mdl"] = pennant();
    const TestMap with_flag = TestMap().add_point("cycler", "model models/flag.mdl");
    run(with_flag, {},
        {"// "
         "mine\r\nmaps/test.loc\r\nmaps/test.ini\r\nMAPS/test.bsp\r\nserver.cfg\r\n../x.wav\r\n"});
    EXPECT_THAT(downloads(),
                ElementsAre("models/flag.mdl", "maps/test.loc", "maps/test.ini", "maps/test.bsp"));
    EXPECT_THAT(resources, testing::AllOf(HasSubstr("\n// mine\n"),
                                          HasSubstr("never sent to clients: server.cfg")));
    EXPECT_THAT(game.warning_codes(), ElementsAre(Code::KeptFile));
    const std::string first = resources;
    run(with_flag, {}, {first});
    EXPECT_EQ(resources, first);
    run(TestMap(), {}, {first + "sound/late.wav"});
    EXPECT_THAT(downloads(),
                ElementsAre("maps/test.loc", "maps/test.ini", "maps/test.bsp", "sound/late.wav"));
    run(with_flag, {}, {"sound/top.wav\n" + first});
    EXPECT_THAT(downloads(), ElementsAre("models/flag.mdl", "sound/top.wav", "maps/test.loc",
                                         "maps/test.ini", "maps/test.bsp"));
    run(with_flag, {}, {"// missing: ask for the sky\nmodels/flag.mdl\n"});
    run(TestMap(), {}, {std::string(resources)});
    EXPECT_THAT(resources, testing::EndsWith("\n// missing: ask for the sky\nmodels/flag.mdl\n"));
    run(with_flag, {},
        {.is_stock = [](const std::string& name) { return name == "models/flag.mdl"; }});
    EXPECT_THAT(downloads(), ElementsAre("maps/test.bsp"));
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
