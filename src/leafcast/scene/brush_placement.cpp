#include "leafcast/scene/brush_placement.h"

#include <algorithm>

#include "leafcast/geometry/polygon.h"

namespace leafcast {
namespace {

constexpr int kStartsOpen = 1;

vec3 opening_turn(const Entity& door) {
    constexpr int kReverse = 2;
    constexpr int kAboutX = 64;
    constexpr int kAboutY = 128;
    const vec3 axis = door.has_flag(kAboutX)   ? vec3(0, 0, 1)
                      : door.has_flag(kAboutY) ? vec3(1, 0, 0)
                                               : vec3(0, 1, 0);
    return axis * door.number("distance") * (door.has_flag(kReverse) ? -1.0F : 1.0F);
}

/// The highest point of a face over the box's footprint, if any part of it is.
std::optional<float> height_over(std::vector<vec3> polygon, const Box& box) {
    for (int axis = 0; axis < 2; ++axis) {
        for (const Plane& wall :
             {Plane::across(axis, box.min[axis]), Plane::across(axis, box.max[axis]).flipped()}) {
            std::vector<vec3> room(polygon.size() + 1);
            room.resize(clip_polygon(polygon, wall, room).size());
            polygon = std::move(room);
        }
    }
    return polygon.empty() ? std::nullopt : std::optional(Box::around(polygon).max.z);
}

}  // namespace

BrushPlacer::BrushPlacer(const Scene& scene) : scene_(scene) {
    for (const Entity& entity : scene.entities) {
        if (entity.has("targetname")) named_.try_emplace(entity.text("targetname"), &entity);
    }
}

const Entity* BrushPlacer::target_of(const Entity& entity) const {
    const auto found = named_.find(entity.text("target"));
    return found == named_.end() ? nullptr : found->second;
}

vec3 BrushPlacer::door_shift(const Entity& door, vec3 size) const {
    const vec3 direction = Transform::from(vec3(0), door.angles()).forward;
    const float lip = door.number("lip");
    if (scene_.game == Game::Quake)
        return direction * (std::abs(dot(direction, size)) - (lip != 0 ? lip : 8));
    return direction * (dot(abs(direction), size - 2.0F) - lip);
}

/// How far a box drops before it rests on a floor of the world.
float BrushPlacer::fall_of(const Box& box) const {
    const Box footprint = box.grown(-0.5F);  // so that it slides past a ledge that it only touches
    std::optional<float> rest;
    for (const SceneFace& face : scene_.faces_of(scene_.models[0])) {
        if (scene_.plane_of(face).normal.z <= 0 ||
            scene_.material_of(face).kind == MaterialKind::Water)
            continue;
        const Box bounds = scene_.bounds_of(face);
        if (any(greaterThan(vec2(bounds.min), vec2(box.max))) ||
            any(lessThan(vec2(bounds.max), vec2(box.min))))
            continue;
        const std::optional<float> height = height_over(scene_.points_of(face), footprint);
        if (height && *height <= box.min.z) rest = std::max(rest.value_or(*height), *height);
    }
    return rest ? box.min.z - *rest : 0;
}

Transform BrushPlacer::place(const Entity& entity, BrushStart start, const Box& bounds) const {
    const bool quake = scene_.game == Game::Quake;
    // The games widen a model's bounds by a unit all round as they load it.
    const Box box = bounds.grown(1);
    const Entity* target = target_of(entity);
    vec3 origin = entity.vector("origin");
    vec3 angles = entity.angles();

    switch (start) {
    case BrushStart::Turned: break;
    case BrushStart::Hidden:
    case BrushStart::Unturned: angles = vec3(0); break;
    case BrushStart::WithoutYaw: angles.y = 0; break;
    case BrushStart::SlidingDoor:
        if (entity.has_flag(kStartsOpen)) origin += door_shift(entity, box.size());
        angles = vec3(0);
        break;
    case BrushStart::RotatingDoor:
        if (entity.has_flag(kStartsOpen)) angles += opening_turn(entity);
        break;
    case BrushStart::Platform:
        if (const float height = entity.number("height"); !entity.has("targetname")) {
            origin.z -= height != 0 ? height : box.size().z - 8;
        }
        angles = vec3(0);
        break;
    case BrushStart::Train:
        if (target) origin = target->vector("origin") - (quake ? box.min : box.center());
        break;
    case BrushStart::TrackTrain:
        if (!target) break;
        origin = target->vector("origin") + vec3(0, 0, entity.number("height"));
        if (const Entity* next = target_of(*target)) {
            const vec3 heading = next->vector("origin") - target->vector("origin");
            angles = {0, glm::degrees(std::atan2(heading.y, heading.x)) + 180, 0};
        }
        break;
    case BrushStart::Pushable:
        origin.z += 1;
        origin.z -= fall_of({bounds.min + origin, bounds.max + origin});
        angles.y = 0;
        break;
    }
    return Transform::from(origin, angles);
}

}  // namespace leafcast
