#include "leafcast/runtime/entities/behaviours.h"
#include "leafcast/runtime/entities/movers.h"

namespace leafcast {
namespace {

constexpr float kCoasting = 200;     ///< units a second that it loses each second
constexpr float kHardestTurn = 80;   ///< degrees a second
constexpr float kStraightens = 100;  ///< how much of its turn rate it loses each second

float toward_zero(float value, float by) {
    return value - std::clamp(value, -by, by);
}

/// Returns where it may go instead. It skids along a wall that it grazes, and bounces off others.
vec3 past_walls(const Collision& others, const Vehicle& vehicle, const Transform& place, vec3 way,
                VehicleState& state) {
    constexpr float kFeeler = 16, kGrazing = 0.7F;
    const vec3 heading = normalize(way);
    const vec3 end = place.origin + heading * vehicle.reach.x + vec3(0, 0, kFeeler);
    const vec3 side = vec3(-heading.y, heading.x, 0) * vehicle.reach.y;
    for (const vec3 corner : {end + side, end - side, end}) {
        // From its middle, so that a corner which has turned into a wall still feels it.
        const Sweep wall = others.sweep(Hull::Point, place.origin + vec3(0, 0, kFeeler),
                                        corner + heading * kFeeler + way);
        const float head_on = -dot(wall.normal, heading);
        if (!wall.hit() || wall.normal.z >= kLeastGroundZ || head_on <= 0) continue;
        if (head_on >= kGrazing) {
            state.speed = std::max(-state.speed, -vehicle.top_speed);
            return vec3(0);
        }
        way -= wall.normal * dot(wall.normal, way);
    }
    return way;
}

void step_vehicle(EntityStates& game, const Vehicle& vehicle, VehicleState& state) {
    constexpr float kHolds = 48;  // it keeps to ground this far below its clearance
    constexpr float kSettles = 10, kGravity = 800, kFastestFall = 2000;
    const Collision others = game.collision().without(game.entity(vehicle.owner).brush);
    const OriginAngles now = game.states[vehicle.owner].place;
    const Sweep ground = others.sweep(Hull::Point, now.origin + vec3(0, 0, 1),
                                      now.origin - vec3(0, 0, vehicle.clearance + kHolds));
    const bool floats = others.is_in_liquid(now.origin - vec3(0, 0, vehicle.clearance));
    const vec3 up = ground.normal.z > 0 && !floats ? ground.normal : vec3(0, 0, 1);
    const vec3 level = -Transform::from(vec3(0), {0, now.angles.y, 0}).forward;
    const vec3 ahead = normalize(level - vec3(0, 0, dot(level, up) / up.z));

    OriginAngles next = now;
    if (state.speed != 0)
        next.origin +=
            past_walls(others, vehicle, now.placement(), ahead * (state.speed * kStep), state);
    state.fall = ground.hit() || floats ? 0 : std::min(state.fall + kGravity * kStep, kFastestFall);
    next.origin.z -= state.fall * kStep;
    if (ground.normal.z > 0 && !floats)
        next.origin.z += (ground.end.z + vehicle.clearance - now.origin.z) * kSettles * kStep;
    next.angles.x +=
        (glm::degrees(angle_of(ahead.z, length(vec2(ahead)))) - now.angles.x) * kSettles * kStep;
    next.angles.y += state.turn * kStep;
    if (!game.move(vehicle.owner, next)) state.speed = 0;
    if (next.origin.z < game.world.level().brush_models[kWorld].bounds.min.z)
        game.remove(vehicle.owner);
}

}  // namespace

void step_vehicles(EntityStates& game) {
    for (uint32_t i = 0; i < game.game_entities.vehicles.size(); ++i) {
        const Vehicle& vehicle = game.game_entities.vehicles[i];
        VehicleState& state = game.world.tables().vehicles[i];
        EntityState& entity = game.states[vehicle.owner];
        const bool rolls = !entity.gone && (state.speed != 0 || state.fall > 0);
        if (std::exchange(entity.on, rolls) != rolls)
            rolls ? game.start_sounds(vehicle.owner) : game.stop_sounds(vehicle.owner);
        if (rolls) step_vehicle(game, vehicle, state);
        if (game.is_ready(vehicle.owner)) state.speed = toward_zero(state.speed, kCoasting * kStep);
        state.turn = state.speed == 0 ? 0 : toward_zero(state.turn, kStraightens * kStep);
    }
}

void steer(EntityStates& game, RowOf<Vehicle> row, vec2 move) {
    // These are shares of its top speed; the first two are rates, for each second.
    constexpr float kQuickens = 0.4F, kBrakes = 0.75F, kFastestBack = 0.35F;
    constexpr float kTurnsIn = 160;
    const Vehicle& vehicle = game.game_entities.vehicles[row.row];
    VehicleState& state = game.world.tables().vehicles[row.row];
    state.turn = std::clamp(state.turn + move.y * (kTurnsIn + kStraightens) * kStep, -kHardestTurn,
                            kHardestTurn);
    if (move.x == 0) return;
    state.speed = std::clamp(
        state.speed + move.x * (move.x > 0 ? kQuickens : kBrakes) * vehicle.top_speed * kStep,
        -kFastestBack * vehicle.top_speed, vehicle.top_speed);
    game.states[vehicle.owner].ready = game.signals.after(0.25F);
}

/// A signal stops it, or gives it a push.
void receive(EntityStates& game, RowOf<Vehicle> vehicle, Message message) {
    float& speed = game.world.tables().vehicles[vehicle.row].speed;
    if (const bool goes = switched(speed != 0, message.signal); goes != (speed != 0))
        speed = goes ? game.game_entities.vehicles[vehicle.row].top_speed : 0;
}

}  // namespace leafcast
