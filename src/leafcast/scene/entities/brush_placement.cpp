#include "leafcast/scene/entities/brush_placement.h"

namespace leafcast {
namespace {

vec3 shift_of(const Entity& entity, Game game, vec3 size, float usual_lip) {
    const vec3 direction = heading_of(entity);
    const float lip = entity.number("lip") != 0 ? entity.number("lip") : usual_lip;
    if (game == Game::Quake) return direction * (std::abs(dot(direction, size)) - lip);
    return direction * (dot(abs(direction), size - 2.0F) - lip);
}

vec3 turn_of(const Entity& entity) {
    constexpr int kReverse = 2;
    return hinge_of(entity) * entity.number("distance") *
           (entity.has_flag(kReverse) ? -1.0F : 1.0F);
}

/// A door that starts open has its open place for its home.
Travel door_between(const Entity& door, const OriginAngles& shut, const OriginAngles& open) {
    constexpr int kStartsOpen = 1;
    return door.has_flag(kStartsOpen) ? Travel{open, shut} : Travel{shut, open};
}

OriginAngles on_track(const Entity& train, const Entity& first, const EntityIndex& index) {
    OriginAngles place{first.vector("origin") + vec3(0, 0, train.number("height")), train.angles()};
    if (const Entity* next = index.target_of(first)) {
        const vec3 heading = next->vector("origin") - first.vector("origin");
        place.angles = {0, glm::degrees(angle_of(heading.y, heading.x)) + 180, 0};
    }
    return place;
}

}  // namespace

vec3 heading_of(const Entity& entity) {
    // Without the crumbs of rounding, a door slides exactly along its frame.
    const vec3 forward = Transform::from(vec3(0), entity.angles()).forward;
    return mix(forward, vec3(0), lessThan(abs(forward), vec3(1e-6F)));
}

vec3 hinge_of(const Entity& entity, int about_x_flag, int about_y_flag) {
    return entity.has_flag(about_x_flag)   ? vec3(0, 0, 1)
           : entity.has_flag(about_y_flag) ? vec3(1, 0, 0)
                                           : vec3(0, 1, 0);
}

vec3 hinge_of(const Entity& entity) {
    constexpr int kAboutX = 64;
    constexpr int kAboutY = 128;
    return hinge_of(entity, kAboutX, kAboutY);
}

Travel travel_of(const Entity& entity, Game game, const Box& box, const EntityIndex& index) {
    const bool quake = game == Game::Quake;
    const Entity* target = index.target_of(entity);
    const vec3 origin = entity.vector("origin");
    const vec3 angles = entity.angles();
    const auto fixed = [](const OriginAngles& place) { return Travel{place, place}; };

    switch (const BrushStart start = class_of(entity, game).start) {
    case BrushStart::Turned: return fixed({origin, angles});
    case BrushStart::WithoutYaw: return fixed({origin, {angles.x, 0, angles.z}});
    case BrushStart::SlidingDoor:
        return door_between(entity, {origin},
                            {origin + shift_of(entity, game, box.size(), quake ? 8 : 0)});
    case BrushStart::RotatingDoor:
        return door_between(entity, {origin, angles}, {origin, angles + turn_of(entity)});
    case BrushStart::Button: {
        const bool stays = !quake && entity.has_flag(1);
        return {{origin}, {stays ? origin : origin + shift_of(entity, game, box.size(), 4)}};
    }
    case BrushStart::Lever: return {{origin, angles}, {origin, angles + turn_of(entity)}};
    case BrushStart::TrackChange:
    case BrushStart::Platform: {
        const float height =
            entity.number("height") != 0 ? entity.number("height") : box.size().z - 8;
        constexpr int kStartsAtBottom = 8, kOnlyTurns = 16;
        const bool changes_tracks = start == BrushStart::TrackChange;
        return {{origin - vec3(0, 0, changes_tracks && entity.has_flag(kOnlyTurns) ? 0 : height)},
                {origin, hinge_of(entity) * entity.number("rotation")},
                changes_tracks ? !entity.has_flag(kStartsAtBottom) : entity.has("targetname")};
    }
    case BrushStart::Train:
        return fixed({target ? target->vector("origin") - (quake ? box.min : box.center()) : origin,
                      angles});
    case BrushStart::TrackTrain:
        return fixed(target ? on_track(entity, *target, index) : OriginAngles{origin, angles});
    case BrushStart::Pushable:
        // It falls once every other brush has its place.
        return fixed({origin + vec3(0, 0, 1), {angles.x, 0, angles.z}});
    default: return fixed({origin});
    }
}

}  // namespace leafcast
