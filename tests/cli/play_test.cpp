#include <nlohmann/json.hpp>

#include "cli/program.h"
#include "support/playground.h"

namespace leafcast::test {
namespace {

class Playing : public Cli {
protected:
    Playing() {
        folder.write("hall.bsp",
                     hall().add_point("game_text", "targetname hello message \x1b[2J\xff").bytes());
    }

    [[nodiscard]] Outcome play(const std::string& script,
                               const std::string& rest = "hall.bsp --json") const {
        folder.write("script.txt", bytes_of(script));
        return run("play --script script.txt " + rest);
    }
};

std::vector<std::string> arrivals_in(const nlohmann::json& end) {
    std::vector<std::string> list;
    for (const auto& event : end["events"]) {
        if (event["kind"] == "arrived" || event["kind"] == "loaded")
            list.push_back(event["kind"].get<std::string>() + " " +
                           event["map"].get<std::string>());
    }
    return list;
}

vec3 origin_in(const nlohmann::json& end) {
    return {end["origin"][0].get<float>(), end["origin"][1].get<float>(),
            end["origin"][2].get<float>()};
}

TEST_F(Playing, WalksTheSampleThroughBothMapsAndBack) {
    const Outcome outcome =
        run(formatted("play '{}' --script '{}/sample/walk.txt' --json -o end.png",
                      sample_map().string(), LEAFCAST_CHECKOUT));
    ASSERT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.errors, "");
    const auto end = nlohmann::json::parse(outcome.out);
    EXPECT_THAT(arrivals_in(end), testing::ElementsAre("arrived undercroft", "arrived cloister",
                                                       "loaded undercroft", "arrived cloister"));
    EXPECT_THAT(outcome.out, testing::HasSubstr("The shrine is open."));
    EXPECT_EQ(end["map"], "cloister");
    EXPECT_TRUE((Box{{544, -32, 0}, {864, 288, 100}}.contains(origin_in(end)))) << "in the study";
    EXPECT_EQ(picture("end.png").width, 640U);
}

TEST_F(Playing, TakesAScriptAsPeopleSaveOne) {
    const Outcome outcome = play(
        "\xef\xbb\xbf# a walk\r\nAT 100 200 36\r\n\r\n\tface 10 90 // north\r\nHold Forward "
        "1\r\nfire hello\r\nwait +1");
    const auto end = nlohmann::json::parse(outcome.out);
    EXPECT_THAT(origin_in(end), IsNear(vec3(100, 555, 36), 20));
    EXPECT_EQ(end["angles"], nlohmann::json({10, 90, 0}));
    EXPECT_EQ(end["time"], 2);
    EXPECT_EQ(end["events"][0]["targetname"], "hello");
    EXPECT_EQ(outcome.out.find('\x1b'), std::string::npos);
}

TEST_F(Playing, NamesAWrongLineAndRunsNoneOfSuchAScript) {
    for (const char* line : {"run 1", "wait", "wait -1", "wait 1,5", "wait nan", "hold 1",
                             "hold fly 1", "at 1 2", "face 1 2 3", "save", "wait 99999"}) {
        const Outcome outcome = play(formatted("save a.save\n\n{}\n", line));
        EXPECT_EQ(outcome.status, 1) << line;
        EXPECT_THAT(outcome.errors, testing::HasSubstr("script.txt: error: line 3: ")) << line;
    }
    EXPECT_THAT(folder.names_in(), testing::Not(testing::Contains("a.save")));
    EXPECT_THAT(play("fire nobody").errors,
                testing::HasSubstr("line 1: hall has no entity named 'nobody'"));
    EXPECT_THAT(play("at 0 0 -900").errors, testing::HasSubstr("line 1: there is no room"));
}

TEST_F(Playing, RefusesByNameASaveThatIsDamagedOrOfAnotherMap) {
    ASSERT_EQ(play("save one.save\nload one.save\nsave one.save").status, 0);
    EXPECT_THAT(play("load one.save", "a.bsp").errors,
                testing::HasSubstr("cannot load one.save: it is a save of another map, hall"));
    Buffer bytes = read_file(folder.path / "one.save");
    bytes.resize(bytes.size() / 2);
    folder.write("half.save", bytes);
    EXPECT_THAT(play("load half.save").errors,
                testing::HasSubstr("cannot load half.save: the save is cut short or damaged"));
    EXPECT_THAT(play("load none.save").errors,
                testing::HasSubstr("cannot load none.save: there is no such file"));
}

TEST_F(Playing, SavesOverNothingButASave) {
    for (const char* name : {"hall.bsp", "script.txt", "a.bsp"})
        EXPECT_THAT(play(formatted("save {}", name)).errors,
                    testing::HasSubstr("it is not a save, so it will not be replaced"));
}

class Thrilltest : public Corpus {
protected:
    [[nodiscard]] Path map(const std::string& name) const {
        return corpus / "../mods/thrilltest/Maps" / (name + ".bsp");
    }

    [[nodiscard]] nlohmann::json end_of(const std::string& first, const Path& script) const {
        return nlohmann::json::parse(run_in(folder, formatted("play '{}' --script '{}' --json",
                                                              map(first).string(), script.string()))
                                         .out);
    }

    TemporaryFolder folder;
};

TEST_F(Thrilltest, IsWalkedWithKeysAlone) {
    const Path scripts = LEAFCAST_CHECKOUT "/tests/cli/walks";
    EXPECT_THAT(arrivals_in(end_of("tr1a1", scripts / "tr1a1.txt")),
                testing::ElementsAre("arrived tr1a1a", "arrived tr1a1b"));
    EXPECT_THAT(arrivals_in(end_of("tr1a2", scripts / "tr1a2.txt")),
                testing::ElementsAre("arrived tr1a2a"));
}

// The places are the middles of the exits; the shifts are between the two maps' landmarks, as their
// texts have them.
TEST_F(Thrilltest, HasEveryExitLeadToItsPlace) {
    const std::tuple<const char*, vec3, const char*, vec3> exits[] = {
        {"tr1a1", {-1453, 1739, 765}, "tr1a1a", {-1145, -2491, -1016}},
        {"tr1a1a", {-2352, -752, -251}, "tr1a1", {1145, 2491, 1016}},
        {"tr1a1a", {82, -1104, -155}, "tr1a1b", {-468, 944, 0}},
        {"tr1a1b", {-806, -160, -160}, "tr1a1a", {468, -944, 0}},
        {"tr1a2", {-820, -456, -330}, "tr1a2a", {140, 0, 0}},
        {"tr1a2a", {-680, -568, -330}, "tr1a2", {-140, 0, 0}},
        {"tr1a2a", {1128, 400, 190}, "tr1a2b", {592, -1008, 0}},
        {"tr1a2b", {1888, -608, 190}, "tr1a2a", {-592, 1008, 0}},
        {"tr1a2b", {-544, -688, 680}, "tr1a2c", {16, 0, 0}},
        {"tr1a2c", {-424, -232, 560}, "tr1a2b", {-16, 0, 0}}};
    for (const auto& [from, place, to, shift] : exits) {
        const auto end =
            end_of(from, folder.write("at.txt", bytes_of(formatted("at {} {} {}\nwait 0.1", place.x,
                                                                   place.y, place.z))));
        EXPECT_EQ(end["map"], to) << from;
        EXPECT_THAT(origin_in(end), IsNear(place + shift, 24)) << from << " to " << to;
    }
}

}  // namespace
}  // namespace leafcast::test
