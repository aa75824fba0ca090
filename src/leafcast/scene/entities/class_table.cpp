// The one table of entity classes. docs/entities.md lists what those that act do.
#include "leafcast/scene/entities/ambience.h"
#include "leafcast/scene/entities/class_row.h"
#include "leafcast/scene/entities/dress.h"
#include "leafcast/scene/entities/effects.h"
#include "leafcast/scene/entities/movers.h"
#include "leafcast/scene/entities/paths.h"
#include "leafcast/scene/entities/switches.h"
#include "leafcast/scene/entities/triggers.h"

namespace leafcast {
// A namespace of its own, since it makes BrushStart's names plain.
namespace classes {
namespace {

constexpr ClassRow both(std::string_view name) {
    return {{.name = name}};
}

constexpr ClassRow half_life(std::string_view name) {
    return {{.name = name, .game = Game::HalfLife}};
}

constexpr ClassRow quake(std::string_view name) {
    return {{.name = name, .game = Game::Quake}};
}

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
    half_life("func_friction").brush(Turned, kAlways),
    half_life("func_guntarget").brush(Turned),
    half_life("func_healthcharger").brush(Turned),
    half_life("func_pendulum").brush(Turned, 8).acts(make_pendulum),
    half_life("func_platrot").brush(Platform).acts(make_platform),
    half_life("func_pushable").brush(Pushable),
    half_life("func_recharge").brush(Turned),
    half_life("func_rot_button").brush(Lever, 1).acts(make_button),
    half_life("func_rotating").brush(Turned, 64).acts(make_fan),
    half_life("func_tank").brush(Turned),
    half_life("func_tanklaser").brush(Turned),
    half_life("func_tankmortar").brush(Turned),
    half_life("func_tankrocket").brush(Turned),
    half_life("func_trackautochange").brush(Unturned).loads(platform_sounds),
    half_life("func_trackchange").brush(Unturned).loads(platform_sounds),
    half_life("func_tracktrain")
        .brush(TrackTrain, 8)
        .acts(make_track_train)
        .loads(track_train_sounds),
    half_life("func_train").brush(Train, 8).acts(make_train),
    half_life("func_vehicle").brush(TrackTrain, 8).loads(vehicle_sounds),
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
    quake("func_button").brush(Button).acts(make_button),
    quake("func_detail_illusionary").brush(Unturned, kAlways),
    quake("func_door").brush(SlidingDoor).acts(make_door),
    quake("func_door_secret").brush(Unturned).acts(make_secret_door),
    quake("func_episodegate").brush(Hidden, kAlways),  // until its episode is won
    quake("func_monsterclip").brush(Hidden, kAlways),
    quake("func_train").brush(Train).acts(make_train),
    quake("func_*").brush(Unturned),
    quake("rotate_*").brush(Unturned, kAlways),

    // Those of both.
    both("func_illusionary").brush(Unturned, kAlways),
    both("func_ladder").brush(Hidden, kAlways).full_of(Contents::Ladder),
    both("func_plat").brush(Platform).acts(make_platform),
    both("func_wall").brush(Unturned).acts(make_wall),

    // Triggers, logic and paths.
    half_life("ambient_generic").no_model().acts(make_ambient),

    half_life("game_counter").no_model().acts(make_game_counter),
    half_life("multi_manager").acts(make_manager).names_by_its_keys(),
    half_life("multisource").acts(make_multi_source),
    half_life("path_track").no_model().acts(make_track).names("message netname altpath"),
    half_life("trigger_auto").no_model().acts(make_starter),
    quake("multi_manager").names_by_its_keys(),
    quake("trigger_secret").volume().acts(make_trigger),
    both("path_corner").no_model().acts(make_corner).names("message"),
    both("trigger_camera").no_model().names("moveto"),
    both("trigger_changelevel").volume().names("landmark").loads_map("map"),
    both("trigger_changesky").no_model().loads_sky("skyname"),
    both("trigger_changetarget").no_model().names("m_iszNewTarget"),
    both("trigger_counter").no_model().acts(make_counter),
    both("trigger_ladder").volume().full_of(Contents::Ladder),
    both("trigger_multiple").volume().acts(make_repeating_trigger),
    both("trigger_once").volume().acts(make_trigger),
    both("trigger_push").volume().acts(make_push),
    both("trigger_relay").no_model().acts(make_relay),
    both("trigger_teleport").volume().acts(make_teleport),
    both("aiscripted_*").no_model().names("m_iszEntity"),
    both("ambient_*").no_model(),
    both("game_*").no_model(),
    both("info_player*").no_model(),
    both("path_*").no_model().names("message"),
    both("scripted_*").no_model().names("m_iszEntity"),
    both("trigger_*").no_model(),
    both("worldspawn").no_model(),

    // Effects, and what shows whatever model it is given.
    half_life("cycler").dressed(dress_cycler),
    half_life("cycler_sprite").dressed(dress_cycler_sprite),
    half_life("env_glow").dressed(dress_cycler_sprite),
    half_life("env_render").acts(make_render),
    half_life("monster_furniture").drops(),
    half_life("monster_generic").drops(),
    both("env_beam").beam_of("texture").acts(make_beam).names("LightningStart LightningEnd"),
    both("env_laser")
        .beam_of("texture")
        .shows_key("EndSprite")
        .dressed(dress_laser_end)
        .acts(make_laser)
        .names("LaserTarget"),
    both("env_lightning").beam_of("texture").acts(make_beam).names("LightningStart LightningEnd"),
    both("env_sprite").dressed(dress_env_sprite).acts(make_sprite),

    // Spawners, and what waits to be called up.
    both("env_shooter").no_model(),
    both("env_xenmaker").no_model(),
    both("gibshooter").no_model(),
    both("monster_boss").no_model(),
    both("monstermaker").no_model(),
    both("squadmaker").no_model(),

    // Half-Life's items and monsters.
    half_life("ammo_9mmAR").stands("models/w_9mmARclip.mdl"),
    half_life("ammo_mp5clip").stands("models/w_9mmARclip.mdl"),
    half_life("ammo_9mmbox").stands("models/w_chainammo.mdl"),
    half_life("ammo_9mmclip").stands("models/w_9mmclip.mdl"),
    half_life("ammo_glockclip").stands("models/w_9mmclip.mdl"),
    half_life("ammo_357").stands("models/w_357ammobox.mdl"),
    half_life("ammo_ARgrenades").stands("models/w_ARgrenade.mdl"),
    half_life("ammo_mp5grenades").stands("models/w_ARgrenade.mdl"),
    half_life("ammo_buckshot").stands("models/w_shotbox.mdl"),
    half_life("ammo_crossbow").stands("models/w_crossbow_clip.mdl"),
    half_life("ammo_egonclip").stands("models/w_chainammo.mdl"),
    half_life("ammo_gaussclip").stands("models/w_gaussammo.mdl"),
    half_life("ammo_rpgclip").stands("models/w_rpgammo.mdl"),
    half_life("item_antidote").stands("models/w_antidote.mdl"),
    half_life("item_battery").stands("models/w_battery.mdl"),
    half_life("item_healthkit").stands("models/w_medkit.mdl"),
    half_life("item_longjump").stands("models/w_longjump.mdl"),
    half_life("item_security").stands("models/w_security.mdl"),
    half_life("item_suit").stands("models/w_suit.mdl"),
    half_life("item_airtank").shows("models/w_oxygen.mdl"),
    half_life("weapon_357").stands("models/w_357.mdl"),
    half_life("weapon_python").stands("models/w_357.mdl"),
    half_life("weapon_9mmAR").stands("models/w_9mmAR.mdl"),
    half_life("weapon_mp5").stands("models/w_9mmAR.mdl"),
    half_life("weapon_9mmhandgun").stands("models/w_9mmhandgun.mdl"),
    half_life("weapon_glock").stands("models/w_9mmhandgun.mdl"),
    half_life("weapon_crossbow").stands("models/w_crossbow.mdl"),
    half_life("weapon_crowbar").stands("models/w_crowbar.mdl"),
    half_life("weapon_egon").stands("models/w_egon.mdl"),
    half_life("weapon_gauss").stands("models/w_gauss.mdl"),
    half_life("weapon_handgrenade").stands("models/w_grenade.mdl"),
    half_life("weapon_hornetgun").stands("models/w_hgun.mdl"),
    half_life("weapon_rpg").stands("models/w_rpg.mdl"),
    half_life("weapon_satchel").stands("models/w_satchel.mdl"),
    half_life("weapon_shotgun").stands("models/w_shotgun.mdl"),
    half_life("weapon_snark").stands("models/w_sqknest.mdl"),
    half_life("weapon_tripmine").stands("models/v_tripmine.mdl").in_body(3).posed("ground"),
    half_life("weaponbox").stands("models/w_weaponbox.mdl"),
    half_life("world_items").when("type", 42).stands("models/w_antidote.mdl"),
    half_life("world_items").when("type", 43).stands("models/w_security.mdl"),
    half_life("world_items").when("type", 44).stands("models/w_battery.mdl"),
    half_life("world_items").when("type", 45).stands("models/w_suit.mdl"),
    half_life("item_sodacan").stands("models/can.mdl"),
    half_life("monster_satchel").stands("models/w_satchel.mdl"),
    half_life("monster_tripmine").shows("models/v_tripmine.mdl").in_body(3).posed("world"),
    half_life("monster_bloater").shows("models/floater.mdl"),
    half_life("monster_flyer_flock").shows("models/boid.mdl"),
    half_life("monster_tentaclemaw").shows("models/maw.mdl"),
    half_life("monster_cine_barney").shows("models/cine-barney.mdl"),
    half_life("monster_cine_panther").shows("models/cine-panther.mdl"),
    half_life("monster_cine_scientist").shows("models/cine-scientist.mdl"),
    half_life("monster_cine2_hvyweapons").shows("models/cine2_hvyweapons.mdl"),
    half_life("monster_cine2_scientist").shows("models/cine2-scientist.mdl"),
    half_life("monster_cine2_slave").shows("models/cine2_slave.mdl"),
    half_life("monster_cine3_barney").shows("models/cine3-barney.mdl"),
    half_life("monster_cine3_scientist").shows("models/cine3-scientist.mdl"),
    half_life("cycler_prdroid").shows("models/prdroid.mdl"),
    half_life("monster_alien_grunt").stands("models/agrunt.mdl"),
    half_life("monster_alien_slave").stands("models/islave.mdl"),
    half_life("monster_vortigaunt").stands("models/islave.mdl"),
    half_life("monster_babycrab").stands("models/baby_headcrab.mdl"),
    half_life("monster_barney").dressed(dress_barney).stands("models/barney.mdl"),
    half_life("monster_bigmomma").stands("models/big_mom.mdl"),
    half_life("monster_bullchicken").stands("models/bullsquid.mdl"),
    half_life("monster_cockroach").stands("models/roach.mdl"),
    half_life("monster_gargantua").stands("models/garg.mdl"),
    half_life("monster_gman").stands("models/gman.mdl"),
    half_life("monster_headcrab").stands("models/headcrab.mdl"),
    half_life("monster_houndeye").stands("models/houndeye.mdl"),
    half_life("monster_human_assassin").stands("models/hassassin.mdl"),
    half_life("monster_human_grunt").dressed(dress_grunt).stands("models/hgrunt.mdl"),
    half_life("monster_rat").stands("models/bigrat.mdl"),
    half_life("monster_scientist").dressed(dress_scientist).stands("models/scientist.mdl"),
    half_life("monster_sentry").shows("models/sentry.mdl"),
    half_life("monster_snark").stands("models/w_squeak.mdl"),
    half_life("monster_zombie").stands("models/zombie.mdl"),
    half_life("monster_alien_controller").shows("models/controller.mdl"),
    half_life("monster_apache").shows("models/apache.mdl"),
    half_life("monster_barnacle").shows("models/barnacle.mdl"),
    half_life("monster_flyer").shows("models/boid.mdl"),
    half_life("monster_ichthyosaur").shows("models/icky.mdl"),
    half_life("monster_leech").shows("models/leech.mdl"),
    half_life("monster_miniturret").dressed(dress_turret).shows("models/miniturret.mdl"),
    half_life("monster_nihilanth").shows("models/nihilanth.mdl"),
    half_life("monster_osprey").shows("models/osprey.mdl"),
    half_life("monster_tentacle").shows("models/tentacle2.mdl"),
    half_life("monster_turret").dressed(dress_turret).shows("models/turret.mdl"),
    half_life("monster_barney_dead")
        .shows("models/barney.mdl")
        .posed("lying_on_back lying_on_side lying_on_stomach"),
    half_life("monster_hevsuit_dead")
        .shows("models/player.mdl")
        .in_body(1)
        .posed("deadback deadsitting deadstomach deadtable"),
    half_life("monster_hgrunt_dead")
        .dressed(dress_dead_grunt)
        .shows("models/hgrunt.mdl")
        .posed("deadstomach deadside deadsitting"),
    half_life("monster_scientist_dead")
        .dressed(dress_scientist)
        .shows("models/scientist.mdl")
        .posed("lying_on_back lying_on_stomach dead_sitting dead_hang dead_table1 dead_table2 "
               "dead_table3"),
    half_life("monster_sitting_scientist")
        .dressed(dress_scientist)
        .stands("models/scientist.mdl")
        .posed("sitting2"),
    half_life("xen_hair").shows("models/hair.mdl"),
    half_life("xen_plantlight").shows("models/light.mdl"),
    half_life("xen_spore_large").shows("models/fungus(large).mdl"),
    half_life("xen_spore_medium").shows("models/fungus.mdl"),
    half_life("xen_spore_small").shows("models/fungus(small).mdl"),
    half_life("xen_tree").shows("models/tree.mdl"),

    // Counter-Strike's.
    half_life("armoury_entity").when("item", 0).stands("models/w_mp5.mdl"),
    half_life("armoury_entity").when("item", 1).stands("models/w_tmp.mdl"),
    half_life("armoury_entity").when("item", 2).stands("models/w_p90.mdl"),
    half_life("armoury_entity").when("item", 3).stands("models/w_mac10.mdl"),
    half_life("armoury_entity").when("item", 4).stands("models/w_ak47.mdl"),
    half_life("armoury_entity").when("item", 5).stands("models/w_sg552.mdl"),
    half_life("armoury_entity").when("item", 6).stands("models/w_m4a1.mdl"),
    half_life("armoury_entity").when("item", 7).stands("models/w_aug.mdl"),
    half_life("armoury_entity").when("item", 8).stands("models/w_scout.mdl"),
    half_life("armoury_entity").when("item", 9).stands("models/w_g3sg1.mdl"),
    half_life("armoury_entity").when("item", 10).stands("models/w_awp.mdl"),
    half_life("armoury_entity").when("item", 11).stands("models/w_m3.mdl"),
    half_life("armoury_entity").when("item", 12).stands("models/w_xm1014.mdl"),
    half_life("armoury_entity").when("item", 13).stands("models/w_m249.mdl"),
    half_life("armoury_entity").when("item", 14).stands("models/w_flashbang.mdl"),
    half_life("armoury_entity").when("item", 15).stands("models/w_hegrenade.mdl"),
    half_life("armoury_entity").when("item", 16).stands("models/w_kevlar.mdl"),
    half_life("armoury_entity").when("item", 17).stands("models/w_assault.mdl"),
    half_life("armoury_entity").when("item", 18).stands("models/w_smokegrenade.mdl"),
    half_life("armoury_entity").when("item", 19).stands("models/w_shield.mdl"),
    half_life("armoury_entity").when("item", 20).stands("models/w_famas.mdl"),
    half_life("armoury_entity").when("item", 21).stands("models/w_sg550.mdl"),
    half_life("armoury_entity").when("item", 22).stands("models/w_galil.mdl"),
    half_life("armoury_entity").when("item", 23).stands("models/w_ump45.mdl"),
    half_life("armoury_entity").when("item", 24).stands("models/w_glock18.mdl"),
    half_life("armoury_entity").when("item", 25).stands("models/w_usp.mdl"),
    half_life("armoury_entity").when("item", 26).stands("models/w_elite.mdl"),
    half_life("armoury_entity").when("item", 27).stands("models/w_fiveseven.mdl"),
    half_life("armoury_entity").when("item", 28).stands("models/w_p228.mdl"),
    half_life("armoury_entity").when("item", 29).stands("models/w_deagle.mdl"),
    half_life("hostage_entity").stands("models/scientist.mdl"),
    half_life("item_assaultsuit").stands("models/w_assault.mdl"),
    half_life("item_thighpack").stands("models/w_thighpack.mdl"),
    half_life("item_kevlar").stands("models/w_kevlar.mdl").if_found(),
    half_life("weapon_c4").stands("models/w_backpack.mdl").if_found(),
    half_life("weapon_mp5navy").stands("models/w_mp5.mdl").if_found(),
    half_life("weapon_ak47").stands("models/w_ak47.mdl").if_found(),
    half_life("weapon_aug").stands("models/w_aug.mdl").if_found(),
    half_life("weapon_awp").stands("models/w_awp.mdl").if_found(),
    half_life("weapon_deagle").stands("models/w_deagle.mdl").if_found(),
    half_life("weapon_elite").stands("models/w_elite.mdl").if_found(),
    half_life("weapon_famas").stands("models/w_famas.mdl").if_found(),
    half_life("weapon_fiveseven").stands("models/w_fiveseven.mdl").if_found(),
    half_life("weapon_flashbang").stands("models/w_flashbang.mdl").if_found(),
    half_life("weapon_g3sg1").stands("models/w_g3sg1.mdl").if_found(),
    half_life("weapon_galil").stands("models/w_galil.mdl").if_found(),
    half_life("weapon_glock18").stands("models/w_glock18.mdl").if_found(),
    half_life("weapon_hegrenade").stands("models/w_hegrenade.mdl").if_found(),
    half_life("weapon_knife").stands("models/w_knife.mdl").if_found(),
    half_life("weapon_m249").stands("models/w_m249.mdl").if_found(),
    half_life("weapon_m3").stands("models/w_m3.mdl").if_found(),
    half_life("weapon_m4a1").stands("models/w_m4a1.mdl").if_found(),
    half_life("weapon_mac10").stands("models/w_mac10.mdl").if_found(),
    half_life("weapon_p228").stands("models/w_p228.mdl").if_found(),
    half_life("weapon_p90").stands("models/w_p90.mdl").if_found(),
    half_life("weapon_scout").stands("models/w_scout.mdl").if_found(),
    half_life("weapon_sg550").stands("models/w_sg550.mdl").if_found(),
    half_life("weapon_sg552").stands("models/w_sg552.mdl").if_found(),
    half_life("weapon_shield").stands("models/w_shield.mdl").if_found(),
    half_life("weapon_smokegrenade").stands("models/w_smokegrenade.mdl").if_found(),
    half_life("weapon_tmp").stands("models/w_tmp.mdl").if_found(),
    half_life("weapon_ump45").stands("models/w_ump45.mdl").if_found(),
    half_life("weapon_usp").stands("models/w_usp.mdl").if_found(),
    half_life("weapon_xm1014").stands("models/w_xm1014.mdl").if_found(),

    // Quake's.
    quake("item_cells").with_flags(1).stands("maps/b_batt1.bsp"),
    quake("item_cells").stands("maps/b_batt0.bsp"),
    quake("item_rockets").with_flags(1).stands("maps/b_rock1.bsp"),
    quake("item_rockets").stands("maps/b_rock0.bsp"),
    quake("item_shells").with_flags(1).stands("maps/b_shell1.bsp"),
    quake("item_shells").stands("maps/b_shell0.bsp"),
    quake("item_spikes").with_flags(1).stands("maps/b_nail1.bsp"),
    quake("item_spikes").stands("maps/b_nail0.bsp"),
    quake("item_weapon").with_flags(2 | 8).stands("maps/b_rock1.bsp"),
    quake("item_weapon").with_flags(2).stands("maps/b_rock0.bsp"),
    quake("item_weapon").with_flags(4 | 8).stands("maps/b_nail1.bsp"),
    quake("item_weapon").with_flags(4).stands("maps/b_nail0.bsp"),
    quake("item_weapon").with_flags(1 | 8).stands("maps/b_shell1.bsp"),
    quake("item_weapon").with_flags(1).stands("maps/b_shell0.bsp"),
    quake("item_health").with_flags(1).stands("maps/b_bh10.bsp"),
    quake("item_health").with_flags(2).stands("maps/b_bh100.bsp"),
    quake("item_health").stands("maps/b_bh25.bsp"),
    quake("item_armor1").stands("progs/armor.mdl"),
    quake("item_armor2").stands("progs/armor.mdl").in_skin(1),
    quake("item_armorInv").stands("progs/armor.mdl").in_skin(2),
    quake("item_artifact_envirosuit").stands("progs/suit.mdl", 24),
    quake("item_artifact_invisibility").stands("progs/invisibl.mdl", 24),
    quake("item_artifact_invulnerability").stands("progs/invulner.mdl", 24),
    quake("item_artifact_super_damage").stands("progs/quaddama.mdl", 24),
    quake("item_sigil").with_flags(8).stands("progs/end4.mdl", 24),
    quake("item_sigil").with_flags(4).stands("progs/end3.mdl", 24),
    quake("item_sigil").with_flags(2).stands("progs/end2.mdl", 24),
    quake("item_sigil").stands("progs/end1.mdl", 24),
    quake("weapon_grenadelauncher").stands("progs/g_rock.mdl"),
    quake("weapon_lightning").stands("progs/g_light.mdl"),
    quake("weapon_nailgun").stands("progs/g_nail.mdl"),
    quake("weapon_rocketlauncher").stands("progs/g_rock2.mdl"),
    quake("weapon_supernailgun").stands("progs/g_nail2.mdl"),
    quake("weapon_supershotgun").stands("progs/g_shot.mdl"),
    quake("monster_army").stands("progs/soldier.mdl", 24),
    quake("monster_demon1").stands("progs/demon.mdl", 24),
    quake("monster_dog").stands("progs/dog.mdl", 24),
    quake("monster_enforcer").stands("progs/enforcer.mdl", 24),
    quake("monster_hell_knight").stands("progs/hknight.mdl", 24),
    quake("monster_knight").stands("progs/knight.mdl", 24),
    quake("monster_ogre").stands("progs/ogre.mdl", 24),
    quake("monster_ogre_marksman").stands("progs/ogre.mdl", 24),
    quake("monster_shalrath").stands("progs/shalrath.mdl", 24),
    quake("monster_shambler").stands("progs/shambler.mdl", 24),
    quake("monster_tarbaby").stands("progs/tarbaby.mdl", 24),
    quake("monster_zombie").with_flags(1).shows("progs/zombie.mdl").posed("cruc"),
    quake("monster_zombie").stands("progs/zombie.mdl", 24),
    quake("monster_fish").shows("progs/fish.mdl"),
    quake("monster_oldone").shows("progs/oldone.mdl"),
    quake("monster_wizard").shows("progs/wizard.mdl"),
    quake("light_flame_large_yellow").dressed(dress_flame).shows("progs/flame2.mdl").in_frame(1),
    quake("light_flame_small_white").dressed(dress_flame).shows("progs/flame2.mdl"),
    quake("light_flame_small_yellow").dressed(dress_flame).shows("progs/flame2.mdl"),
    quake("light_torch_small_walltorch").dressed(dress_flame).shows("progs/flame.mdl"),
    quake("light_globe").shows("progs/s_light.spr"),
    quake("misc_explobox").stands("maps/b_explob.bsp"),
    quake("misc_explobox2").stands("maps/b_exbox2.bsp"),
    quake("item_key1").stands("progs/w_s_key.mdl progs/m_s_key.mdl progs/b_s_key.mdl", 24),
    quake("item_key2").stands("progs/w_g_key.mdl progs/m_g_key.mdl progs/b_g_key.mdl", 24),
};

}  // namespace
}  // namespace classes

std::span<const EntityClass> entity_classes() {
    return classes::kClasses;
}

}  // namespace leafcast
