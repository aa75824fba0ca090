// Files from strangers, and machines in trouble. Each run is held to 1 GB and 10 seconds of CPU.
#include "cli/program.h"
#include "leafcast/cook/leaf_file.h"
#include "support/test_figures.h"

namespace leafcast::test {
namespace {

using testing::HasSubstr;

class Strangers : public Cli {
protected:
    [[nodiscard]] Outcome capped(const std::string& arguments,
                                 const std::string& more_limits = "") const {
        return run_in(folder,
                      formatted(R"(-c 'ulimit -d 1048576; ulimit -t 10; {} exec "$0" {}' '{}')",
                                more_limits, arguments, LEAFCAST_PROGRAM),
                      "/bin/sh");
    }

    /// By every command that takes it.
    void expect_refusal(const std::string& name, Bytes bytes, const std::string& words) const {
        folder.write(name, bytes);
        for (const char* command : {"render -o x.png", "cook -o x.leaf", "bench"}) {
            const Outcome outcome = capped(formatted("{} {}", command, name));
            EXPECT_EQ(outcome.status, 1) << command << " " << name;
            EXPECT_THAT(outcome.errors, HasSubstr(words)) << command << " " << name;
        }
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

    std::vector<std::byte> block = cook(scene_of(TestMap()));
    Capacities& most = reinterpret_cast<LevelHeader*>(block.data())->settings.capacities;
    most.facets = most.polygons = most.points = most.meshes = most.mesh_points = most.batches =
        1U << 23;
    expect_refusal("greedy.leaf", write_leaf(block), "limit");

    const Outcome vast = capped("render a.bsp --size 99999x99999 -o x.png");
    EXPECT_EQ(vast.status, 2);
    EXPECT_THAT(vast.errors, HasSubstr("16384"));
    EXPECT_THAT(folder.names_in(), testing::Not(testing::Contains(testing::StartsWith("x."))));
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
    EXPECT_EQ(cooked.level().figures.size(), 1U) << "only the placeholder";
}

TEST_F(Strangers, AFullDiskLeavesEarlierOutputsWhole) {
    for (const std::string call : {"render -o out.png", "export -o out.glb", "cook -o out.leaf"}) {
        const std::string name = call.substr(call.find("out"));
        folder.write(name, bytes_of("earlier"));
        const Outcome outcome = capped(formatted("{} \"{}\"", call, sample_map().string()),
                                       "trap \"\" XFSZ; ulimit -f 8;");
        EXPECT_EQ(outcome.status, 1) << call;
        EXPECT_THAT(outcome.errors, HasSubstr("cannot write")) << call;
        EXPECT_EQ(as_text(read_file(folder.path / name)), "earlier") << call;
    }
    EXPECT_THAT(folder.names_in(),
                testing::UnorderedElementsAre("a.bsp", "out.png", "out.glb", "out.leaf"));
}

}  // namespace
}  // namespace leafcast::test
