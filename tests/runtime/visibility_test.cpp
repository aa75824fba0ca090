#include <random>
#include <set>

#include "support/game.h"
#include "support/rays.h"

namespace leafcast::test {
namespace {

/// The reference keeps no state: it expands the leaf's row, byte by byte, each time.
std::vector<uint8_t> leaves_seen_from(const Scene& scene, uint32_t leaf) {
    const uint32_t offset = scene.leaves[leaf].vis_offset;
    const bool inside = scene.leaves[leaf].contents != Contents::Solid &&
                        scene.leaves[leaf].contents != Contents::Sky;
    std::vector<uint8_t> seen(scene.leaves.size(), offset == kNone || !inside);
    if (offset != kNone && inside) {
        Buffer row;
        for (size_t at = offset; 8 * row.size() < scene.vis_leaves; ++at) {
            if (scene.vis.at(at) != 0) {
                row.push_back(scene.vis[at]);
            } else {
                row.resize(row.size() + scene.vis.at(++at));
            }
        }
        for (uint32_t i = 0; i < scene.vis_leaves; ++i) seen[i + 1] = row[i / 8] >> i % 8 & 1;
    }
    seen[leaf] = 1;
    seen[0] = 0;
    return seen;
}

/// Lists what a walk from the root reaches when it stops wherever `sees` says no.
template <class Sees>
void reach(const Scene& scene, Child child, Sees sees, std::vector<Child>& out) {
    if (!sees(child)) return;
    out.push_back(child);
    if (is_leaf(child)) return;
    for (const Child next : scene.nodes[node_of(child)].children) reach(scene, next, sees, out);
}

std::vector<Child> reference_walk(const Scene& scene, uint32_t from) {
    const std::vector<uint8_t> seen = leaves_seen_from(scene, from);
    const std::function<bool(Child)> sees = [&](Child child) {
        if (is_leaf(child)) return seen[leaf_of(child)] != 0;
        return sees(scene.nodes[node_of(child)].children[0]) ||
               sees(scene.nodes[node_of(child)].children[1]);
    };
    std::vector<Child> reached;
    reach(scene, scene.brush_models[0].root, sees, reached);
    return reached;
}

void check_leaf_changes(const Scene& scene, int changes) {
    const RunningLevel running(scene);
    std::vector<std::byte> memory(World::bytes_needed(running.level()));
    Arena arena(memory);
    Visibility visibility(running.level(), arena);
    std::map<uint32_t, std::vector<Child>> answers;
    std::mt19937 random(7);
    std::vector<Child> reached;
    for (int change = 0; change < changes; ++change) {
        const auto leaf = static_cast<uint32_t>(random() % (scene.vis_leaves + 1));
        visibility.look_from(running.level(), leaf);
        reached.clear();
        reach(
            scene, scene.brush_models[0].root, [&](Child child) { return visibility.sees(child); },
            reached);
        if (!answers.contains(leaf)) answers[leaf] = reference_walk(scene, leaf);
        ASSERT_TRUE(reached == answers[leaf]) << "change " << change << ", to leaf " << leaf;
    }
}

TEST(Visibility, MarksNeverGoStale) {
    check_leaf_changes(scene_on_disk(sample_map()), 2'000);
}

TEST_F(Corpus, AHundredThousandLeafChangesLoseNoLeaf) {
    check_leaf_changes(scene_on_disk(corpus / "vampireslayer/maps/vs_castle.bsp"), 100'000);
}

/// The faces in a leaf's PVS that face the eye, apart from water.
std::set<uint32_t> faces_in_pvs(const Scene& scene, uint32_t from, vec3 eye) {
    std::set<uint32_t> faces;
    const std::vector<uint8_t> seen = leaves_seen_from(scene, from);
    for (uint32_t leaf = 0; leaf <= scene.vis_leaves; ++leaf) {
        const Range marks = scene.leaves[leaf].marks;
        for (uint32_t i = marks.first; seen[leaf] != 0 && i < marks.end(); ++i) {
            const SceneFace& face = scene.faces[scene.leaf_faces[i]];
            if (scene.material_of(face).kind != MaterialKind::Water &&
                scene.plane_of(face).height_of(eye) > 1)
                faces.insert(scene.leaf_faces[i]);
        }
    }
    return faces;
}

/// Along every ray, the frame holds the nearest face of the PVS, and lists nearer faces first.
void check_walk(const Scene& scene, size_t cameras) {
    const RunningLevel running(scene);
    std::vector<std::vector<vec3>> points;
    points.reserve(scene.faces.size());
    for (const SceneFace& face : scene.faces) points.push_back(scene.points_of(face));

    for (const Camera& camera : cameras_in(scene, cameras)) {
        const Frame& frame = running.world().build_frame(camera, 1.5F);
        std::map<uint32_t, size_t> places;
        for (const VisibleSurface visible : frame.surfaces)
            places.emplace(visible.surface, places.size());
        const std::set<uint32_t> candidates =
            faces_in_pvs(scene, running.level().leaf_at(camera.eye), camera.eye);
        for (const vec3 ray : rays_of(frame.view, 3)) {
            std::map<float, uint32_t> hits;
            for (const uint32_t face : candidates) {
                if (const auto distance =
                        hit(points[face], scene.plane_of(scene.faces[face]), camera.eye, ray))
                    hits[*distance] = face;
            }
            if (hits.empty()) continue;
            const auto [nearest, first] = *hits.begin();
            ASSERT_TRUE(places.contains(first)) << "face " << first << " is left out";
            for (const auto& [distance, face] : hits) {
                if (distance > nearest + 1 && places.contains(face)) {
                    ASSERT_GT(places[face], places[first])
                        << "face " << face << " comes before " << first;
                }
            }
        }
    }
}

TEST(Walk, FindsEveryFaceInSightFromFrontToBack) {
    check_walk(scene_on_disk(sample_map()), 30);
}

TEST_F(Corpus, TheWalkFindsEveryFaceInSightFromFrontToBack) {
    for (const Path& path : maps()) {
        SCOPED_TRACE(path);
        check_walk(scene_on_disk(path), 4);
    }
}

TEST(Walk, ChainsHoldEachSurfaceOnceUnderOnePaint) {
    const Scene scene = scene_on_disk(sample_map());
    const RunningLevel running(scene);
    const Frame& frame = running.world().build_frame(scene.start, 1);
    std::set<std::tuple<uint32_t, uint32_t, bool>> keys;
    for (uint32_t i = 0; i < frame.batches.size(); ++i) {
        const Batch& batch = frame.batches[i];
        EXPECT_TRUE(
            keys.emplace(batch.brush, batch.draw_state.texture, batch.draw_state.lit).second);
        std::vector<uint32_t> in_order;
        for (const VisibleSurface visible : frame.surfaces) {
            if (visible.batch == i) in_order.push_back(visible.surface);
        }
        EXPECT_THAT(in_order, testing::ElementsAreArray(&frame.chains[batch.surfaces.first],
                                                        batch.surfaces.count));
    }
    EXPECT_GT(frame.surfaces.size(), 20 * frame.batches.size());
}

TEST(Walk, AnEntityOutsideThePvsIsLeftOut) {
    TestMap map{.divider = {{0, 32}}, .vis = {2}};  // all that any leaf sees is the one behind
    map.add({{{64, -8, -8}, {80, 8, 8}}}, "func_wall");
    const auto shows_entity = [&] {
        const RunningLevel running(scene_of(map));
        return running.world().build_frame({}, 1).batches.back().brush == 1;
    };
    EXPECT_FALSE(shows_entity());
    map.vis = {3};
    EXPECT_TRUE(shows_entity());
}

}  // namespace
}  // namespace leafcast::test
