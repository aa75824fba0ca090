// Levels with entities of many kinds, and the stored files of tests/leaf.
#pragma once

#include "support/playground.h"
#include "support/test_models.h"

namespace leafcast::test {

/// The numbers of the first entities of lively_game(), which are also those of their brushes.
enum Lively : uint32_t { kLivelyDoor = 1, kLivelyTrain, kLivelyFan };

/// A level whose entities are all at work within two seconds. Stored files in tests/leaf were
/// cooked from it, so it must never change.
inline MemoryGame lively_game() {
    TestMap map{.textures = {{"wall", kClay}},
                .room = {{{-256, -256, -64}, {256, 256, 192}}},
                .hulls = true};
    map.add({{{160, -40, -64}, {170, 40, 40}}}, "func_door", "targetname door angle 90 wait 1")
        .add({{vec3(-16), vec3(16)}}, "func_train", "target west speed 80")
        .add({{{-24, -4, -4}, {24, 4, 4}}}, "func_rotating",
             "origin 120,90,60 speed 90 spawnflags 1")
        .add({{{100, -120, -64}, {108, -90, 0}}}, "func_wall_toggle", "targetname wall")
        .add({{{60, 100, -64}, {80, 120, -40}}}, "func_breakable", "targetname crate target mark")
        .add({{{-250, -250, -64}, {-150, 250, 0}}}, "trigger_teleport", "target back")
        .add({{{-100, 150, -64}, {100, 250, 0}}}, "trigger_push", "angle 270 speed 200")
        .add_point("path_corner", "targetname west target east origin 100,-100,100")
        .add_point("path_corner", "targetname east target west origin 100,100,100 wait 0.5")
        .add_point("info_teleport_destination", "targetname back origin 0,0,-60")
        .add_point("ambient_generic",
                   "origin 50,0,0 message hum.wav health 10 lfotype 2 lforate 50 lfomodpitch 20")
        .add_point("light", "targetname lamp style 32 pattern azm")
        .add_point("trigger_auto", "target show triggerstate 2")
        .add_point("multi_manager",
                   "targetname show door 0.1 lamp 0.3 wall 0.5 crate 0.7 all 0.9 again 4")
        .add_point("trigger_relay", "targetname again target show triggerstate 2 delay 0.5")
        .add_point("multisource", "targetname all target glow")
        .add_point("env_sprite", "targetname glow model a.spr origin 90,30,0")
        .add_point("cycler", "model square.mdl origin 70,-30,0")
        .add_point("infodecal", "targetname mark texture {x origin 256,90,0")
        .add_point("info_player_start", "origin 0,0,-28");
    MemoryGame game = game_with_models(map);
    game.files["/games/mod/sound/hum.wav"] =
        wav_of(std::vector<int16_t>(2000, 900), 11025, cue_of(0));
    return game;
}

inline Scene lively_scene() {
    return lively_game().scene(MemoryGame::kMap, {.sounds = true});
}

/// A level with the kinds of entity that lively_game() lacks. Firing `all` starts most of them, and
/// the exit `out` leads to the map `there`.
inline Scene living_scene() {
    TestMap map{.room = {{{-256, -256, -64}, {256, 256, 192}}}, .hulls = true};
    const TestBox small{{{-16, -16, -4}, {16, 16, 4}}};
    map.add({{{60, -20, -64}, {100, 20, -24}}}, "func_pushable",
            "spawnflags 128 health 5 spawnobject 2")
        .add({{{60, 100, -64}, {80, 120, -40}}}, "func_breakable",
             "targetname all globalname crate explodemagnitude 20")
        .add(small, "func_tracktrain",
             "targetname cart startspeed 200 globalname cart target a speed 200")
        .add(small, "func_trackautochange",
             "targetname lift origin 100,-100,100 height 60 spawnflags 8 train cart toptrack c "
             "bottomtrack b")
        .add({{{200, 200, 0}, {210, 210, 10}}}, "trigger_changelevel",
             "targetname out map there landmark mark changetarget all")
        .add({{{-50, -50, -64}, {50, 50, 0}}}, "trigger_hurt", "dmg 2")
        .add({{{100, 0, 0}, {140, 40, 90}}}, "env_bubbles", "targetname all spawnflags 1")
        .add_point("path_track", "targetname a target b origin 60,-100,40")
        .add_point("path_track", "targetname b origin 100,-100,40 netname lift")
        .add_point("path_track", "targetname c origin 100,-100,100")
        .add_point("info_landmark", "targetname mark")
        .add_point("env_global", "targetname all globalstate lit triggermode 3")
        .add_point(
            "monster_generic",
            "targetname ghost model pennant.mdl origin 150,60,-64 renderfx 19 TriggerCondition 10")
        .add_point("scripted_sequence",
                   "targetname all m_iszEntity ghost m_iszPlay wave m_fMoveTo 2 origin 150,90,-64 "
                   "spawnflags 4")
        .add_point("scripted_sentence", "targetname all entity ghost sentence !HELLO")
        .add_point("monstermaker", "targetname all monstertype monster_rat origin 150,-60,-60")
        .add_point("trigger_camera", "targetname all target ghost moveto a wait 1 speed 50")
        .add_point("trigger_changetarget", "targetname all target c m_iszNewTarget a")
        .add_point("game_text", "targetname all message hello holdtime 2 color 255,255,255")
        .add_point("env_fade", "targetname all duration 1 renderamt 90")
        .add_point("env_shake", "targetname all amplitude 4 frequency 20 duration 1")
        .add_point("env_sound", "radius 200 roomtype 4")
        .add_point("env_explosion", "targetname all origin 180,0,20 iMagnitude 30 spawnflags 2")
        .add_point("env_shooter",
                   "targetname all origin 90,0,20 m_iGibs 3 m_flVelocity 90 spawnflags 1")
        .add_point("info_player_start", "origin 0,0,-28");
    return game_with_models(map).scene();
}

inline Buffer stored_file(const std::string& name) {
    return read_file(Path(LEAFCAST_CHECKOUT) / "tests/leaf" / name);
}

}  // namespace leafcast::test
