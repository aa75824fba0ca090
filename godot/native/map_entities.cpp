#include "leafcast/scene/map/cameras.h"
#include "map_nodes.h"
#include "sounds.h"

namespace leafcast::godot {
namespace {

/// A pose for a standing player's origin near `origin`, with clearance from solid on every side,
/// since a body cannot rest exactly in a shape's surface.
std::optional<Transform3D> pose_near(const Level& level, vec3 origin, float yaw, Space space) {
    constexpr float kClearance = 1;
    constexpr float kReach = 96;
    const Collision collision(level, level.brushes);
    std::optional<vec3> room = collision.room_near(Hull::Standing, origin, kReach);
    if (!room) return std::nullopt;
    for (int side = 0; side < 6; ++side) {
        const vec3 way =
            Plane::across(side / 2, 0).normal * (side % 2 == 0 ? kClearance : -kClearance);
        const float lacking = 1 - collision.sweep(Hull::Standing, *room, *room + way).fraction;
        room = collision.sweep(Hull::Standing, *room, *room - way * lacking).end;
    }
    return space.facing(Transform::from(*room, {0, yaw, 0}));
}

class EntityNodes {
public:
    EntityNodes(const CookedScene& cooked, std::span<const Variant> nodes,
                std::span<const Variant> streams, Space space)
        : scene_(cooked.scene),
          game_entities_(cooked.level().game_entities),
          nodes_(nodes),
          space_(space),
          streams_(streams) {}

    void add() const {
        for (const Ambient& ambient : game_entities_.ambients) {
            const GameEntity& entity = game_entities_.all[ambient.owner];
            const Variant player =
                add_sound(entity, "Sound", entity.sounds.running, ambient.volume.full);
            if (!player.is_nil())
                player.set("pitch_scale", ambient.pitch.full)
                    .set("autoplay", ambient.endless || entity.starts_on);
        }
        for (const Door& door : game_entities_.doors) add_mover(door);
        for (const Rotor& rotor : game_entities_.rotors) add_spinner(rotor);
    }

private:
    Variant add_sound(const GameEntity& entity, const char* name, uint32_t sound,
                      float volume) const {
        if (sound == kNone || streams_[sound].is_nil()) return {};
        Variant player = add_sound_player(nodes_[entity.number], name, streams_[sound],
                                          entity.sounds.attenuation, space_);
        player.set("volume_db", decibels_of(volume));
        if (entity.brush != kNone && entity.sounds.attenuation > 0)
            player.set(
                "position",
                space_.point(
                    scene_.brush_models[scene_.brushes[entity.brush - 1].model].bounds.center()));
        return player;
    }

    /// Converts a change of one of a brush's angles to a vector along the axis of rotation.
    [[nodiscard]] vec3 turn_of(vec3 angles) const {
        return space_.direction({angles.z, angles.x, angles.y});
    }

    void add_spinner(const Rotor& rotor) const {
        const GameEntity& entity = game_entities_.all[rotor.owner];
        if (rotor.swing != 0) return;
        add_script_node(nodes_[entity.number], "Node", "Spinner", "spinner")
            .set("degrees_a_second", turn_of(rotor.axis * rotor.speed))
            .set("spins", entity.starts_on);
        const Variant player =
            add_sound(entity, "Sound", entity.sounds.running, entity.sounds.volume);
        if (!player.is_nil()) player.set("autoplay", entity.starts_on);
    }

    void add_mover(const Door& door) const {
        const GameEntity& entity = game_entities_.all[door.owner];
        add_script_node(nodes_[entity.number], "Node", "Mover", "mover")
            .set("by_touch", entity.by_touch || !door.field.empty());
        add_sound(entity, "StartSound", entity.sounds.start, entity.sounds.volume);
        add_sound(entity, "MoveSound", entity.sounds.running, entity.sounds.volume);
        add_sound(entity, "StopSound", entity.sounds.stop, entity.sounds.volume);
    }

    const Scene& scene_;
    const GameEntities& game_entities_;
    std::span<const Variant> nodes_;
    Space space_;
    std::span<const Variant> streams_;
};

}  // namespace

void tell_of_players(const Variant& root, const CookedScene& cooked, Space space) {
    const float eye_height = standing_eye_height(cooked.scene.game);
    const Box box = box_of(Hull::Standing, cooked.scene.game);
    const Variant starts = array_of();
    for (const Camera& start : player_starts(cooked.scene)) {
        if (const auto pose = pose_near(cooked.level(), start.eye - vec3(0, 0, eye_height),
                                        start.angles.y, space))
            starts.call("append", *pose);
    }

    root.call("set_meta", "player_starts", starts);
    root.call("set_meta", "player_box", space.box(box));
    root.call("set_meta", "eye_height", eye_height * space.scale);
    root.call("set_meta", "bsp_scale", space.scale);
}

void add_game_entities(const CookedScene& cooked, std::span<const Variant> nodes,
                       std::span<const Variant> streams, Space space) {
    EntityNodes(cooked, nodes, streams, space).add();
}

}  // namespace leafcast::godot
