#include "leafcast/scene/brush_placement.h"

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
        origin.z += 1;  // it falls once every other brush has its place
        angles.y = 0;
        break;
    }
    return Transform::from(origin, angles);
}

}  // namespace leafcast
