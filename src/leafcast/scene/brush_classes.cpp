#include "leafcast/scene/brush_classes.h"

#include <algorithm>
#include <span>

namespace leafcast {
namespace {

using enum BrushStart;

constexpr int kAlways = -1;

struct BrushClass {
    std::string_view name;
    BrushStart start;
    int passable_flag = 0;
};

constexpr BrushClass kHalfLife[] = {
    {"button_target", Turned},
    {"func_breakable", WithoutYaw},
    {"func_button", Button},
    {"func_clip", Hidden, 1},  // Sven Co-op's
    {"func_conveyor", Unturned, 2},
    {"func_door", SlidingDoor, 8},
    {"func_door_rotating", RotatingDoor, 8},
    {"func_friction", Turned, kAlways},
    {"func_guntarget", Turned},
    {"func_healthcharger", Turned},
    {"func_illusionary", Unturned, kAlways},
    {"func_pendulum", Turned, 8},
    {"func_plat", Platform},
    {"func_platrot", Platform},
    {"func_pushable", Pushable},
    {"func_recharge", Turned},
    {"func_rot_button", Lever, 1},
    {"func_rotating", Turned, 64},
    {"func_tank", Turned},
    {"func_tanklaser", Turned},
    {"func_tankmortar", Turned},
    {"func_tankrocket", Turned},
    {"func_trackautochange", Unturned},
    {"func_trackchange", Unturned},
    {"func_tracktrain", TrackTrain, 8},
    {"func_train", Train, 8},
    {"func_vehicle", TrackTrain, 8},
    {"func_wall", Unturned},
    {"func_wall_toggle", Unturned, 1},
    {"func_water", SlidingDoor, 8},
    {"momentary_door", SlidingDoor},
    {"momentary_rot_button", Lever},
};

constexpr BrushClass kQuake[] = {
    {"func_button", Button},
    {"func_detail_illusionary", Unturned, kAlways},
    {"func_door", SlidingDoor},
    {"func_episodegate", Hidden, kAlways},  // until its episode is won
    {"func_illusionary", Unturned, kAlways},
    {"func_ladder", Hidden, kAlways},
    {"func_monsterclip", Hidden, kAlways},
    {"func_plat", Platform},
    {"func_train", Train},
};

BrushClass class_of(Game game, std::string_view name) {
    const auto classes = game == Game::Quake ? std::span<const BrushClass>(kQuake) : kHalfLife;
    const auto found = std::ranges::find(classes, name, &BrushClass::name);
    if (found != classes.end()) return *found;
    // Quake's maps are mostly made for mods, whose own func_ classes are things to be seen.
    if (game == Game::Quake && name.starts_with("func_")) return {name, Unturned};
    return {name, game == Game::Quake && name.starts_with("rotate_") ? Unturned : Hidden, kAlways};
}

}  // namespace

BrushStart brush_start(Game game, std::string_view class_name) {
    return class_of(game, class_name).start;
}

bool starts_blocking(Game game, const Entity& entity) {
    // Only this class has a flag that makes it solid.
    if (entity.class_name() == "momentary_rot_button") return entity.has_flag(1);
    const int flag = class_of(game, entity.class_name()).passable_flag;
    return flag != kAlways && !entity.has_flag(flag);
}

}  // namespace leafcast
