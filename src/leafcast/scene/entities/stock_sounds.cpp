#include "leafcast/scene/entities/stock_sounds.h"

#include <algorithm>

namespace leafcast {
namespace {

constexpr float kQuakeAttenuation = 1;

/// The name at `number`, counted from 1, of those with spaces between; empty if there is none.
std::string pick(std::string_view folder, std::string_view names, int number) {
    const std::vector<std::string_view> list = split(names, " ");
    if (number < 1 || number > std::ssize(list)) return "";
    return formatted("{}/{}.wav", folder, list[static_cast<size_t>(number - 1)]);
}

std::string numbered(std::string_view stem, int last, int number) {
    return number >= 1 && number <= last ? formatted("{}{}.wav", stem, number) : "";
}

std::string button_sound(int number) {
    if (number == 0) return "";
    for (const std::string& name :
         {numbered("buttons/button", 11, number), numbered("buttons/lever", 5, number - 20),
          pick("buttons", "latchlocked1 latchunlocked1 lightswitch2", number - 11)}) {
        if (!name.empty()) return name;
    }
    return "buttons/button9.wav";
}

float volume_of(const Entity& entity, float full, float otherwise) {
    const float volume = entity.number("volume") / full;
    return volume > 0 ? std::min(volume, 1.0F) : otherwise;
}

}  // namespace

SoundNames door_sounds(const Entity& entity, Game game) {
    if (game == Game::Quake) {
        const int number = entity.integer("sounds");
        return {.running = pick("doors", "doormv1 hydro1 stndr1 ddoor1", number),
                .stop = pick("doors", "drclos4 hydro2 stndr2 ddoor2", number),
                .attenuation = kQuakeAttenuation};
    }
    if (entity.integer("skin") != 0) return {};  // water
    return {.start = button_sound(entity.integer("unlocked_sound")),
            .running = numbered("doors/doormove", 10, entity.integer("movesnd")),
            .stop = numbered("doors/doorstop", 8, entity.integer("stopsnd")),
            .locked = button_sound(entity.integer("locked_sound"))};
}

SoundNames secret_door_sounds(const Entity& entity) {
    const int number = entity.integer("sounds") != 0 ? entity.integer("sounds") : 3;
    return {.running = pick("doors", "winch2 airdoor1 basesec1", number),
            .stop = pick("doors", "drclos4 airdoor2 basesec2", number),
            .attenuation = kQuakeAttenuation};
}

SoundNames button_sounds(const Entity& entity, Game game) {
    const int number = entity.integer("sounds");
    if (game == Game::Quake) {
        return {.start = pick("buttons", "airbut1 switch21 switch02 switch04", number + 1),
                .attenuation = kQuakeAttenuation};
    }
    return {.start = button_sound(number), .locked = button_sound(entity.integer("locked_sound"))};
}

SoundNames platform_sounds(const Entity& entity, Game game) {
    if (game == Game::Quake) {
        const int number = entity.integer("sounds") != 0 ? entity.integer("sounds") : 2;
        return {.running = pick("plats", "plat1 medplat1", number),
                .stop = pick("plats", "plat2 medplat2", number),
                .attenuation = kQuakeAttenuation};
    }
    return {.running =
                pick("plats",
                     "bigmove1 bigmove2 elevmove1 elevmove2 elevmove3 freightmove1 "
                     "freightmove2 heavymove1 rackmove1 railmove1 squeekmove1 talkmove1 talkmove2",
                     entity.integer("movesnd")),
            .stop = pick("plats",
                         "bigstop1 bigstop2 freightstop1 heavystop2 rackstop1 railstop1 "
                         "squeekstop1 talkstop1",
                         entity.integer("stopsnd")),
            .volume = volume_of(entity, 1, 0.85F)};
}

SoundNames train_sounds(const Entity& entity, Game game) {
    if (game == Game::HalfLife) return platform_sounds(entity, game);
    return {.running = pick("plats", "train1", entity.integer("sounds")),
            .stop = pick("plats", "train2", entity.integer("sounds")),
            .attenuation = kQuakeAttenuation};
}

SoundNames track_train_sounds(const Entity& entity, Game /*game*/) {
    const std::string running =
        pick("plats", "ttrain1 ttrain2 ttrain3 ttrain4 ttrain6 ttrain7", entity.integer("sounds"));
    if (running.empty()) return {};
    return {"plats/ttrain_start1.wav", running, "plats/ttrain_brake1.wav", "",
            volume_of(entity, 10, 1)};
}

SoundNames vehicle_sounds(const Entity& entity, Game /*game*/) {
    const std::string running =
        pick("plats", "vehicle1 vehicle2 vehicle3 vehicle4 vehicle6", entity.integer("sounds"));
    return {"plats/vehicle_start1.wav", running.empty() ? "plats/vehicle7.wav" : running,
            "plats/vehicle_brake1.wav", "", volume_of(entity, 10, 1)};
}

SoundNames fan_sounds(const Entity& entity) {
    constexpr int kSmallRadius = 128;
    constexpr int kMediumRadius = 256;
    return {.running = entity.has("message") ? std::string(entity.text("message"))
                                             : numbered("fans/fan", 5, entity.integer("sounds")),
            .volume = volume_of(entity, 10, 1),
            .attenuation = entity.has_flag(kSmallRadius)    ? 2
                           : entity.has_flag(kMediumRadius) ? 1.25F
                                                            : 0.8F};
}

SoundNames trigger_sounds(const Entity& entity, Game game) {
    if (game == Game::HalfLife) return {.start = std::string(entity.text("noise"))};
    const int number = entity.integer("sounds");
    const bool secret = number == 0 && entity.class_name() == "trigger_secret";
    return {.start = pick("misc", "secret talk trigger1", secret ? 1 : number),
            .attenuation = kQuakeAttenuation};
}

float speech_attenuation(int radius) {
    return radius == 1 ? 1.25F : radius == 2 ? 0.8F : radius == 3 ? 0 : 2;
}

SoundNames quake_ambience(const Entity& entity) {
    constexpr std::pair<std::string_view, std::string_view> kClasses[] = {
        {"ambient_comp_hum", "comp1"},
        {"ambient_drip", "drip1"},
        {"ambient_drone", "drone6"},
        {"ambient_flouro_buzz", "buzz1"},
        {"ambient_light_buzz", "fl_hum1"},
        {"ambient_suck_wind", "suck1"},
        {"ambient_swamp1", "swamp1"},
        {"ambient_swamp2", "swamp2"},
        {"ambient_thunder", "thunder1"},
        {"light_flame_", "fire1"},
        {"light_fluorospark", "buzz1"},
        {"light_fluoro", "fl_hum1"},
        {"light_torch_small_walltorch", "fire1"}};
    for (const auto& [prefix, name] : kClasses) {
        if (!entity.class_name().starts_with(prefix)) continue;
        const bool loud = name == "comp1" || name == "suck1" || prefix == "ambient_flouro_buzz";
        return {.running = pick("ambience", name, 1), .volume = loud ? 1 : 0.5F, .attenuation = 3};
    }
    return {};
}

}  // namespace leafcast
