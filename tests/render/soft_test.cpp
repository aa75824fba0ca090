#include <hwy/targets.h>

#include "leafcast/render/soft/soft_renderer.h"
#include "support/billboard.h"
#include "support/pictures.h"
#include "support/test_land.h"

namespace leafcast::test {
namespace {

constexpr RenderSettings kOddSize{.width = 333, .height = 211};

TEST(Soft, ThePictureIsTheSameForAnyThreadCount) {
    const Scene scene = scene_on_disk(sample_map());
    RenderSettings settings = kOddSize;
    settings.threads = 1;
    const Image alone = draw(Backend::Soft, scene, scene.start, 1, settings);
    for (const unsigned threads : {2U, 7U}) {
        settings.threads = threads;
        EXPECT_TRUE(draw(Backend::Soft, scene, scene.start, 1, settings).pixels == alone.pixels);
    }
}

TEST(Soft, APictureDoesNotDependOnTheFramesBeforeIt) {
    const Scene scene = scene_on_disk(sample_map());
    const RunningLevel running(scene);
    SoftRenderer renderer(kOddSize);
    float time = 0;
    for (const Camera& camera : cameras_in(scene, 12)) {
        running.world().set_time(time += 0.37F);
        renderer.draw(running.world().build_frame(camera, kOddSize.aspect()));
        EXPECT_TRUE(renderer.picture().pixels ==
                    draw(Backend::Soft, scene, camera, time, kOddSize).pixels);
    }
}

TEST(Soft, EveryInstructionSetDrawsTheSame) {
    const Scene scene = scene_on_disk(sample_map());
    const Camera under_water{{60, 60, -30}, {-10, 230, 0}};
    for (const Filter filter : {Filter::Bilinear, Filter::Nearest}) {
        for (const Camera& camera : {scene.start, under_water}) {
            const RenderSettings settings{.width = 320, .height = 200, .filter = filter};
            const Image best = draw(Backend::Soft, scene, camera, 1, settings);
            for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
                hwy::SetSupportedTargetsForTest(target);
                // They differ in rounding, and in how many mips an unfiltered window may be in.
                EXPECT_GT(psnr(draw(Backend::Soft, scene, camera, 1, settings), best), 50)
                    << hwy::TargetName(target);
                hwy::SetSupportedTargetsForTest(0);
            }
        }
    }
}

TEST(Soft, EveryInstructionSetAndThreadCountDrawsSmallTrianglesAsGlDoes) {
    const RunningLevel running(TestLand::hills(40, 600).scene());
    const Camera camera{{0, 0, hill_height({0, 0}) + 700}, {25, 30, 0}};
    RenderSettings settings = kOddSize;
    const Image by_gl = draw(Backend::Gl, running, camera, settings);
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        settings.threads = 1;
        const Image alone = draw(Backend::Soft, running, camera, settings);
        EXPECT_GT(psnr(alone, by_gl), 42) << hwy::TargetName(target);
        settings.threads = 5;
        EXPECT_TRUE(draw(Backend::Soft, running, camera, settings).pixels == alone.pixels);
        hwy::SetSupportedTargetsForTest(0);
    }
}

TEST(Soft, DrawsAHugeTextureFromAfarAndThenFromCloseByAsGlDoes) {
    Billboard board;
    board.paint(kWhite, kWhite);
    Image image(2048, 1024);
    for (size_t i = 0; i < image.pixels.size(); ++i)
        image.pixels[i] = {static_cast<uint8_t>(i % 2 * 255), static_cast<uint8_t>(i / 8), 90, 255};
    board.game.files["/games/mod/models/Two Halves.PNG"] = encode_png(image, {}).value();
    const RunningLevel running(board.scene());
    SoftRenderer renderer(kOddSize);
    for (const float fov : {90.0F, 1.0F}) {
        const Camera camera{vec3(0), vec3(0), fov};
        renderer.draw(running.world().build_frame(camera, kOddSize.aspect()));
        EXPECT_GT(psnr(renderer.picture(), draw(Backend::Gl, running, camera, kOddSize)), 40)
            << fov;
    }
}

TEST(Soft, DrawsPicturesOfOnePixelAndOfTheGreatestWidth) {
    const Scene scene = scene_of({.room = {{vec3(-128), vec3(128)}, 0, {}}});
    for (const uint32_t width : {1U, 16384U}) {
        const Image image = draw(Backend::Soft, scene, {}, 0, {.width = width, .height = 1});
        EXPECT_EQ(std::ranges::count(image.pixels, kWhite), width);
    }
}

TEST(Soft, OfAHundredOpaqueLayersOnlyTheNearestIsShaded) {
    TestMap map{.textures = {{"wall", kBlack}, {"front"}},
                .room = {{vec3(-128), vec3(128)}, 0, {}}};
    for (int x = 120; x >= 20; --x)
        map.add({{{x, -128, -128}, {x + 1, 128, 128}}, x == 20 ? 1U : 0U, {}}, "func_wall");
    const RunningLevel running(scene_of(map));
    SoftRenderer renderer({.width = 64, .height = 64});
    EXPECT_EQ(renderer.draw_counting(running.world().build_frame({}, 1)).opaque, 64U * 64);
    EXPECT_EQ(std::ranges::count(renderer.picture().pixels, kWhite), 64 * 64);
}

/// Inside a sealed map every pixel has a face. Returns how many had none.
uint64_t count_cracks(Scene scene, size_t cameras) {
    scene.rules.far_distance = 0;
    const RunningLevel running(scene);
    SoftRenderer renderer(kOddSize);
    uint64_t cracks = 0;
    for (const Camera& camera : cameras_in(scene, cameras)) {
        const PixelCounts counts =
            renderer.draw_counting(running.world().build_frame(camera, kOddSize.aspect()));
        EXPECT_EQ(counts.opaque + counts.background, kOddSize.width * kOddSize.height)
            << "overdraw";
        cracks += counts.background;
    }
    return cracks;
}

TEST(Soft, ShadesEachOpaquePixelOnceAndLeavesNoCrack) {
    EXPECT_EQ(count_cracks(scene_on_disk(sample_map()), 200), 0U);
}

TEST_F(Corpus, SoftShadesEachOpaquePixelOnceAndLeavesNoCrack) {
    for (const char* name : {"esf/maps/esf_city.bsp", "wizardwars/maps/ww_keep.bsp",
                             "wizardwars/maps/ww_rage.bsp", "hhdeath/maps/hd_house.bsp",
                             "vampireslayer/maps/vs_roadster.bsp", "librequake/maps/lqdm3.bsp"}) {
        EXPECT_EQ(count_cracks(scene_on_disk(corpus / name), 100), 0U) << name;
    }
}

TEST_F(Corpus, EveryMapDrawsFromInsideAndOutside) {
    for (const Path& path : maps()) {
        const Scene scene = scene_on_disk(path);
        const RunningLevel running(scene);
        SoftRenderer renderer(kOddSize);
        const Box& bounds = scene.brush_models[0].bounds;
        const Camera outside{bounds.center() + vec3(0, 0, length(bounds.size())), {90, 0, 0}};
        uint64_t pixels = 0;
        for (const Camera& camera : {scene.start, outside}) {
            const Frame& frame = running.world().build_frame(camera, kOddSize.aspect());
            EXPECT_EQ(frame.shortfall, 0U) << path;
            pixels += renderer.draw_counting(frame).opaque;
        }
        EXPECT_EQ(pixels > 0, !scene.faces.empty()) << path;
    }
}

}  // namespace
}  // namespace leafcast::test
