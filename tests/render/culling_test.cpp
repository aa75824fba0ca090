#include "leafcast/render/gl/gl_renderer.h"
#include "support/pictures.h"

namespace leafcast::test {
namespace {

/// Checks that each kind of culling gives the default's picture. The renderers are kept as the
/// camera moves and time passes, so that anything stale in them would show.
void expect_one_picture(const Scene& scene) {
    const RenderSettings settings{160, 120};
    const RunningLevel usual(scene);
    const auto usual_renderer = make_renderer(Backend::Gl, usual.level(), settings);
    for (const Culling culling : {Culling::Pvs, Culling::None}) {
        const RunningLevel kept(scene);
        kept.world().set_culling(culling);
        const auto renderer = make_renderer(Backend::Gl, kept.level(), settings);
        float time = 0;
        for (Camera camera : cameras_in(scene, 5)) {
            for (int turn = 0; turn < 3; ++turn) {
                camera.angles.y += 120;
                time += 0.37F;
                usual.world().set_time(time);
                kept.world().set_time(time);
                usual_renderer->draw(usual.world().build_frame(camera, settings.aspect()));
                renderer->draw(kept.world().build_frame(camera, settings.aspect()));
                EXPECT_GT(psnr(renderer->picture(), usual_renderer->picture()), 38)
                    << "at " << time;
            }
        }
    }
}

TEST(GlCulling, OfEachKindGivesOnePicture) {
    expect_one_picture(scene_on_disk(sample_map()));
}

TEST_F(Corpus, GlCullingOfEachKindGivesOnePicture) {
    for (const char* map : {"hhdeath/maps/hd_sewers.bsp", "librequake/maps/e1m1.bsp"}) {
        SCOPED_TRACE(map);
        expect_one_picture(scene_on_disk(corpus / map));
    }
}

TEST(GlCulling, ByThePvsSendsTheWorldsIndicesOnlyOnEnteringALeaf) {
    const RunningLevel running(scene_of({.divider = {{0, 0}}}));
    const auto renderer = GlRenderer::create(running.level(), {16, 16}).value();
    const auto indices_at = [&](float x, float yaw) {
        renderer->draw(running.world().build_frame({{x, 0, 0}, {0, yaw, 0}}, 1));
        return renderer->counts().indices;
    };
    running.world().set_culling(Culling::Pvs);
    EXPECT_EQ(indices_at(10, 0), 36U);
    EXPECT_EQ(indices_at(50, 180), 0U);
    EXPECT_EQ(indices_at(-10, 0), 36U);
    running.world().set_culling(Culling::None);
    EXPECT_EQ(indices_at(-10, 0), 36U);
    EXPECT_EQ(indices_at(10, 0), 0U);
}

class Resized : public EachBackend {};
ON_EACH_BACKEND(Resized);

TEST_P(Resized, ARendererDrawsAsANewOneDoes) {
    const Scene scene = scene_on_disk(sample_map());
    const RunningLevel running(scene);
    const auto renderer = make_renderer(GetParam(), running.level(), {64, 48});
    renderer->draw(running.world().build_frame(scene.start, 1));
    renderer->resize(333, 111);
    renderer->draw(running.world().build_frame(scene.start, 3));
    EXPECT_TRUE(renderer->picture().pixels ==
                draw(GetParam(), scene, scene.start, 0, {333, 111}).pixels);
}

TEST_F(Corpus, WhatWallsHideChangesNoPicture) {
    size_t spared = 0;
    for (const char* map :
         {"hhdeath/maps/hd_house.bsp", "wizardwars/maps/ww_keep.bsp", "librequake/maps/e1m1.bsp"}) {
        const Scene scene = scene_on_disk(corpus / map);
        const RunningLevel running(scene);
        const auto renderer =
            make_renderer(Backend::Soft, running.level(), {.width = 160, .height = 120});
        for (const Camera& camera : cameras_in(scene, 40)) {
            running.world().set_occlusion(false);
            const Frame& frame = running.world().build_frame(camera, 4.0F / 3);
            spared += frame.surfaces.size();
            renderer->draw(frame);
            const Image all = renderer->picture();
            running.world().set_occlusion(true);
            // An OccluderCache that finds no wall waits some frames before it looks again.
            for (int wait = 0; wait < 30; ++wait) running.world().build_frame(camera, 4.0F / 3);
            spared -= frame.surfaces.size();
            renderer->draw(frame);
            EXPECT_GT(psnr(renderer->picture(), all), 50) << map;
        }
    }
    EXPECT_GT(spared, 5000U);
}

}  // namespace
}  // namespace leafcast::test
