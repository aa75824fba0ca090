#include "leafcast/scene/entities/dress.h"

#include "leafcast/scene/entities/appearance.h"

namespace leafcast {
namespace {

// A grunt's body parts, and the choices of them.
enum GruntPart : size_t { kHead = 1, kGun };
enum GruntHead : uint32_t { kMask, kCommander, kBalaclava, kBareHead };
enum GruntGun : uint32_t { kRifle, kShotgun, kNoGun };

/// As in the game, a choice that the model lacks changes nothing.
void choose(const SceneModel& model, size_t part_index, uint32_t choice, Actor& actor) {
    if (part_index >= model.tables.parts.size()) return;
    const BodyPart& part = model.tables.parts[part_index];
    if (choice < part.shapes.count)
        actor.body += (choice - actor.body / part.base % part.shapes.count) * part.base;
}

bool is_sprite(const SceneModel& model) {
    return model.tables.settings.kind == ModelKind::Sprite;
}

}  // namespace

/// A cycler that is given a sequence or a frame stands still there.
void dress_cycler(const Entity& entity, const SceneModel& model, Actor& actor) {
    if (model.tables.settings.kind != ModelKind::Skinned) return;
    actor.playback.rate = entity.integer("sequence") == 0 && entity.number("frame") == 0 ? 1 : 0;
}

/// This serves env_glow too.
void dress_cycler_sprite(const Entity& entity, const SceneModel& model, Actor& actor) {
    if (model.tables.settings.kind == ModelKind::Skinned) {
        // The network carries a rate in sixteenths.
        actor.playback.rate =
            std::trunc(std::clamp(entity.number("framerate"), -8.0F, 7.94F) * 16) / 16;
        actor.playback.start_frame = 0;
    } else if (is_sprite(model)) {
        actor.playback.start_frame = 0;
        actor.playback.stepped = true;
        actor.playback.cross_fades = model.is_additive;
    }
}

void dress_env_sprite(const Entity& entity, const SceneModel& model, Actor& actor) {
    constexpr int kPlaysOnce = 2;
    dress_cycler_sprite(entity, model, actor);
    actor.playback.once = is_sprite(model) && entity.has_flag(kPlaysOnce);
    // The first editors could set only a yaw.
    if (actor.angles.z == 0) std::swap(actor.angles.y, actor.angles.z);
}

void dress_turret(const Entity& entity, const SceneModel& /*model*/, Actor& actor) {
    if (entity.integer("orientation") == 1)
        actor.angles = {180, actor.angles.y + 180, actor.angles.z};
}

void dress_scientist(const Entity& /*entity*/, const SceneModel& /*model*/, Actor& actor) {
    constexpr uint32_t kLuther = 2;
    if (actor.body == kLuther) actor.skin = 1;  // for his hands
}

void dress_barney(const Entity& /*entity*/, const SceneModel& /*model*/, Actor& actor) {
    actor.body = 0;  // with his gun put away
}

void dress_grunt(const Entity& entity, const SceneModel& model, Actor& actor) {
    constexpr int kHasLauncher = 4;
    constexpr int kHasShotgun = 8;
    const int weapons = entity.integer("weapons");
    actor.skin = 0;
    if ((weapons & kHasShotgun) != 0) {
        choose(model, kGun, kShotgun, actor);
        choose(model, kHead, kBalaclava, actor);
    } else if ((weapons & kHasLauncher) != 0) {
        choose(model, kHead, kBareHead, actor);
        actor.skin = 1;
    }
}

void dress_dead_grunt(const Entity& /*entity*/, const SceneModel& model, Actor& actor) {
    const uint32_t body = actor.body;
    if (body > 3) return;
    actor.body = actor.skin = 0;
    choose(model, kHead, body % 2 == 0 ? kMask : kCommander, actor);
    choose(model, kGun, body < 2 ? kRifle : kNoGun, actor);
}

void dress_laser_end(const Entity& entity, const SceneModel& /*model*/, Actor& actor) {
    RenderKeys keys = render_keys_of(entity, Game::HalfLife);
    keys.mode = RenderMode::Glow;
    actor.appearance = keys.on_a_sprite();
    actor.playback.rate = actor.playback.start_frame = 0;
    actor.visible = false;  // until its laser shows
}

void dress_flame(const Entity& /*entity*/, const SceneModel& model, Actor& actor) {
    actor.playback.stepped = !is_sprite(model);
}

}  // namespace leafcast
