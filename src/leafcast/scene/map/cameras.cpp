#include "leafcast/scene/map/cameras.h"

#include <algorithm>
#include <map>

#include "leafcast/scene/entities/brushes.h"
#include "leafcast/scene/map/floor.h"

namespace leafcast {
namespace {

/// The bounds of the world's visible faces, less the sky.
Box visible_bounds(const Scene& scene) {
    Box box;
    for (const SceneFace& face : scene.faces_of(scene.brush_models[0])) {
        if (face.hidden || scene.material_of(face).kind == MaterialKind::Sky) continue;
        box.add(scene.bounds_of(face));
    }
    return box.empty() ? Box{vec3(-64), vec3(64)} : box;
}

Camera camera_without_start(const Scene& scene) {
    const Box world = visible_bounds(scene);
    std::optional<vec3> roomiest;
    float best_volume = 0;
    for (uint32_t i = 1; i <= scene.vis_leaves; ++i) {
        const BspLeaf& leaf = scene.leaves[i];
        if (leaf.contents != Contents::Empty) continue;
        // Open space past the outermost face: the map was never sealed.
        const Box limit = scene.brush_models[0].bounds.grown(4);
        if (scene.vis.empty() &&
            !(limit.contains(leaf.bounds.min) && limit.contains(leaf.bounds.max))) {
            roomiest.reset();
            break;
        }
        const vec3 size = leaf.bounds.size();
        if (const float volume = size.x * size.y * size.z; volume > best_volume) {
            best_volume = volume;
            roomiest = leaf.bounds.center();
        }
    }
    if (roomiest) return {*roomiest, vec3(0)};
    const vec3 angles(30, 135, 0);
    return {world.center() - Transform::from(vec3(0), angles).forward * length(world.size()),
            angles};
}

/// Just above the heads of the things on the storey that has the most of them; of two, the lower.
float main_storey_top(const Scene& scene) {
    constexpr float kStoreySpread = 96;
    constexpr float kHeadroom = 32;
    std::vector<float> heights;
    for (const Entity& entity : scene.entities) {
        const std::string_view name = entity.class_name();
        const auto begins = [&](std::string_view prefix) { return name.starts_with(prefix); };
        constexpr std::string_view kThings[] = {"item_", "weapon_", "ammo_", "monster_"};
        if (entity.has("origin") && (rank_as_start(name) || std::ranges::any_of(kThings, begins))) {
            heights.push_back(entity.vector("origin").z);
        }
    }
    std::ranges::sort(heights);
    float top = scene.start.eye.z;
    ptrdiff_t most = 0;
    for (auto at = heights.begin(); at != heights.end(); ++at) {
        const ptrdiff_t count = at + 1 - std::lower_bound(heights.begin(), at, *at - kStoreySpread);
        if (count > most) {
            most = count;
            top = *at + kHeadroom;
        }
    }
    return top;
}

}  // namespace

std::optional<int> rank_as_start(std::string_view name) {
    if (name == "info_player_start") return 0;
    if (name == "info_player_deathmatch") return 1;
    if (name.starts_with("info_player_")) return 2;
    const auto has = [&](std::string_view part) {
        return name.find(part) != std::string_view::npos;
    };
    if (name.starts_with("info_") && (has("start") || has("spawn"))) return 3;
    return std::nullopt;
}

std::vector<Camera> player_starts(const Scene& scene) {
    std::multimap<int, Camera> ranked;
    for (const Entity& entity : scene.entities) {
        const std::optional<int> rank = rank_as_start(entity.class_name());
        if (!rank || !is_in_play(entity, scene.game)) continue;
        // A player appears one unit up, and the client nudges the eye off the planes of the tree.
        const vec3 eye =
            entity.vector("origin") + vec3(0, 0, 1 + standing_eye_height(scene.game)) + 1.0F / 32;
        ranked.emplace(*rank, Camera{eye, {vec2(entity.angles()), 0}});
    }
    std::vector<Camera> starts;
    starts.reserve(ranked.size());
    for (const auto& [rank, camera] : ranked) starts.push_back(camera);
    return starts;
}

Camera start_camera(const Scene& scene) {
    const std::vector<Camera> starts = player_starts(scene);
    return starts.empty() ? camera_without_start(scene) : starts.front();
}

bool starts_on_foot(const Scene& scene) {
    constexpr float kHarmlessDrop = 210;
    const size_t starts = player_starts(scene).size();
    if (starts < 2 || scene.game != Game::HalfLife) return starts > 0;
    // From the eye, as a start may be sunk into its floor.
    const Box body = box_of(Hull::Standing, scene.game);
    const float to_feet = standing_eye_height(scene.game) - body.min.z;
    return Floors(scene)
        .fall_of(body.moved(scene.start.eye - vec3(0, 0, body.min.z)), to_feet + kHarmlessDrop)
        .has_value();
}

Overview overview_of(const Scene& scene) {
    return {visible_bounds(scene), main_storey_top(scene)};
}

}  // namespace leafcast
