// The second half of the table of entity classes: those whose code gives them a model.
#include "leafcast/scene/entities/class_row.h"
#include "leafcast/scene/entities/dress.h"
#include "leafcast/scene/entities/switches.h"

namespace leafcast::classes {
namespace {

constexpr EntityClass kModelClasses[] = {
    // Half-Life's items and monsters.
    half_life("ammo_9mmAR").item("models/w_9mmARclip.mdl"),
    half_life("ammo_mp5clip").item("models/w_9mmARclip.mdl"),
    half_life("ammo_9mmbox").item("models/w_chainammo.mdl"),
    half_life("ammo_9mmclip").item("models/w_9mmclip.mdl"),
    half_life("ammo_glockclip").item("models/w_9mmclip.mdl"),
    half_life("ammo_357").item("models/w_357ammobox.mdl"),
    half_life("ammo_ARgrenades").item("models/w_ARgrenade.mdl"),
    half_life("ammo_mp5grenades").item("models/w_ARgrenade.mdl"),
    half_life("ammo_buckshot").item("models/w_shotbox.mdl"),
    half_life("ammo_crossbow").item("models/w_crossbow_clip.mdl"),
    half_life("ammo_egonclip").item("models/w_chainammo.mdl"),
    half_life("ammo_gaussclip").item("models/w_gaussammo.mdl"),
    half_life("ammo_rpgclip").item("models/w_rpgammo.mdl"),
    half_life("item_antidote").item("models/w_antidote.mdl"),
    half_life("item_battery")
        .item("models/w_battery.mdl")
        .giving({.armor = 15}, "items/gunpickup2.wav"),
    half_life("item_healthkit")
        .item("models/w_medkit.mdl")
        .giving({15, 100}, "items/smallmedkit1.wav"),
    half_life("item_longjump")
        .item("models/w_longjump.mdl")
        .giving({.carried = Carried::kLongJump}, ""),
    half_life("item_security").item("models/w_security.mdl"),
    half_life("item_suit").item("models/w_suit.mdl"),
    half_life("item_airtank").shows("models/w_oxygen.mdl").acts(make_air_tank),
    half_life("weapon_357").item("models/w_357.mdl"),
    half_life("weapon_python").item("models/w_357.mdl"),
    half_life("weapon_9mmAR").item("models/w_9mmAR.mdl"),
    half_life("weapon_mp5").item("models/w_9mmAR.mdl"),
    half_life("weapon_9mmhandgun").item("models/w_9mmhandgun.mdl"),
    half_life("weapon_glock").item("models/w_9mmhandgun.mdl"),
    half_life("weapon_crossbow").item("models/w_crossbow.mdl"),
    half_life("weapon_crowbar").item("models/w_crowbar.mdl"),
    half_life("weapon_egon").item("models/w_egon.mdl"),
    half_life("weapon_gauss").item("models/w_gauss.mdl"),
    half_life("weapon_handgrenade").item("models/w_grenade.mdl"),
    half_life("weapon_hornetgun").item("models/w_hgun.mdl"),
    half_life("weapon_rpg").item("models/w_rpg.mdl"),
    half_life("weapon_satchel").item("models/w_satchel.mdl"),
    half_life("weapon_shotgun").item("models/w_shotgun.mdl"),
    half_life("weapon_snark").item("models/w_sqknest.mdl"),
    half_life("weapon_tripmine").item("models/v_tripmine.mdl").in_body(3).posed("ground"),
    half_life("weaponbox").item("models/w_weaponbox.mdl"),
    half_life("world_items").when("type", 42).item("models/w_antidote.mdl"),
    half_life("world_items").when("type", 43).item("models/w_security.mdl"),
    half_life("world_items")
        .when("type", 44)
        .item("models/w_battery.mdl")
        .giving({.armor = 15}, "items/gunpickup2.wav"),
    half_life("world_items").when("type", 45).item("models/w_suit.mdl"),
    half_life("item_sodacan").item("models/can.mdl").giving({1, 100}, ""),
    half_life("monster_satchel").stands("models/w_satchel.mdl"),
    half_life("monster_tripmine").shows("models/v_tripmine.mdl").in_body(3).posed("world"),
    half_life("monster_bloater").shows("models/floater.mdl").lives(40),
    half_life("monster_flyer_flock").shows("models/boid.mdl"),
    half_life("monster_tentaclemaw").shows("models/maw.mdl"),
    half_life("monster_cine_barney").shows("models/cine-barney.mdl").lives(1),
    half_life("monster_cine_panther").shows("models/cine-panther.mdl").lives(1),
    half_life("monster_cine_scientist").shows("models/cine-scientist.mdl").lives(1),
    half_life("monster_cine2_hvyweapons").shows("models/cine2_hvyweapons.mdl").lives(1),
    half_life("monster_cine2_scientist").shows("models/cine2-scientist.mdl").lives(1),
    half_life("monster_cine2_slave").shows("models/cine2_slave.mdl").lives(1),
    half_life("monster_cine3_barney").shows("models/cine3-barney.mdl").lives(1),
    half_life("monster_cine3_scientist").shows("models/cine3-scientist.mdl").lives(1),
    half_life("cycler_prdroid").shows("models/prdroid.mdl").inert(),
    half_life("monster_alien_grunt").stands("models/agrunt.mdl").lives(90, 32, 64),
    half_life("monster_alien_slave").stands("models/islave.mdl").lives(30),
    half_life("monster_vortigaunt").stands("models/islave.mdl").lives(30),
    half_life("monster_babycrab").stands("models/baby_headcrab.mdl").lives(2.5F, 12, 24),
    half_life("monster_barney").dressed(dress_barney).stands("models/barney.mdl").lives(35),
    half_life("monster_bigmomma").stands("models/big_mom.mdl").lives(225, 32, 64),
    half_life("monster_bullchicken").stands("models/bullsquid.mdl").lives(40, 32, 64),
    half_life("monster_cockroach").stands("models/roach.mdl").lives(1, 1, 2),
    half_life("monster_gargantua").stands("models/garg.mdl").lives(800, 32, 64),
    half_life("monster_gman").stands("models/gman.mdl").lives(100),
    half_life("monster_headcrab").stands("models/headcrab.mdl").lives(10, 12, 24),
    half_life("monster_houndeye").stands("models/houndeye.mdl").lives(20, 16, 36),
    half_life("monster_human_assassin").stands("models/hassassin.mdl").lives(50),
    half_life("monster_human_grunt").dressed(dress_grunt).stands("models/hgrunt.mdl").lives(50),
    half_life("monster_rat").stands("models/bigrat.mdl").lives(8, 4, 4),
    half_life("monster_scientist")
        .dressed(dress_scientist)
        .stands("models/scientist.mdl")
        .lives(20),
    half_life("monster_sentry").shows("models/sentry.mdl").lives(40, 16, 48),
    half_life("monster_snark").stands("models/w_squeak.mdl").lives(2, 4, 8),
    half_life("monster_zombie").stands("models/zombie.mdl").lives(50),
    half_life("monster_alien_controller").shows("models/controller.mdl").lives(60, 32, 64),
    half_life("monster_apache").shows("models/apache.mdl").lives(250, 32, -64),
    half_life("monster_barnacle").shows("models/barnacle.mdl").lives(25, 16, -32),
    half_life("monster_flyer").shows("models/boid.mdl").lives(1, 5, 2),
    half_life("monster_ichthyosaur").shows("models/icky.mdl").lives(200, 32, 32),
    half_life("monster_leech").shows("models/leech.mdl").lives(2, 1, 2),
    half_life("monster_miniturret")
        .dressed(dress_turret)
        .shows("models/miniturret.mdl")
        .lives(40, 16, 16),
    half_life("monster_nihilanth").shows("models/nihilanth.mdl").lives(800, 32, 64),
    half_life("monster_osprey").shows("models/osprey.mdl").lives(400, 400, -100),
    half_life("monster_tentacle").shows("models/tentacle2.mdl").lives(75, 32, 64),
    half_life("monster_turret").dressed(dress_turret).shows("models/turret.mdl").lives(50, 32, 16),
    half_life("monster_barney_dead")
        .shows("models/barney.mdl")
        .posed("lying_on_back lying_on_side lying_on_stomach")
        .inert(),
    half_life("monster_hevsuit_dead")
        .shows("models/player.mdl")
        .in_body(1)
        .posed("deadback deadsitting deadstomach deadtable")
        .inert(),
    half_life("monster_hgrunt_dead")
        .dressed(dress_dead_grunt)
        .shows("models/hgrunt.mdl")
        .posed("deadstomach deadside deadsitting")
        .inert(),
    half_life("monster_scientist_dead")
        .dressed(dress_scientist)
        .shows("models/scientist.mdl")
        .posed("lying_on_back lying_on_stomach dead_sitting dead_hang dead_table1 dead_table2 "
               "dead_table3")
        .inert(),
    half_life("monster_sitting_scientist")
        .dressed(dress_scientist)
        .stands("models/scientist.mdl")
        .posed("sitting2")
        .lives(50, 14, 36),
    half_life("xen_hair").shows("models/hair.mdl").inert(),
    half_life("xen_plantlight").shows("models/light.mdl").inert(),
    half_life("xen_spore_large").shows("models/fungus(large).mdl").inert(),
    half_life("xen_spore_medium").shows("models/fungus.mdl").inert(),
    half_life("xen_spore_small").shows("models/fungus(small).mdl").inert(),
    half_life("xen_tree").shows("models/tree.mdl").inert(),

    // Counter-Strike's.
    half_life("armoury_entity").when("item", 0).item("models/w_mp5.mdl"),
    half_life("armoury_entity").when("item", 1).item("models/w_tmp.mdl"),
    half_life("armoury_entity").when("item", 2).item("models/w_p90.mdl"),
    half_life("armoury_entity").when("item", 3).item("models/w_mac10.mdl"),
    half_life("armoury_entity").when("item", 4).item("models/w_ak47.mdl"),
    half_life("armoury_entity").when("item", 5).item("models/w_sg552.mdl"),
    half_life("armoury_entity").when("item", 6).item("models/w_m4a1.mdl"),
    half_life("armoury_entity").when("item", 7).item("models/w_aug.mdl"),
    half_life("armoury_entity").when("item", 8).item("models/w_scout.mdl"),
    half_life("armoury_entity").when("item", 9).item("models/w_g3sg1.mdl"),
    half_life("armoury_entity").when("item", 10).item("models/w_awp.mdl"),
    half_life("armoury_entity").when("item", 11).item("models/w_m3.mdl"),
    half_life("armoury_entity").when("item", 12).item("models/w_xm1014.mdl"),
    half_life("armoury_entity").when("item", 13).item("models/w_m249.mdl"),
    half_life("armoury_entity").when("item", 14).item("models/w_flashbang.mdl"),
    half_life("armoury_entity").when("item", 15).item("models/w_hegrenade.mdl"),
    half_life("armoury_entity").when("item", 16).item("models/w_kevlar.mdl"),
    half_life("armoury_entity").when("item", 17).item("models/w_assault.mdl"),
    half_life("armoury_entity").when("item", 18).item("models/w_smokegrenade.mdl"),
    half_life("armoury_entity").when("item", 19).item("models/w_shield.mdl"),
    half_life("armoury_entity").when("item", 20).item("models/w_famas.mdl"),
    half_life("armoury_entity").when("item", 21).item("models/w_sg550.mdl"),
    half_life("armoury_entity").when("item", 22).item("models/w_galil.mdl"),
    half_life("armoury_entity").when("item", 23).item("models/w_ump45.mdl"),
    half_life("armoury_entity").when("item", 24).item("models/w_glock18.mdl"),
    half_life("armoury_entity").when("item", 25).item("models/w_usp.mdl"),
    half_life("armoury_entity").when("item", 26).item("models/w_elite.mdl"),
    half_life("armoury_entity").when("item", 27).item("models/w_fiveseven.mdl"),
    half_life("armoury_entity").when("item", 28).item("models/w_p228.mdl"),
    half_life("armoury_entity").when("item", 29).item("models/w_deagle.mdl"),
    half_life("hostage_entity").stands("models/scientist.mdl"),
    half_life("item_assaultsuit").item("models/w_assault.mdl"),
    half_life("item_thighpack").item("models/w_thighpack.mdl"),
    half_life("item_kevlar").item("models/w_kevlar.mdl").if_found(),
    half_life("weapon_c4").item("models/w_backpack.mdl").if_found(),
    half_life("weapon_mp5navy").item("models/w_mp5.mdl").if_found(),
    half_life("weapon_ak47").item("models/w_ak47.mdl").if_found(),
    half_life("weapon_aug").item("models/w_aug.mdl").if_found(),
    half_life("weapon_awp").item("models/w_awp.mdl").if_found(),
    half_life("weapon_deagle").item("models/w_deagle.mdl").if_found(),
    half_life("weapon_elite").item("models/w_elite.mdl").if_found(),
    half_life("weapon_famas").item("models/w_famas.mdl").if_found(),
    half_life("weapon_fiveseven").item("models/w_fiveseven.mdl").if_found(),
    half_life("weapon_flashbang").item("models/w_flashbang.mdl").if_found(),
    half_life("weapon_g3sg1").item("models/w_g3sg1.mdl").if_found(),
    half_life("weapon_galil").item("models/w_galil.mdl").if_found(),
    half_life("weapon_glock18").item("models/w_glock18.mdl").if_found(),
    half_life("weapon_hegrenade").item("models/w_hegrenade.mdl").if_found(),
    half_life("weapon_knife").item("models/w_knife.mdl").if_found(),
    half_life("weapon_m249").item("models/w_m249.mdl").if_found(),
    half_life("weapon_m3").item("models/w_m3.mdl").if_found(),
    half_life("weapon_m4a1").item("models/w_m4a1.mdl").if_found(),
    half_life("weapon_mac10").item("models/w_mac10.mdl").if_found(),
    half_life("weapon_p228").item("models/w_p228.mdl").if_found(),
    half_life("weapon_p90").item("models/w_p90.mdl").if_found(),
    half_life("weapon_scout").item("models/w_scout.mdl").if_found(),
    half_life("weapon_sg550").item("models/w_sg550.mdl").if_found(),
    half_life("weapon_sg552").item("models/w_sg552.mdl").if_found(),
    half_life("weapon_shield").item("models/w_shield.mdl").if_found(),
    half_life("weapon_smokegrenade").item("models/w_smokegrenade.mdl").if_found(),
    half_life("weapon_tmp").item("models/w_tmp.mdl").if_found(),
    half_life("weapon_ump45").item("models/w_ump45.mdl").if_found(),
    half_life("weapon_usp").item("models/w_usp.mdl").if_found(),
    half_life("weapon_xm1014").item("models/w_xm1014.mdl").if_found(),

    // Quake's.
    quake("item_cells").with_flags(1).item("maps/b_batt1.bsp"),
    quake("item_cells").item("maps/b_batt0.bsp"),
    quake("item_rockets").with_flags(1).item("maps/b_rock1.bsp"),
    quake("item_rockets").item("maps/b_rock0.bsp"),
    quake("item_shells").with_flags(1).item("maps/b_shell1.bsp"),
    quake("item_shells").item("maps/b_shell0.bsp"),
    quake("item_spikes").with_flags(1).item("maps/b_nail1.bsp"),
    quake("item_spikes").item("maps/b_nail0.bsp"),
    quake("item_weapon").with_flags(2 | 8).item("maps/b_rock1.bsp"),
    quake("item_weapon").with_flags(2).item("maps/b_rock0.bsp"),
    quake("item_weapon").with_flags(4 | 8).item("maps/b_nail1.bsp"),
    quake("item_weapon").with_flags(4).item("maps/b_nail0.bsp"),
    quake("item_weapon").with_flags(1 | 8).item("maps/b_shell1.bsp"),
    quake("item_weapon").with_flags(1).item("maps/b_shell0.bsp"),
    quake("item_health")
        .with_flags(1)
        .item("maps/b_bh10.bsp")
        .giving({15, 100}, "items/r_item1.wav"),
    quake("item_health")
        .with_flags(2)
        .item("maps/b_bh100.bsp")
        .giving({100, 250}, "items/r_item2.wav"),
    quake("item_health").item("maps/b_bh25.bsp").giving({25, 100}, "items/health1.wav"),
    quake("item_armor1")
        .item("progs/armor.mdl")
        .giving({.armor = 100, .armor_percent = 30}, "items/armor1.wav"),
    quake("item_armor2")
        .item("progs/armor.mdl")
        .in_skin(1)
        .giving({.armor = 150, .armor_percent = 60}, "items/armor1.wav"),
    quake("item_armorInv")
        .item("progs/armor.mdl")
        .in_skin(2)
        .giving({.armor = 200, .armor_percent = 80}, "items/armor1.wav"),
    quake("item_artifact_envirosuit")
        .item("progs/suit.mdl", 24)
        .giving({.power = Item::Power::Suit}, "items/suit.wav"),
    quake("item_artifact_invisibility").item("progs/invisibl.mdl", 24),
    quake("item_artifact_invulnerability")
        .item("progs/invulner.mdl", 24)
        .giving({.power = Item::Power::Shield}, "items/protect.wav"),
    quake("item_artifact_super_damage").item("progs/quaddama.mdl", 24),
    quake("item_sigil").with_flags(8).item("progs/end4.mdl", 24).acts(make_rune),
    quake("item_sigil").with_flags(4).item("progs/end3.mdl", 24).acts(make_rune),
    quake("item_sigil").with_flags(2).item("progs/end2.mdl", 24).acts(make_rune),
    quake("item_sigil").item("progs/end1.mdl", 24).acts(make_rune),
    quake("weapon_grenadelauncher").item("progs/g_rock.mdl"),
    quake("weapon_lightning").item("progs/g_light.mdl"),
    quake("weapon_nailgun").item("progs/g_nail.mdl"),
    quake("weapon_rocketlauncher").item("progs/g_rock2.mdl"),
    quake("weapon_supernailgun").item("progs/g_nail2.mdl"),
    quake("weapon_supershotgun").item("progs/g_shot.mdl"),
    quake("monster_army").stands("progs/soldier.mdl", 24).lives(30, 16, 40),
    quake("monster_demon1").stands("progs/demon.mdl", 24).lives(300, 32, 64),
    quake("monster_dog").stands("progs/dog.mdl", 24).lives(25, 32, 40),
    quake("monster_enforcer").stands("progs/enforcer.mdl", 24).lives(80, 16, 40),
    quake("monster_hell_knight").stands("progs/hknight.mdl", 24).lives(250, 16, 40),
    quake("monster_knight").stands("progs/knight.mdl", 24).lives(75, 16, 40),
    quake("monster_ogre").stands("progs/ogre.mdl", 24).lives(200, 32, 64),
    quake("monster_ogre_marksman").stands("progs/ogre.mdl", 24).lives(200, 32, 64),
    quake("monster_shalrath").stands("progs/shalrath.mdl", 24).lives(400, 32, 64),
    quake("monster_shambler").stands("progs/shambler.mdl", 24).lives(600, 32, 64),
    quake("monster_tarbaby").stands("progs/tarbaby.mdl", 24).lives(80, 16, 40),
    quake("monster_zombie").with_flags(1).shows("progs/zombie.mdl").posed("cruc").inert(),
    quake("monster_zombie").stands("progs/zombie.mdl", 24).lives(60, 16, 40),
    quake("monster_fish").shows("progs/fish.mdl").lives(25, 16, 24),
    quake("monster_oldone").shows("progs/oldone.mdl").lives(40000, 160, 256),
    quake("monster_wizard").shows("progs/wizard.mdl").lives(80, 16, 40),
    quake("light_flame_large_yellow")
        .dressed(dress_flame)
        .shows("progs/flame2.mdl")
        .in_frame(1)
        .inert(),
    quake("light_flame_small_white").dressed(dress_flame).shows("progs/flame2.mdl").inert(),
    quake("light_flame_small_yellow").dressed(dress_flame).shows("progs/flame2.mdl").inert(),
    quake("light_torch_small_walltorch").dressed(dress_flame).shows("progs/flame.mdl").inert(),
    quake("light_globe").shows("progs/s_light.spr").inert(),
    quake("misc_explobox").stands("maps/b_explob.bsp").acts(make_explosive_box),
    quake("misc_explobox2").stands("maps/b_exbox2.bsp").acts(make_explosive_box),
    quake("item_key1")
        .item("progs/w_s_key.mdl progs/m_s_key.mdl progs/b_s_key.mdl", 24)
        .giving({.carried = Carried::kSilverKey}, "misc/medkey.wav"),
    quake("item_key2")
        .item("progs/w_g_key.mdl progs/m_g_key.mdl progs/b_g_key.mdl", 24)
        .giving({.carried = Carried::kGoldKey}, "misc/medkey.wav"),
};

}  // namespace

std::span<const EntityClass> of_models() {
    return kModelClasses;
}

}  // namespace leafcast::classes
