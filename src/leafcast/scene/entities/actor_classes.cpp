#include "leafcast/scene/entities/actor_classes.h"

#include <algorithm>
#include <span>

namespace leafcast {
namespace {

constexpr ActorClass by_key(std::string_view name, std::string_view key, int value,
                            std::string_view model) {
    return {.name = name, .model = model, .rests = 0, .needs_key = key, .needs_value = value};
}

// In each table the first row that fits counts.
constexpr ActorClass kHalfLifeActors[] = {
    {"ammo_9mmAR", "models/w_9mmARclip.mdl", 0},
    {"ammo_mp5clip", "models/w_9mmARclip.mdl", 0},
    {"ammo_9mmbox", "models/w_chainammo.mdl", 0},
    {"ammo_9mmclip", "models/w_9mmclip.mdl", 0},
    {"ammo_glockclip", "models/w_9mmclip.mdl", 0},
    {"ammo_357", "models/w_357ammobox.mdl", 0},
    {"ammo_ARgrenades", "models/w_ARgrenade.mdl", 0},
    {"ammo_mp5grenades", "models/w_ARgrenade.mdl", 0},
    {"ammo_buckshot", "models/w_shotbox.mdl", 0},
    {"ammo_crossbow", "models/w_crossbow_clip.mdl", 0},
    {"ammo_egonclip", "models/w_chainammo.mdl", 0},
    {"ammo_gaussclip", "models/w_gaussammo.mdl", 0},
    {"ammo_rpgclip", "models/w_rpgammo.mdl", 0},
    {"item_antidote", "models/w_antidote.mdl", 0},
    {"item_battery", "models/w_battery.mdl", 0},
    {"item_healthkit", "models/w_medkit.mdl", 0},
    {"item_longjump", "models/w_longjump.mdl", 0},
    {"item_security", "models/w_security.mdl", 0},
    {"item_suit", "models/w_suit.mdl", 0},
    {"item_airtank", "models/w_oxygen.mdl"},
    {"weapon_357", "models/w_357.mdl", 0},
    {"weapon_python", "models/w_357.mdl", 0},
    {"weapon_9mmAR", "models/w_9mmAR.mdl", 0},
    {"weapon_mp5", "models/w_9mmAR.mdl", 0},
    {"weapon_9mmhandgun", "models/w_9mmhandgun.mdl", 0},
    {"weapon_glock", "models/w_9mmhandgun.mdl", 0},
    {"weapon_crossbow", "models/w_crossbow.mdl", 0},
    {"weapon_crowbar", "models/w_crowbar.mdl", 0},
    {"weapon_egon", "models/w_egon.mdl", 0},
    {"weapon_gauss", "models/w_gauss.mdl", 0},
    {"weapon_handgrenade", "models/w_grenade.mdl", 0},
    {"weapon_hornetgun", "models/w_hgun.mdl", 0},
    {"weapon_rpg", "models/w_rpg.mdl", 0},
    {"weapon_satchel", "models/w_satchel.mdl", 0},
    {"weapon_shotgun", "models/w_shotgun.mdl", 0},
    {"weapon_snark", "models/w_sqknest.mdl", 0},
    {.name = "weapon_tripmine",
     .model = "models/v_tripmine.mdl",
     .rests = 0,
     .body = 3,
     .poses = "ground"},
    {"weaponbox", "models/w_weaponbox.mdl", 0},
    by_key("world_items", "type", 42, "models/w_antidote.mdl"),
    by_key("world_items", "type", 43, "models/w_security.mdl"),
    by_key("world_items", "type", 44, "models/w_battery.mdl"),
    by_key("world_items", "type", 45, "models/w_suit.mdl"),
    {"item_sodacan", "models/can.mdl", 0},
    {"monster_satchel", "models/w_satchel.mdl", 0},
    {.name = "monster_tripmine", .model = "models/v_tripmine.mdl", .body = 3, .poses = "world"},
    {"monster_bloater", "models/floater.mdl"},
    {"monster_flyer_flock", "models/boid.mdl"},
    {"monster_tentaclemaw", "models/maw.mdl"},
    {"monster_cine_barney", "models/cine-barney.mdl"},
    {"monster_cine_panther", "models/cine-panther.mdl"},
    {"monster_cine_scientist", "models/cine-scientist.mdl"},
    {"monster_cine2_hvyweapons", "models/cine2_hvyweapons.mdl"},
    {"monster_cine2_scientist", "models/cine2-scientist.mdl"},
    {"monster_cine2_slave", "models/cine2_slave.mdl"},
    {"monster_cine3_barney", "models/cine3-barney.mdl"},
    {"monster_cine3_scientist", "models/cine3-scientist.mdl"},
    {"cycler_prdroid", "models/prdroid.mdl"},
    {"monster_alien_grunt", "models/agrunt.mdl", 0},
    {"monster_alien_slave", "models/islave.mdl", 0},
    {"monster_vortigaunt", "models/islave.mdl", 0},
    {"monster_babycrab", "models/baby_headcrab.mdl", 0},
    {"monster_barney", "models/barney.mdl", 0},
    {"monster_bigmomma", "models/big_mom.mdl", 0},
    {"monster_bullchicken", "models/bullsquid.mdl", 0},
    {"monster_cockroach", "models/roach.mdl", 0},
    {"monster_gargantua", "models/garg.mdl", 0},
    {"monster_gman", "models/gman.mdl", 0},
    {"monster_headcrab", "models/headcrab.mdl", 0},
    {"monster_houndeye", "models/houndeye.mdl", 0},
    {"monster_human_assassin", "models/hassassin.mdl", 0},
    {"monster_human_grunt", "models/hgrunt.mdl", 0},
    {"monster_rat", "models/bigrat.mdl", 0},
    {"monster_scientist", "models/scientist.mdl", 0},
    {"monster_sentry", "models/sentry.mdl", 0},
    {"monster_snark", "models/w_squeak.mdl", 0},
    {"monster_zombie", "models/zombie.mdl", 0},
    {"monster_alien_controller", "models/controller.mdl"},
    {"monster_apache", "models/apache.mdl"},
    {"monster_barnacle", "models/barnacle.mdl"},
    {"monster_flyer", "models/boid.mdl"},
    {"monster_ichthyosaur", "models/icky.mdl"},
    {"monster_leech", "models/leech.mdl"},
    {"monster_miniturret", "models/miniturret.mdl"},
    {"monster_nihilanth", "models/nihilanth.mdl"},
    {"monster_osprey", "models/osprey.mdl"},
    {"monster_tentacle", "models/tentacle2.mdl"},
    {"monster_turret", "models/turret.mdl"},
    {.name = "monster_barney_dead",
     .model = "models/barney.mdl",
     .poses = "lying_on_back lying_on_side lying_on_stomach"},
    {.name = "monster_hevsuit_dead",
     .model = "models/player.mdl",
     .body = 1,
     .poses = "deadback deadsitting deadstomach deadtable"},
    {.name = "monster_hgrunt_dead",
     .model = "models/hgrunt.mdl",
     .poses = "deadstomach deadside deadsitting"},
    {.name = "monster_scientist_dead",
     .model = "models/scientist.mdl",
     .poses = "lying_on_back lying_on_stomach dead_sitting dead_hang dead_table1 dead_table2 "
              "dead_table3"},
    {.name = "monster_sitting_scientist", .model = "models/scientist.mdl", .poses = "sitting2"},
    {"xen_hair", "models/hair.mdl"},
    {"xen_plantlight", "models/light.mdl"},
    {"xen_spore_large", "models/fungus(large).mdl"},
    {"xen_spore_medium", "models/fungus.mdl"},
    {"xen_spore_small", "models/fungus(small).mdl"},
    {"xen_tree", "models/tree.mdl"},
};

constexpr ActorClass armoury(int item, std::string_view model) {
    return by_key("armoury_entity", "item", item, model);
}

constexpr ActorClass guess(std::string_view name, std::string_view model) {
    return {.name = name, .model = model, .rests = 0, .is_a_guess = true};
}

constexpr ActorClass kCounterStrikeActors[] = {
    armoury(0, "models/w_mp5.mdl"),
    armoury(1, "models/w_tmp.mdl"),
    armoury(2, "models/w_p90.mdl"),
    armoury(3, "models/w_mac10.mdl"),
    armoury(4, "models/w_ak47.mdl"),
    armoury(5, "models/w_sg552.mdl"),
    armoury(6, "models/w_m4a1.mdl"),
    armoury(7, "models/w_aug.mdl"),
    armoury(8, "models/w_scout.mdl"),
    armoury(9, "models/w_g3sg1.mdl"),
    armoury(10, "models/w_awp.mdl"),
    armoury(11, "models/w_m3.mdl"),
    armoury(12, "models/w_xm1014.mdl"),
    armoury(13, "models/w_m249.mdl"),
    armoury(14, "models/w_flashbang.mdl"),
    armoury(15, "models/w_hegrenade.mdl"),
    armoury(16, "models/w_kevlar.mdl"),
    armoury(17, "models/w_assault.mdl"),
    armoury(18, "models/w_smokegrenade.mdl"),
    armoury(19, "models/w_shield.mdl"),
    armoury(20, "models/w_famas.mdl"),
    armoury(21, "models/w_sg550.mdl"),
    armoury(22, "models/w_galil.mdl"),
    armoury(23, "models/w_ump45.mdl"),
    armoury(24, "models/w_glock18.mdl"),
    armoury(25, "models/w_usp.mdl"),
    armoury(26, "models/w_elite.mdl"),
    armoury(27, "models/w_fiveseven.mdl"),
    armoury(28, "models/w_p228.mdl"),
    armoury(29, "models/w_deagle.mdl"),
    {"hostage_entity", "models/scientist.mdl", 0},
    {"item_assaultsuit", "models/w_assault.mdl", 0},
    {"item_thighpack", "models/w_thighpack.mdl", 0},
    guess("item_kevlar", "models/w_kevlar.mdl"),
    guess("weapon_c4", "models/w_backpack.mdl"),
    guess("weapon_mp5navy", "models/w_mp5.mdl"),
    guess("weapon_ak47", "models/w_ak47.mdl"),
    guess("weapon_aug", "models/w_aug.mdl"),
    guess("weapon_awp", "models/w_awp.mdl"),
    guess("weapon_deagle", "models/w_deagle.mdl"),
    guess("weapon_elite", "models/w_elite.mdl"),
    guess("weapon_famas", "models/w_famas.mdl"),
    guess("weapon_fiveseven", "models/w_fiveseven.mdl"),
    guess("weapon_flashbang", "models/w_flashbang.mdl"),
    guess("weapon_g3sg1", "models/w_g3sg1.mdl"),
    guess("weapon_galil", "models/w_galil.mdl"),
    guess("weapon_glock18", "models/w_glock18.mdl"),
    guess("weapon_hegrenade", "models/w_hegrenade.mdl"),
    guess("weapon_knife", "models/w_knife.mdl"),
    guess("weapon_m249", "models/w_m249.mdl"),
    guess("weapon_m3", "models/w_m3.mdl"),
    guess("weapon_m4a1", "models/w_m4a1.mdl"),
    guess("weapon_mac10", "models/w_mac10.mdl"),
    guess("weapon_p228", "models/w_p228.mdl"),
    guess("weapon_p90", "models/w_p90.mdl"),
    guess("weapon_scout", "models/w_scout.mdl"),
    guess("weapon_sg550", "models/w_sg550.mdl"),
    guess("weapon_sg552", "models/w_sg552.mdl"),
    guess("weapon_shield", "models/w_shield.mdl"),
    guess("weapon_smokegrenade", "models/w_smokegrenade.mdl"),
    guess("weapon_tmp", "models/w_tmp.mdl"),
    guess("weapon_ump45", "models/w_ump45.mdl"),
    guess("weapon_usp", "models/w_usp.mdl"),
    guess("weapon_xm1014", "models/w_xm1014.mdl"),
};

constexpr ActorClass kQuakeActors[] = {
    {"item_cells", "maps/b_batt1.bsp", 0, 1},
    {"item_cells", "maps/b_batt0.bsp", 0},
    {"item_rockets", "maps/b_rock1.bsp", 0, 1},
    {"item_rockets", "maps/b_rock0.bsp", 0},
    {"item_shells", "maps/b_shell1.bsp", 0, 1},
    {"item_shells", "maps/b_shell0.bsp", 0},
    {"item_spikes", "maps/b_nail1.bsp", 0, 1},
    {"item_spikes", "maps/b_nail0.bsp", 0},
    {"item_weapon", "maps/b_rock1.bsp", 0, 2 | 8},
    {"item_weapon", "maps/b_rock0.bsp", 0, 2},
    {"item_weapon", "maps/b_nail1.bsp", 0, 4 | 8},
    {"item_weapon", "maps/b_nail0.bsp", 0, 4},
    {"item_weapon", "maps/b_shell1.bsp", 0, 1 | 8},
    {"item_weapon", "maps/b_shell0.bsp", 0, 1},
    {"item_health", "maps/b_bh10.bsp", 0, 1},
    {"item_health", "maps/b_bh100.bsp", 0, 2},
    {"item_health", "maps/b_bh25.bsp", 0},
    {"item_armor1", "progs/armor.mdl", 0},
    {"item_armor2", "progs/armor.mdl", 0, 0, 1},
    {"item_armorInv", "progs/armor.mdl", 0, 0, 2},
    {"item_artifact_envirosuit", "progs/suit.mdl", 24},
    {"item_artifact_invisibility", "progs/invisibl.mdl", 24},
    {"item_artifact_invulnerability", "progs/invulner.mdl", 24},
    {"item_artifact_super_damage", "progs/quaddama.mdl", 24},
    {"item_sigil", "progs/end4.mdl", 24, 8},
    {"item_sigil", "progs/end3.mdl", 24, 4},
    {"item_sigil", "progs/end2.mdl", 24, 2},
    {"item_sigil", "progs/end1.mdl", 24},
    {"weapon_grenadelauncher", "progs/g_rock.mdl", 0},
    {"weapon_lightning", "progs/g_light.mdl", 0},
    {"weapon_nailgun", "progs/g_nail.mdl", 0},
    {"weapon_rocketlauncher", "progs/g_rock2.mdl", 0},
    {"weapon_supernailgun", "progs/g_nail2.mdl", 0},
    {"weapon_supershotgun", "progs/g_shot.mdl", 0},
    {"monster_army", "progs/soldier.mdl", 24},
    {"monster_demon1", "progs/demon.mdl", 24},
    {"monster_dog", "progs/dog.mdl", 24},
    {"monster_enforcer", "progs/enforcer.mdl", 24},
    {"monster_hell_knight", "progs/hknight.mdl", 24},
    {"monster_knight", "progs/knight.mdl", 24},
    {"monster_ogre", "progs/ogre.mdl", 24},
    {"monster_ogre_marksman", "progs/ogre.mdl", 24},
    {"monster_shalrath", "progs/shalrath.mdl", 24},
    {"monster_shambler", "progs/shambler.mdl", 24},
    {"monster_tarbaby", "progs/tarbaby.mdl", 24},
    {.name = "monster_zombie", .model = "progs/zombie.mdl", .needs_flag = 1, .poses = "cruc"},
    {"monster_zombie", "progs/zombie.mdl", 24},
    {"monster_fish", "progs/fish.mdl"},
    {"monster_oldone", "progs/oldone.mdl"},
    {"monster_wizard", "progs/wizard.mdl"},
    {.name = "light_flame_large_yellow", .model = "progs/flame2.mdl", .frame = 1},
    {"light_flame_small_white", "progs/flame2.mdl"},
    {"light_flame_small_yellow", "progs/flame2.mdl"},
    {"light_torch_small_walltorch", "progs/flame.mdl"},
    {"light_globe", "progs/s_light.spr"},
    {"misc_explobox", "maps/b_explob.bsp", 0},
    {"misc_explobox2", "maps/b_exbox2.bsp", 0},
};

/// By the worldspawn's `worldtype`.
constexpr ActorClass kQuakeKeys[3][2] = {
    {{"item_key1", "progs/w_s_key.mdl", 24}, {"item_key2", "progs/w_g_key.mdl", 24}},
    {{"item_key1", "progs/m_s_key.mdl", 24}, {"item_key2", "progs/m_g_key.mdl", 24}},
    {{"item_key1", "progs/b_s_key.mdl", 24}, {"item_key2", "progs/b_g_key.mdl", 24}},
};

const ActorClass* find_in(std::span<const ActorClass> classes, const Entity& entity) {
    const std::string_view name = entity.class_name();
    const auto found = std::ranges::find_if(classes, [&](const ActorClass& row) {
        return row.name == name &&
               (entity.integer("spawnflags") & row.needs_flag) == row.needs_flag &&
               (row.needs_key.empty() || entity.integer(row.needs_key) == row.needs_value);
    });
    return found == classes.end() ? nullptr : &*found;
}

}  // namespace

const ActorClass* find_actor_class(Game game, const Entity& entity, const Entity& worldspawn) {
    const bool quake = game == Game::Quake;
    if (const ActorClass* row =
            quake ? find_in(kQuakeActors, entity) : find_in(kHalfLifeActors, entity))
        return row;
    return quake ? find_in(kQuakeKeys[std::clamp(worldspawn.integer("worldtype"), 0, 2)], entity)
                 : find_in(kCounterStrikeActors, entity);
}

bool never_shows_a_model(std::string_view class_name) {
    constexpr std::string_view kPrefixes[] = {"ambient_", "aiscripted_", "game_",    "info_player",
                                              "path_",    "scripted_",   "trigger_", "worldspawn"};
    constexpr std::string_view kNames[] = {"env_shooter",  "env_xenmaker", "gibshooter",
                                           "monster_boss", "monstermaker", "squadmaker"};
    return std::ranges::count(kNames, class_name) > 0 ||
           std::ranges::any_of(
               kPrefixes, [&](std::string_view prefix) { return class_name.starts_with(prefix); });
}

}  // namespace leafcast
