// Files from strangers, and machines in trouble. Each run is held to 1 GB and 10 seconds of CPU.
#include <unistd.h>

#include <csignal>
#include <thread>

#include "cli/program.h"
#include "leafcast/leaf/block.h"
#include "leafcast/leaf/leaf_file.h"
#include "support/test_models.h"
#include "support/test_source.h"

namespace leafcast::test {
namespace {

using testing::HasSubstr;

class Strangers : public Cli {
protected:
    [[nodiscard]] Outcome capped(const std::string& arguments,
                                 const std::string& start = "exec") const {
        return run_in(folder,
                      formatted(R"(-c 'ulimit -d 1048576; ulimit -t 10; {} "$0" {}' '{}')", start,
                                arguments, leafcast_program()),
                      "/bin/sh");
    }

    /// Writes a file, which `render`, `cook` and `bench` must each refuse with these words.
    void expect_refusal(const std::string& name, Bytes bytes, const std::string& words) const {
        folder.write(name, bytes);
        for (const char* command : {"render -o x.png", "cook -o x.leaf", "bench"}) {
            const Outcome outcome = capped(formatted("{} {}", command, name));
            EXPECT_EQ(outcome.status, 1) << command << " " << name;
            EXPECT_THAT(outcome.errors, HasSubstr(words)) << command << " " << name;
        }
    }

    /// Waits for the unfinished `.part` files to go. Under Wine, those of a program that was killed
    /// outlast it by a moment.
    void let_drafts_go(const Path& place) const {
        const auto is_draft = [](const std::string& name) { return name.ends_with(".part"); };
        for (int tries = 0; tries < 100 && std::ranges::any_of(folder.names_in(place), is_draft);
             ++tries)
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }

    /// Has each command that writes fail to replace an earlier output, which must stay as it was,
    /// with nothing left beside it. `start` is the shell's words before the program's name.
    [[nodiscard]] std::vector<Outcome> fail_to_replace(const std::string& start) const {
        namespace fs = std::filesystem;
        folder.write("a.map", bytes_of(TestSource().add({{-256, -256, -8}, {256, 256, 0}}).text()));
        std::vector<Outcome> outcomes;
        for (const std::string call :
             {"render a.bsp --size 2000x2000 -o out/a.png", "export a.bsp -o out/a.glb",
              "cook a.bsp -o out/a.leaf", "compile a.map -o out/a.bsp"}) {
            const Path output = call.substr(call.find("out/"));
            folder.write(output, bytes_of("earlier"));
            outcomes.push_back(capped(call, start));
            let_drafts_go("out");
            EXPECT_EQ(text_of_file(folder.path / output), "earlier") << call;
            EXPECT_EQ(std::distance(fs::directory_iterator(folder.path / "out"), {}), 1) << call;
            fs::permissions(folder.path / "out", fs::perms::owner_all);
            fs::remove_all(folder.path / "out");
        }
        return outcomes;
    }
};

TEST_F(Strangers, CyclesBadNumbersAndHugeCountsAreRefusedByName) {
    const Buffer map = TestMap().bytes();
    const auto with = [&](Lump lump, size_t offset, auto value) {
        Buffer changed = map;
        overwrite(changed, offset_of(map, lump) + offset, value);
        return changed;
    };
    expect_refusal("cycle.bsp", with(kNodes, 4, int16_t{0}), "node");
    expect_refusal("nan.bsp", with(kVertices, 0, std::nanf("")), "vertex 0");
    expect_refusal("far.bsp", with(kVertices, 0, 1e30F), "vertex 0");
    expect_refusal("many.bsp", with(kTextures, 0, INT32_MAX), "textures");

    Buffer sprite = TestSprite().bytes();
    overwrite(sprite, 28, INT32_MAX);
    expect_refusal("many.spr", sprite, "limit");
    expect_refusal("many.gltf", bytes_of(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": 44000000}]})"),
                   "limit");
    expect_refusal(
        "cycle.gltf",
        bytes_of(
            R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"children": [0]}]})"),
        "tree");

    // What a level says of its pools costs nothing, since they are worked out anew.
    std::vector<std::byte> block = cook(scene_of(TestMap()));
    Capacities& most = in_block(block, *Level::in(block).settings).stated_capacities;
    most.facets = most.polygons = most.points = most.meshes = most.scratch_points = kNone;
    folder.write("greedy.leaf", write_leaf(block));
    EXPECT_EQ(capped("render greedy.leaf -o greedy.png").status, 0);

    const Outcome vast = capped("render a.bsp --size 99999x99999 -o x.png");
    EXPECT_EQ(vast.status, 2);
    EXPECT_THAT(vast.errors, HasSubstr("16384"));
    EXPECT_THAT(folder.names_in(), testing::Not(testing::Contains(testing::StartsWith("x."))));
}

TEST_F(Strangers, WorkThatGrowsWithTwoCountsIsRefusedByName) {
    const auto crowd = [](int count, const std::string& class_name, const std::string& keys) {
        TestMap map;
        map.add({{vec3(0), vec3(8)}}, "func_wall");
        for (int i = 0; i < count; ++i)
            map.add_point("func_wall", formatted("model *1 targetname w origin {},0,0", 16 * i))
                .add_point(class_name, keys);
        return map.bytes();
    };
    expect_refusal("pairs.bsp", crowd(3000, "cycler", "model a.mdl"), "pairs of a brush entity");
    expect_refusal("links.bsp", crowd(3000, "trigger_auto", "target w"), "links from an entity");
    expect_refusal("drops.bsp", crowd(6000, "item_suit", "origin 0,0,50"), "to the floor");
}

TEST_F(Strangers, AMapThatNamesItselfOrClimbsOutIsHarmlessAndCannotDriveTheTerminal) {
    folder.write("secret.spr", TestSprite().bytes());
    TestMap map;
    map.add_point("cycler", "model maps/a.bsp").add_point("cycler", "model \x1b]0;x\x07\x9b.mdl");
    for (const std::string& name :
         {std::string("../secret.spr"), std::string(R"(maps\..\..\secret.spr)"),
          (folder.path / "secret.spr").string()})
        map.add_point("env_sprite", "origin 50,0,0 model " + name);
    folder.write("mod/maps/a.bsp", map.bytes());
    for (const char* command :
         {"render -o x.png", "export -o x.glb", "cook -o x.leaf", "info", "check"}) {
        const Outcome outcome = capped(formatted("{} mod/maps/a.bsp", command));
        EXPECT_EQ(outcome.status, command == std::string_view("check") ? 1 : 0) << command;
        EXPECT_EQ((outcome.out + outcome.errors).find_first_of("\x1b\x07\x9b"), std::string::npos)
            << command;
    }
    const RunningLevel cooked(read_leaf(read_file(folder.path / "x.leaf")).value());
    EXPECT_EQ(cooked.level().models.size(), 1U) << "only the placeholder";
}

TEST_F(Strangers, AFullDiskLeavesEarlierOutputsWhole) {
    for (const Outcome& outcome : fail_to_replace("trap \"\" XFSZ; ulimit -f 2; exec")) {
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, HasSubstr("cannot write"));
    }
}

TEST_F(Strangers, SoDoesAReadOnlyFolder) {
    // Root may write anywhere, until it gives that up.
    const std::string as_anyone = geteuid() == 0 ? "setpriv --bounding-set -dac_override" : "";
    for (const Outcome& outcome : fail_to_replace("chmod a-w out; exec " + as_anyone)) {
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, HasSubstr("Permission denied"));
    }
}

TEST_F(Strangers, SoDoesASignalInTheMiddleOfWriting) {
    for (const Outcome& outcome : fail_to_replace("ulimit -c 0; ulimit -f 2; exec"))
        EXPECT_EQ(outcome.status, 128 + SIGXFSZ);
}

}  // namespace
}  // namespace leafcast::test
