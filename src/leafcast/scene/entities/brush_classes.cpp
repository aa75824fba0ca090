#include "leafcast/scene/entities/brush_classes.h"

#include <algorithm>
#include <span>

namespace leafcast {
namespace {

constexpr int kAlways = -1;

struct BrushClass {
    std::string_view name;
    BrushStart start;
    int passable_flag = 0;
};

constexpr BrushClass kHalfLifeBrushes[] = {
    {"button_target", BrushStart::Turned},
    {"func_breakable", BrushStart::WithoutYaw},
    {"func_button", BrushStart::Button},
    {"func_clip", BrushStart::Hidden, 1},  // Sven Co-op's
    {"func_conveyor", BrushStart::Unturned, 2},
    {"func_door", BrushStart::SlidingDoor, 8},
    {"func_door_rotating", BrushStart::RotatingDoor, 8},
    {"func_friction", BrushStart::Turned, kAlways},
    {"func_guntarget", BrushStart::Turned},
    {"func_healthcharger", BrushStart::Turned},
    {"func_illusionary", BrushStart::Unturned, kAlways},
    {"func_pendulum", BrushStart::Turned, 8},
    {"func_plat", BrushStart::Platform},
    {"func_platrot", BrushStart::Platform},
    {"func_pushable", BrushStart::Pushable},
    {"func_recharge", BrushStart::Turned},
    {"func_rot_button", BrushStart::Lever, 1},
    {"func_rotating", BrushStart::Turned, 64},
    {"func_tank", BrushStart::Turned},
    {"func_tanklaser", BrushStart::Turned},
    {"func_tankmortar", BrushStart::Turned},
    {"func_tankrocket", BrushStart::Turned},
    {"func_trackautochange", BrushStart::Unturned},
    {"func_trackchange", BrushStart::Unturned},
    {"func_tracktrain", BrushStart::TrackTrain, 8},
    {"func_train", BrushStart::Train, 8},
    {"func_vehicle", BrushStart::TrackTrain, 8},
    {"func_wall", BrushStart::Unturned},
    {"func_wall_toggle", BrushStart::Unturned, 1},
    {"func_water", BrushStart::SlidingDoor, 8},
    {"momentary_door", BrushStart::SlidingDoor},
    {"momentary_rot_button", BrushStart::Lever},
};

constexpr BrushClass kQuakeBrushes[] = {
    {"func_button", BrushStart::Button},
    {"func_detail_illusionary", BrushStart::Unturned, kAlways},
    {"func_door", BrushStart::SlidingDoor},
    {"func_episodegate", BrushStart::Hidden, kAlways},  // until its episode is won
    {"func_illusionary", BrushStart::Unturned, kAlways},
    {"func_ladder", BrushStart::Hidden, kAlways},
    {"func_monsterclip", BrushStart::Hidden, kAlways},
    {"func_plat", BrushStart::Platform},
    {"func_train", BrushStart::Train},
};

BrushClass class_of(Game game, std::string_view name) {
    const auto classes =
        game == Game::Quake ? std::span<const BrushClass>(kQuakeBrushes) : kHalfLifeBrushes;
    const auto found = std::ranges::find(classes, name, &BrushClass::name);
    if (found != classes.end()) return *found;
    // Quake's maps are mostly made for mods, whose own func_ classes are things to be seen.
    if (game == Game::Quake && name.starts_with("func_")) return {name, BrushStart::Unturned};
    return {name,
            game == Game::Quake && name.starts_with("rotate_") ? BrushStart::Unturned
                                                               : BrushStart::Hidden,
            kAlways};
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
