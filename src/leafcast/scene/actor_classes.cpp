#include "leafcast/scene/actor_classes.h"

#include <algorithm>
#include <span>

namespace leafcast {
namespace {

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

constexpr ActorClass kQuakeActors[] = {
    {"item_cells", "maps/b_batt1.bsp", 0, 1},
    {"item_cells", "maps/b_batt0.bsp", 0},
    {"item_rockets", "maps/b_rock1.bsp", 0, 1},
    {"item_rockets", "maps/b_rock0.bsp", 0},
    {"item_shells", "maps/b_shell1.bsp", 0, 1},
    {"item_shells", "maps/b_shell0.bsp", 0},
    {"item_spikes", "maps/b_nail1.bsp", 0, 1},
    {"item_spikes", "maps/b_nail0.bsp", 0},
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
        return row.name == name && (row.needs_flag == 0 || entity.has_flag(row.needs_flag));
    });
    return found == classes.end() ? nullptr : &*found;
}

}  // namespace

const ActorClass* find_actor_class(Game game, const Entity& entity, const Entity& worldspawn) {
    if (game == Game::HalfLife) return find_in(kHalfLifeActors, entity);
    const ActorClass* row = find_in(kQuakeActors, entity);
    return row ? row
               : find_in(kQuakeKeys[std::clamp(worldspawn.integer("worldtype"), 0, 2)], entity);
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
