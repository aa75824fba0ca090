#include "leafcast/survey/viewpoints.h"

#include "leafcast/cook/cooked_input.h"
#include "leafcast/core/random.h"
#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

constexpr size_t kMostOfAKind = 40;
constexpr size_t kOpenPlaces = 160;
constexpr float kStandingEye = 64;  ///< over the floor

/// Adds no more than kMostOfAKind, taken evenly.
void add_some(const std::vector<Viewpoint>& some, std::vector<Viewpoint>& all) {
    for (size_t i = 0; i < some.size(); i += some.size() / kMostOfAKind + 1) all.push_back(some[i]);
}

Viewpoint aimed_by(const Entity& camera, const Level& level) {
    const vec3 eye = camera.vector("origin");
    if (const uint32_t target =
            camera.has("target") ? level.entity_named(camera.text("target")) : kNone;
        target != kNone && level.map_entities[target].origin != eye) {
        const vec3 way = level.map_entities[target].origin - eye;
        return {eye, -glm::degrees(std::atan2(way.z, length(vec2(way)))),
                glm::degrees(std::atan2(way.y, way.x))};
    }
    const vec3 angles = camera.has("mangle") ? camera.vector("mangle") : camera.angles();
    return {eye, angles.x, angles.y};
}

void add_entities(const Level& level, std::vector<Viewpoint>& all) {
    std::vector<Viewpoint> cameras;
    std::vector<Viewpoint> starts;
    for (const Entity& entity : entities_of(level)) {
        const std::string_view name = entity.class_name();
        if (is_among(name, "info_intermission trigger_camera"))
            cameras.push_back(aimed_by(entity, level));
        if (rank_as_start(name))
            starts.push_back(
                {entity.vector("origin") + vec3(0, 0, standing_eye_height(level.settings->game))});
    }
    add_some(cameras, all);
    add_some(starts, all);
}

/// Adds a viewpoint over a floor that has room for one. It is either at a player's height, or
/// higher up and looking a little down.
void add_over(const World& world, vec3 floor, float highest, Random& random,
              std::vector<Viewpoint>& all) {
    const float room =
        2 * highest * world.trace(floor + vec3(0, 0, 1), floor + vec3(0, 0, 2 * highest)).fraction;
    const float height = random.next() % 2 == 0
                             ? kStandingEye
                             : std::max(room * random.between(0.25F, 0.5F), kStandingEye);
    if (room > kStandingEye + 16)
        all.push_back({floor + vec3(0, 0, height), std::min((height - kStandingEye) / 12, 14.0F)});
}

/// Small faces are where the detail is, so a floor counts by its width, and not by its area.
void add_floors(const World& world, std::vector<Viewpoint>& all) {
    const Level& level = world.level();
    std::vector<std::pair<float, vec3>> floors;  // the sum of the widths so far, and a middle
    const Range own = level.brush_models[kWorld].surfaces;
    for (uint32_t i = own.first; i < own.end(); ++i) {
        if (level.corners_of(i).empty() || level.plane_of(level.surfaces[i]).normal.z < 0.7F ||
            level.material_of(i).kind == MaterialKind::Sky)
            continue;
        Box box;
        vec3 sum(0);
        for (const uint32_t corner : level.corners_of(i)) {
            box.add(level.vertices[corner]);
            sum += level.vertices[corner];
        }
        floors.emplace_back(
            (floors.empty() ? 0 : floors.back().first) + std::min(box.size().x, box.size().y),
            sum / static_cast<float>(level.corners_of(i).size()));
    }
    Random random;
    for (size_t i = 0; i < kOpenPlaces && !floors.empty(); ++i) {
        const float along = floors.back().first * (static_cast<float>(i) + 0.5F) / kOpenPlaces;
        const auto floor =
            std::ranges::lower_bound(floors, along, {}, &std::pair<float, vec3>::first);
        add_over(world, floor->second, 320, random, all);
    }
}

/// Fragments and instances crowd where the detail is, and are few on a flat sea, so the places are
/// taken among them.
void add_land(const World& world, std::vector<Viewpoint>& all) {
    const Land& land = world.level().land;
    std::vector<vec3> centres;
    for (const DrawableTree& tree : land.trees) {
        if (tree.kind != TreeKind::Opaque && tree.kind != TreeKind::Instances) continue;
        for (const Sphere& each : land.spheres.subspan(tree.first_sphere, tree.items.count))
            centres.push_back(each.centre);
    }
    if (centres.empty()) return;
    const float width = length(Box::around(centres).size());
    const float radius = land.settings.bounds.radius;
    Random random;
    for (size_t i = 0; i < kOpenPlaces; ++i) {
        // To one side, so as not to stand on a tree, and to spread over a land of few fragments.
        const float scatter = centres.size() < kMostOfAKind ? radius / 2 : width / 10;
        const vec3 place = centres[i * centres.size() / kOpenPlaces] +
                           vec3(random.within(vec2(-scatter), vec2(scatter)), 0);
        const vec3 up(0, 0, 2 * radius);
        if (const Sweep fall = world.trace(place + up, place - up); fall.hit())
            add_over(world, fall.end, std::max(width, scatter) / 8, random, all);
    }
}

}  // namespace

std::vector<Viewpoint> viewpoints_in(const World& world, const Camera& start) {
    const Level& level = world.level();
    std::vector<Viewpoint> all{{start.eye}};
    add_entities(level, all);
    add_floors(world, all);
    if (!level.land.empty()) add_land(world, all);
    std::erase_if(all, [&](const Viewpoint& each) {
        const Contents contents = contents_at(level, each.eye);
        return contents == Contents::Solid || contents == Contents::Sky;
    });

    // The start's own view always stays. Where a map is only an object, it is from outside.
    all.push_back({start.eye, start.angles.x, start.angles.y});
    return all;
}

}  // namespace leafcast
