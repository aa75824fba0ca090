// The table of entity classes. It continues in model_classes.cpp.
// docs/entities.md describes the behaviour of each.
#include "leafcast/scene/entities/ambience.h"
#include "leafcast/scene/entities/campaigns.h"
#include "leafcast/scene/entities/class_row.h"
#include "leafcast/scene/entities/dress.h"
#include "leafcast/scene/entities/effects.h"
#include "leafcast/scene/entities/emitters.h"
#include "leafcast/scene/entities/makers.h"
#include "leafcast/scene/entities/movers.h"
#include "leafcast/scene/entities/paths.h"
#include "leafcast/scene/entities/screens.h"
#include "leafcast/scene/entities/switches.h"
#include "leafcast/scene/entities/triggers.h"

namespace leafcast {

namespace classes {
namespace {

using enum BrushStart;
constexpr int kAlways = EntityClass::kAlways;

// Of the rows of one name, the first that fits counts. A name with `*` counts only after those.
constexpr EntityClass kClasses[] = {
    // Half-Life's brush entities. The number is the spawnflag that makes one passable.
    half_life("button_target").brush(Turned).acts(make_target),
    half_life("func_breakable").brush(WithoutYaw).acts(make_breakable),
    half_life("func_button").brush(Button).acts(make_button),
    half_life("func_clip").brush(Hidden, 1).acts(make_toggled_wall),  // Sven Co-op's
    half_life("func_conveyor").brush(Unturned, 2).acts(make_conveyor),
    half_life("func_door").brush(SlidingDoor, 8).acts(make_door).names("netname"),
    half_life("func_door_rotating").brush(RotatingDoor, 8).acts(make_door).names("netname"),
    half_life("func_friction").brush(Turned, kAlways).acts(make_friction),
    half_life("func_guntarget").brush(Train).acts(make_gun_target),
    half_life("func_healthcharger").brush(Turned).acts(make_health_charger),
    half_life("func_pendulum").brush(Turned, 8).acts(make_pendulum),
    half_life("func_platrot").brush(Platform).acts(make_platform),
    half_life("func_pushable").brush(Pushable).acts(make_pushable),
    half_life("func_recharge").brush(Turned).acts(make_armor_charger),
    half_life("func_rot_button").brush(Lever, 1).acts(make_button),
    half_life("func_rotating").brush(Turned, 64).acts(make_fan),
    half_life("func_tank").brush(Turned),
    half_life("func_tanklaser").brush(Turned),
    half_life("func_tankmortar").brush(Turned),
    half_life("func_tankrocket").brush(Turned),
    half_life("func_trackautochange")
        .brush(TrackChange)
        .loads(platform_sounds)
        .acts(make_automatic_track_change),
    half_life("func_trackchange").brush(TrackChange).loads(platform_sounds).acts(make_track_change),
    half_life("func_tracktrain")
        .brush(TrackTrain, 8)
        .acts(make_track_train)
        .loads(track_train_sounds),
    half_life("func_train").brush(Train, 8).acts(make_train),
    half_life("func_vehicle").brush(TrackTrain, 8).acts(make_vehicle).loads(vehicle_sounds),
    half_life("func_wall_toggle").brush(Unturned, 1).hidden_with(1).acts(make_toggled_wall),
    half_life("func_water").brush(SlidingDoor, 8).acts(make_door),
    half_life("momentary_door").brush(SlidingDoor).acts(make_door).momentary(),
    half_life("momentary_rot_button")
        .brush(Lever, kAlways)
        .solid_with(1)
        .acts(make_button)
        .momentary(),

    // Quake's. Its maps are mostly made for mods, whose own func_ classes are things to be seen.
    quake("func_breakable").brush(Unturned).acts(make_breakable),
    quake("func_bossgate").brush(Unturned).acts(make_boss_gate),
    quake("func_button").brush(Button).acts(make_button),
    quake("func_detail_illusionary").brush(Unturned, kAlways).inert(),
    quake("func_door").brush(SlidingDoor).acts(make_door),
    quake("func_door_secret").brush(Unturned).acts(make_secret_door),
    quake("func_episodegate")
        .brush(Hidden, kAlways)
        .acts(make_episode_gate),  // until its episode is won
    quake("func_monsterclip").brush(Hidden, kAlways),
    quake("func_train").brush(Train).acts(make_train),
    quake("func_*").brush(Unturned),
    quake("rotate_*").brush(Unturned, kAlways),

    // The brush entities of both games.
    both("func_illusionary").brush(Unturned, kAlways).inert(),
    both("func_ladder").brush(Hidden, kAlways).full_of(Contents::Ladder).inert(),
    both("func_plat").brush(Platform).acts(make_platform),
    both("func_wall").brush(Unturned).acts(make_wall),

    // Triggers, logic and paths.
    half_life("ambient_generic").no_model().acts(make_ambient),
    half_life("aiscripted_sequence").no_model().acts(make_script).names("m_iszEntity"),
    half_life("env_global").acts(make_global),
    half_life("func_traincontrols").volume().inert(),
    half_life("func_vehiclecontrols").volume().inert(),
    half_life("game_end").no_model().acts(make_ending),
    half_life("game_player_hurt").no_model().acts(make_player_hurt),
    half_life("game_zone_player").volume().acts(make_census).names("intarget outtarget"),
    half_life("info_landmark").acts(make_landmark),
    half_life("player_loadsaved").acts(make_reload),
    half_life("scripted_sentence").no_model().acts(make_sentence),
    half_life("scripted_sequence").no_model().acts(make_script).names("m_iszEntity"),
    half_life("trigger_autosave").volume().acts(make_autosave),
    half_life("target_cdaudio").no_model().acts(make_cd_track),
    half_life("trigger_cdaudio").volume().acts(make_cd_track),
    half_life("trigger_endsection").no_model().acts(make_ending),
    half_life("trigger_transition").volume().acts(make_transition),
    half_life("worldspawn").no_model().acts(make_chapter_title),
    quake("info_player_start2").no_model().acts(make_second_start),
    quake("trigger_onlyregistered").volume().acts(make_registered_trigger),
    both("trigger_gravity").volume().acts(make_gravity),
    both("trigger_hurt").volume().acts(make_hurt),
    half_life("game_counter").no_model().acts(make_game_counter),
    half_life("game_counter_set").no_model().acts(make_counter_set),
    half_life("game_player_team").no_model().acts(make_team_set),
    half_life("game_team_master").no_model().acts(make_relay),
    half_life("game_team_set").no_model().acts(make_team_set),
    half_life("multi_manager").acts(make_manager).names_by_its_keys(),
    half_life("multisource").acts(make_multi_source),
    half_life("path_track").no_model().acts(make_track).names("message netname altpath"),
    half_life("trigger_auto").no_model().acts(make_starter),
    quake("multi_manager").names_by_its_keys(),
    quake("trigger_secret").volume().acts(make_secret),
    both("path_corner").no_model().acts(make_corner).names("message"),
    both("trigger_camera").no_model().names("moveto").acts(make_camera),
    both("trigger_changelevel").volume().names("landmark").loads_map("map").acts(make_exit),
    both("trigger_changesky").no_model().loads_sky("skyname"),
    both("trigger_changetarget").no_model().names("m_iszNewTarget").acts(make_retarget),
    both("trigger_counter").no_model().acts(make_counter),
    both("trigger_ladder").volume().full_of(Contents::Ladder).inert(),
    both("trigger_multiple").volume().acts(make_repeating_trigger),
    both("trigger_once").volume().acts(make_trigger),
    both("trigger_push").volume().acts(make_push),
    both("trigger_relay").no_model().acts(make_relay),
    both("trigger_teleport").volume().acts(make_teleport),
    both("aiscripted_*").no_model().names("m_iszEntity"),
    both("ambient_*").no_model().inert(),
    both("game_*").no_model(),
    both("info_player*").no_model().inert(),
    both("path_*").no_model().names("message"),
    both("scripted_*").no_model().names("m_iszEntity"),
    both("trigger_*").no_model(),
    both("worldspawn").no_model().inert(),

    // Effects, and what shows whatever model it is given.
    half_life("cine_blood").acts(make_gush),
    half_life("cycler").dressed(dress_cycler).inert(),
    half_life("cycler_sprite").dressed(dress_cycler_sprite).inert(),
    half_life("cycler_wreckage").acts(make_smoker),
    half_life("env_glow").dressed(dress_cycler_sprite).inert(),
    half_life("env_beverage").acts(make_beverage),
    half_life("env_blood").acts(make_blood),
    half_life("env_bubbles").volume().acts(make_bubbles),
    half_life("env_debris").acts(make_sparks),
    half_life("env_explosion").acts(make_explosion),
    half_life("env_fade").acts(make_fade),
    half_life("env_funnel").acts(make_funnel),
    half_life("env_message").acts(make_message),
    half_life("env_shake").acts(make_shake),
    half_life("env_smoker").acts(make_smoker),
    half_life("env_sound").acts(make_room),
    half_life("env_spark").acts(make_sparks),
    half_life("game_text").no_model().acts(make_game_text),
    half_life("speaker").acts(make_announcer),
    quake("air_bubbles").acts(make_air_bubbles),
    quake("misc_fireball").acts(make_lava_balls),
    half_life("env_render").acts(make_render),
    half_life("monster_furniture").drops().lives(80000),
    half_life("monster_generic").drops().lives(8),
    both("env_beam").acts(make_beam).names("LightningStart LightningEnd"),
    both("env_laser")
        .shows_key("EndSprite")
        .dressed(dress_laser_end)
        .acts(make_laser)
        .names("LaserTarget"),
    both("env_lightning").acts(make_beam).names("LightningStart LightningEnd"),
    both("env_sprite").dressed(dress_env_sprite).acts(make_sprite),

    // Places and lights.
    both("info_intermission").inert(),
    both("info_node*").inert(),
    both("info_notnull").inert(),
    both("info_null").inert(),
    both("info_target").inert(),
    both("info_teleport_destination").inert(),
    both("info_texlights").inert(),
    both("infodecal").inert(),
    both("light").inert(),
    both("light_*").inert(),

    // Spawners, and what waits to be called up.
    both("env_shooter").no_model().acts(make_shooter),
    both("env_xenmaker").no_model(),
    both("gibshooter").no_model().acts(make_shooter),
    both("monster_boss").no_model().lives(3, 128, 256),
    both("monstermaker").no_model().acts(make_maker),
    both("monster_*").lives(0),
    both("squadmaker").no_model().acts(make_maker),
};

}  // namespace
}  // namespace classes

std::span<const EntityClass> entity_classes() {
    static const std::vector<EntityClass> rows = [] {
        std::vector<EntityClass> all(std::begin(classes::kClasses), std::end(classes::kClasses));
        std::ranges::copy(classes::of_models(), std::back_inserter(all));
        return all;
    }();
    return rows;
}

}  // namespace leafcast
