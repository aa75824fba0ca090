#include "leafcast/runtime/trace.h"

#include "support/game.h"
#include "support/rays.h"

namespace leafcast::test {
namespace {

/// Checks traces against testing each ray on every face. Returns how many rays met a face.
int check_traces(const Scene& scene, size_t cameras) {
    const RunningLevel running(scene);
    const Level& level = running.level();
    std::vector<std::vector<vec3>> points;
    for (const SceneFace& face : scene.faces_of(scene.brush_models[0]))
        points.push_back(scene.points_of(face));
    int hits = 0;
    for (const Camera& camera : cameras_in(scene, cameras)) {
        const vec3 ray = Transform::from(vec3(0), camera.angles).forward;
        constexpr float kReach = 20'000;
        float nearest = kReach;
        for (size_t i = 0; i < points.size(); ++i) {
            if (scene.material_of(scene.faces[i]).kind == MaterialKind::Water) continue;
            nearest = std::min(nearest,
                               hit(points[i], scene.plane_of(scene.faces[i]), camera.eye, ray, 0, 0)
                                   .value_or(kReach));
        }
        if (nearest == kReach) continue;
        ++hits;
        EXPECT_NEAR(first_surface(level, camera.eye, camera.eye + ray * kReach).fraction * kReach,
                    nearest, 0.5);
        const Trace stop = trace(level, camera.eye, camera.eye + ray * kReach);
        EXPECT_NEAR(stop.fraction * kReach, nearest, 0.5);
        EXPECT_EQ(contents_at(level, camera.eye + ray * (stop.fraction * kReach + 0.005F)),
                  stop.contents);
    }
    return hits;
}

TEST(Trace, AgreesWithTryingEveryFace) {
    EXPECT_GT(check_traces(scene_on_disk(sample_map()), 200), 190);
}

TEST_F(Corpus, TracesAgreeWithTryingEveryFace) {
    for (const char* name : {"wizardwars/maps/ww_keep.bsp", "vampireslayer/maps/vs_castle.bsp",
                             "librequake/maps/lqdm3.bsp"}) {
        EXPECT_GT(check_traces(scene_on_disk(corpus / name), 100), 90) << name;
    }
}

TEST(Trace, PassesLiquidsAndKnowsWhenItStartsInSolid) {
    const RunningLevel running(
        scene_of({.textures = {{"wall"}, {"!water"}}, .divider = {{2, 0, -3, 1}}}));
    EXPECT_EQ(contents_at(running.level(), {0, 0, -1}), Contents::Water);
    EXPECT_EQ(trace(running.level(), {0, 0, 64}, {0, 0, -192}).fraction, 0.75F);
    EXPECT_FALSE(trace(running.level(), {0, 0, 64}, {0, 0, -64}).stopped());
    const Trace buried = trace(running.level(), {0, 0, 200}, vec3(0));
    EXPECT_TRUE(buried.stopped() && buried.fraction == 0 && buried.node == nullptr);
}

}  // namespace
}  // namespace leafcast::test
