#include "leafcast/scene/brush_classes.h"

#include <algorithm>
#include <span>

namespace leafcast {
namespace {

using enum BrushStart;

struct BrushClass {
    std::string_view name;
    BrushStart start;
};

constexpr BrushClass kHalfLife[] = {
    {"button_target", Turned},
    {"func_breakable", WithoutYaw},
    {"func_button", Unturned},
    {"func_conveyor", Unturned},
    {"func_door", SlidingDoor},
    {"func_door_rotating", RotatingDoor},
    {"func_friction", Turned},
    {"func_guntarget", Turned},
    {"func_healthcharger", Turned},
    {"func_illusionary", Unturned},
    {"func_pendulum", Turned},
    {"func_plat", Platform},
    {"func_platrot", Platform},
    {"func_pushable", Pushable},
    {"func_recharge", Turned},
    {"func_rot_button", Turned},
    {"func_rotating", Turned},
    {"func_tank", Turned},
    {"func_tanklaser", Turned},
    {"func_tankmortar", Turned},
    {"func_tankrocket", Turned},
    {"func_trackautochange", Unturned},
    {"func_trackchange", Unturned},
    {"func_tracktrain", TrackTrain},
    {"func_train", Train},
    {"func_vehicle", TrackTrain},
    {"func_wall", Unturned},
    {"func_wall_toggle", Unturned},
    {"func_water", SlidingDoor},
    {"momentary_door", SlidingDoor},
    {"momentary_rot_button", Turned},
};

constexpr BrushClass kQuake[] = {
    {"func_door", SlidingDoor}, {"func_episodegate", Hidden},  // until its episode is won
    {"func_ladder", Hidden},    {"func_monsterclip", Hidden},
    {"func_plat", Platform},    {"func_train", Train},
};

}  // namespace

BrushStart brush_start(Game game, std::string_view class_name) {
    const auto classes = game == Game::Quake ? std::span<const BrushClass>(kQuake) : kHalfLife;
    const auto found = std::ranges::find(classes, class_name, &BrushClass::name);
    if (found != classes.end()) return found->start;
    // Quake's maps are mostly made for mods, whose own func_ classes are things to be seen.
    const bool thing = class_name.starts_with("func_") || class_name.starts_with("rotate_");
    return game == Game::Quake && thing ? Unturned : Hidden;
}

}  // namespace leafcast
