// Every system must give these. Change one only with a change that is meant to alter the result.
#include "cli/program.h"
#include "leafcast/formats/bsp_lumps.h"
#include "leafcast/leaf/leaf_file.h"
#include "support/lively.h"
#include "support/test_source.h"

namespace leafcast::test {
namespace {

class CommandHashes : public Cli {
protected:
    CommandHashes() {
        for (const auto& [path, bytes] : lively_game().files)
            folder.write(path.relative_path(), bytes);
    }

    static uint32_t checksum(Bytes bytes) { return checksum_of(std::as_bytes(bytes)); }
};

TEST_F(CommandHashes, OfACookedLevel) {
    ASSERT_EQ(run("cook games/mod/maps/test.bsp -o desktop.leaf").status, 0);
    EXPECT_EQ(checksum(read_file(folder.path / "desktop.leaf")), 0x987b2cdfU);
    ASSERT_EQ(run("cook games/mod/maps/test.bsp --target dreamcast -o console.leaf").status, 0);
    EXPECT_EQ(checksum(read_file(folder.path / "console.leaf")), 0x3092f550U);
}

TEST_F(CommandHashes, OfAWalk) {
    std::string script;
    for (int leg = 0; leg < 20; ++leg)
        script += formatted("face {} {}\nhold forward {} 1\n", leg % 7, leg * 67,
                            leg % 3 == 0 ? "jump" : "left");
    folder.write("walk.txt", bytes_of(script + "save end.save"));
    const Outcome outcome = run("play games/mod/maps/test.bsp --script walk.txt --json");
    EXPECT_EQ(checksum(bytes_of(outcome.out)), 0x5525bfe0U);
    EXPECT_EQ(checksum(read_file(folder.path / "end.save")), 0x942c81bbU);
}

// Embree rounds by the processor, so the light is left out.
TEST_F(CommandHashes, OfACompiledMap) {
    TestSource source = TestSource::room("sky");
    source.add({{64, -256, -256}, {80, 128, 256}})
        .add({{-96, -128, -256}, {-80, 256, 256}})
        .add({{-40, -40, -256}, {40, 40, -200}, "lamp", {{0.8, 0.6, 0}, {-0.6, 0.8, 0}, {0, 0, 1}}})
        .add("func_door", "angle 90", {{{64, 128, -256}, {80, 256, -128}}});
    folder.write("room.map", bytes_of(source.text()));
    folder.write("test.wad", test_wad('3'));
    ASSERT_EQ(run("compile room.map").status, 0);
    const Buffer map = read_file(folder.path / "room.bsp");
    Warnings warnings;
    BspLumps lumps = find_bsp_lumps(map, warnings);
    lumps.light = lumps.entities = {};  // the worldspawn holds a sum of the light
    EXPECT_EQ(checksum(join_bsp_lumps(lumps)), 0xbbb300c1U);
}

}  // namespace
}  // namespace leafcast::test
