#include <set>

#include "leafcast/formats/wav.h"
#include "leafcast/scene/map/cameras.h"
#include "map_nodes.h"

namespace leafcast::godot {
namespace {

/// For a standing player's origin: near that place, and clear of solid all round, since a body
/// cannot rest in the very surface of a shape.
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
    EntityNodes(const CookedScene& cooked, std::span<const Variant> nodes, Space space,
                Warnings& warnings)
        : scene_(cooked.scene),
          level_(cooked.level()),
          game_entities_(cooked.level().game_entities),
          nodes_(nodes),
          space_(space),
          warnings_(warnings),
          streams_(scene_.sounds.size()) {
        for (uint32_t i = 0; i < streams_.size(); ++i) streams_[i] = stream_of(scene_.sounds[i]);
    }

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
        for (const Zone& zone : game_entities_.zones) {
            const GameEntity& entity = game_entities_.all[zone.owner];
            if (zone.bounds.empty() || entity.kind >= EntityKind::Foreign) continue;
            if (entity.kind == EntityKind::Teleport && !zone.on_cue) add_destination(entity, zone);
            tell_what_it_opens(entity);
            nodes_[entity.number].call("set_meta", "wait", entity.wait);
        }
    }

private:
    /// Nil for one that is missing, or that Godot cannot play.
    Variant stream_of(const SceneSound& sound) {
        if (sound.file.empty()) return {};
        const Result<Pcm> pcm = read_pcm(sound.file);
        if (!pcm) {
            warnings_.push_back(diagnose(Code::DamagedCompanion, "{} is not used: {}", sound.name,
                                         pcm.error().message));
            return {};
        }
        Variant stream = make("AudioStreamWAV");
        stream.set("format", pcm->is_wide ? 1 : 0)
            .set("mix_rate", sound.facts.rate)
            .set("data", pcm->samples)
            .set("resource_name", sound.name);
        if (sound.facts.loop.count > 0)
            stream.set("loop_mode", 1)
                .set("loop_begin", sound.facts.loop.first)
                .set("loop_end", sound.facts.loop.end());
        return stream;
    }

    /// With no curve of its own, a player fades evenly to its greatest distance, as in the games.
    Variant add_sound(const GameEntity& entity, const char* name, uint32_t sound,
                      float volume) const {
        constexpr int kNoCurve = 3;
        constexpr float kNoMuffling = 20500;
        if (sound == kNone || streams_[sound].is_nil()) return {};
        const float attenuation = entity.sounds.attenuation;
        Variant player =
            add_node(nodes_[entity.number],
                     attenuation > 0 ? "AudioStreamPlayer3D" : "AudioStreamPlayer", name);
        player.set("stream", streams_[sound])
            .set("volume_db", 20 * std::log10(std::max(volume, 1e-4F)));
        if (attenuation == 0) return player;
        player.set("attenuation_model", kNoCurve)
            .set("max_distance", kFadeDistance / attenuation * space_.scale)
            .set("attenuation_filter_cutoff_hz", kNoMuffling);
        if (entity.brush != kNone)
            player.set(
                "position",
                space_.point(
                    scene_.brush_models[scene_.brushes[entity.brush - 1].model].bounds.center()));
        return player;
    }

    void add_destination(const GameEntity& entity, const Zone& zone) const {
        const vec3 origin = zone.vector - vec3(0, 0, box_of(Hull::Standing, scene_.game).min.z);
        if (const auto pose = pose_near(level_, origin, zone.angles.y, space_))
            nodes_[entity.number].call("set_meta", "destination", *pose);
    }

    /// A change of one of a brush's angles, as a vector along its axis.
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
        const Variant mover = add_script_node(nodes_[entity.number], "Node", "Mover", "mover");
        const float shift = distance(door.home.origin, door.away.origin);
        mover.set("home", space_.transform(door.home.placement()))
            .set("shift", space_.point(door.away.origin - door.home.origin))
            .set("turn", turn_of(door.away.angles - door.home.angles));
        mover
            .set("seconds",
                 (shift > 0 ? shift : distance(door.home.angles, door.away.angles)) / door.speed)
            .set("wait", entity.wait);
        mover.set("toggles", door.toggles)
            .set("starts_away", door.starts_away)
            .set("either_way", door.either_way)
            .set("by_touch", entity.by_touch || !door.field.empty());
        add_sound(entity, "StartSound", entity.sounds.start, entity.sounds.volume);
        add_sound(entity, "MoveSound", entity.sounds.running, entity.sounds.volume);
        add_sound(entity, "StopSound", entity.sounds.stop, entity.sounds.volume);
        tell_what_it_opens(entity, door.eager ? door.team : kNone);
    }

    /// The names of the doors that it signals, through any relays, and of those in its team.
    void tell_what_it_opens(const GameEntity& entity, uint32_t team = kNone) const {
        std::set<uint32_t> reached;
        for (const Door& door : game_entities_.doors) {
            if (team != kNone && door.team == team) reached.insert(door.owner);
        }
        for (std::vector pending{entity.outputs}; !pending.empty();) {
            const Range outputs = pending.back();
            pending.pop_back();
            for (const Output& output :
                 game_entities_.outputs.subspan(outputs.first, outputs.count)) {
                for (const uint32_t target : game_entities_.named(output.name)) {
                    const EntityKind kind = game_entities_.all[target].kind;
                    if (output.signal != Signal::Remove && reached.insert(target).second &&
                        (kind == EntityKind::Relay || kind == EntityKind::MultiSource))
                        pending.push_back(game_entities_.all[target].outputs);
                }
            }
        }
        std::vector<std::string> names;
        for (const uint32_t index : reached) {
            const GameEntity& other = game_entities_.all[index];
            if (other.kind == EntityKind::Door && other.number != entity.number)
                names.push_back(nodes_[other.number]["name"].as<std::string>());
        }
        if (!names.empty()) nodes_[entity.number].call("set_meta", "opens", names);
    }

    const Scene& scene_;
    const Level& level_;
    const GameEntities& game_entities_;
    std::span<const Variant> nodes_;
    Space space_;
    Warnings& warnings_;
    std::vector<Variant> streams_;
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
    const Box own = Box::around(std::array{space.point(box.min), space.point(box.max)});
    root.call("set_meta", "player_starts", starts);
    root.call("set_meta", "player_box", Aabb{own.min, own.size()});
    root.call("set_meta", "eye_height", eye_height * space.scale);
    root.call("set_meta", "bsp_scale", space.scale);
}

void add_game_entities(const CookedScene& cooked, std::span<const Variant> nodes, Space space,
                       Warnings& warnings) {
    EntityNodes(cooked, nodes, space, warnings).add();
}

}  // namespace leafcast::godot
