// Whatever the bytes, a map and what it names are refused or drawn. The sanitizers make this a test
// of memory too.
#include <rapidcheck.h>

#include "leafcast/scene/cameras.h"
#include "support/pictures.h"
#include "support/test_figures.h"

namespace leafcast::test {
namespace {

MemoryGame game_with_everything(BspFormat format) {
    TestMap map{.format = format, .room = {{vec3(-48), vec3(48)}}, .divider = {{2, -16, -3, 1}}};
    map.textures = {
        {"+0a"}, {"*water"}, {"{fence"}, {"sky"}, {.name = "-0outside", .embedded = false}};
    map.worldspawn = "wad a.wad skyname s WaveHeight 2";
    map.vis = {3};
    map.add({{vec3(16), vec3(32)}, 2}, "func_door", "rendermode 2 renderamt 99 spawnflags 1")
        .add({{vec3(8), vec3(24)}, 1}, "func_water", "rendermode 5 renderamt 99 skin -3")
        .add({{{24, -8, -8}, {32, 8, 8}}, 4}, "func_pushable", "rendermode 4 renderamt 255")
        .add({{{24, -32, -8}, {32, -16, 8}}, 3}, "func_wall")
        .add_point("info_player_start", "origin -20,0,-20");
    for (const char* model :
         {"pennant.mdl scale 0.2", "square.mdl frame 2 rendermode 2 renderamt 99",
          "a.spr rendermode 3 renderamt 99"}) {
        map.add_point("cycler", formatted("origin 10,0,4 model {}", model));
    }
    map.add_point("infodecal", "origin 48,0,0 texture -0outside");
    map.bspx["LMSHIFT"] = Buffer(32, 4);
    MemoryGame game = game_with_figures(map, {.frames = {{1, 2}}});
    game.files["/games/mod/pak0.pak"] = pak_of({{"a.wad", wad_of({{"-0outside"}})}});
    game.files["/games/mod/gfx/env/srt.tga"] = tga_of(4, [](int, int) { return kWhite; });
    return game;
}

void damage(Buffer& file) {
    const auto within = [](size_t end) {
        return *rc::gen::resize(100, rc::gen::inRange<size_t>(0, end));
    };
    constexpr uint32_t kAwkward[] = {0,          1,          2,          0xffff,     0x8000,
                                     0x7fffffff, 0x80000000, 0xffffffff, 0x7fc00000, 0x4a000000,
                                     0xca000000, 0x00000100, 0x20000000};
    for (size_t edits = 1 + within(3); edits > 0; --edits) {
        // Pixels come late in a file, and records early.
        const size_t at = within(1 + within(file.size() - 4));
        if (within(2) == 0) {
            overwrite(file, at, static_cast<uint8_t>(within(256)));
        } else {
            overwrite(file, at, kAwkward[within(std::size(kAwkward))]);
        }
    }
}

TEST(Damage, NoEditCrashesTheWayToAPicture) {
    setenv("RC_PARAMS", "seed=1 max_success=4000", 0);
    const MemoryGame games[] = {game_with_everything(BspFormat::Bsp30),
                                game_with_everything(BspFormat::Bsp2)};
    int drawn = 0;
    int refused = 0;
    EXPECT_TRUE(rc::check([&] {
        MemoryGame game = games[*rc::gen::element(0, 1)];
        const char* map = MemoryGame::kMap;
        damage(game.files[*rc::gen::element<std::string>(
            map, map, map, map, "/games/mod/pak0.pak", "/games/mod/gfx/env/srt.tga",
            "/games/mod/pennant.mdl", "/games/mod/square.mdl", "/games/mod/a.spr")]);
        const Result<Scene> scene = game.try_scene();
        if (!scene) {
            ++refused;
            RC_ASSERT(!scene.error().message.empty());
            return;
        }
        ++drawn;
        for (const Camera& camera : {scene->start, overview_camera(*scene, 1)}) {
            const Image image =
                draw(Backend::Soft, *scene, camera, 1, {.width = 24, .height = 24, .threads = 1});
            RC_ASSERT(std::ranges::all_of(image.pixels, [](Rgba pixel) { return pixel.a == 255; }));
        }
    }));
    EXPECT_GT(drawn, 500);
    EXPECT_GT(refused, 200);
}

}  // namespace
}  // namespace leafcast::test
