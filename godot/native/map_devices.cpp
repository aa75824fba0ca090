#include <set>

#include "leafcast/formats/wav.h"
#include "leafcast/scene/cameras.h"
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

class DeviceNodes {
public:
    DeviceNodes(const Staged& staged, std::span<const Variant> nodes, Space space,
                Warnings& warnings)
        : scene_(staged.scene),
          level_(staged.level()),
          devices_(staged.level().devices),
          nodes_(nodes),
          space_(space),
          warnings_(warnings),
          streams_(scene_.sounds.size()) {
        for (uint32_t i = 0; i < streams_.size(); ++i) streams_[i] = stream_of(scene_.sounds[i]);
    }

    void add() const {
        for (const Ambient& ambient : devices_.ambients) {
            const Device& device = devices_.all[ambient.device];
            const Variant player =
                add_sound(device, "Sound", device.noises.running, ambient.volume.full);
            if (!player.is_nil())
                player.set("pitch_scale", ambient.pitch.full)
                    .set("autoplay", ambient.endless || device.starts_on);
        }
        for (const Door& door : devices_.doors) add_mover(door);
        for (const Rotor& rotor : devices_.rotors) add_spinner(rotor);
        for (const Zone& zone : devices_.zones) {
            const Device& device = devices_.all[zone.device];
            if (device.kind == DeviceKind::Teleport && !zone.on_cue) add_destination(device, zone);
            tell_what_it_opens(device);
            nodes_[device.entity].call("set_meta", "wait", device.wait);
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
    Variant add_sound(const Device& device, const char* name, uint32_t sound, float volume) const {
        constexpr int kNoCurve = 3;
        constexpr float kNoMuffling = 20500;
        if (sound == kNone || streams_[sound].is_nil()) return {};
        const float attenuation = device.noises.attenuation;
        Variant player =
            add_node(nodes_[device.entity],
                     attenuation > 0 ? "AudioStreamPlayer3D" : "AudioStreamPlayer", name);
        player.set("stream", streams_[sound])
            .set("volume_db", 20 * std::log10(std::max(volume, 1e-4F)));
        if (attenuation == 0) return player;
        player.set("attenuation_model", kNoCurve)
            .set("max_distance", kFadeDistance / attenuation * space_.scale)
            .set("attenuation_filter_cutoff_hz", kNoMuffling);
        if (device.brush != kNone)
            player.set("position",
                       space_.point(
                           scene_.models[scene_.brushes[device.brush - 1].model].bounds.center()));
        return player;
    }

    void add_destination(const Device& device, const Zone& zone) const {
        const vec3 origin = zone.vector - vec3(0, 0, box_of(Hull::Standing, scene_.game).min.z);
        if (const auto pose = pose_near(level_, origin, zone.angles.y, space_))
            nodes_[device.entity].call("set_meta", "destination", *pose);
    }

    /// A change of one of a brush's angles, as a vector along its axis.
    [[nodiscard]] vec3 turn_of(vec3 angles) const {
        return space_.direction({angles.z, angles.x, angles.y});
    }

    void add_spinner(const Rotor& rotor) const {
        const Device& device = devices_.all[rotor.device];
        if (rotor.swing != 0) return;
        add_script_node(nodes_[device.entity], "Node", "Spinner", "spinner")
            .set("degrees_a_second", turn_of(rotor.axis * rotor.speed))
            .set("spins", device.starts_on);
        const Variant player =
            add_sound(device, "Sound", device.noises.running, device.noises.volume);
        if (!player.is_nil()) player.set("autoplay", device.starts_on);
    }

    void add_mover(const Door& door) const {
        const Device& device = devices_.all[door.device];
        const Variant mover = add_script_node(nodes_[device.entity], "Node", "Mover", "mover");
        const float shift = distance(door.home.origin, door.away.origin);
        mover.set("home", space_.transform(door.home.placement()))
            .set("shift", space_.point(door.away.origin - door.home.origin))
            .set("turn", turn_of(door.away.angles - door.home.angles));
        mover
            .set("seconds",
                 (shift > 0 ? shift : distance(door.home.angles, door.away.angles)) / door.speed)
            .set("wait", device.wait);
        mover.set("toggles", door.toggles)
            .set("starts_away", door.starts_away)
            .set("either_way", door.either_way)
            .set("by_touch", device.by_touch || !door.field.empty());
        add_sound(device, "StartSound", device.noises.start, device.noises.volume);
        add_sound(device, "MoveSound", device.noises.running, device.noises.volume);
        add_sound(device, "StopSound", device.noises.stop, device.noises.volume);
        tell_what_it_opens(device, door.eager ? door.team : kNone);
    }

    /// The names of the doors that it signals, through any relays, and of those in its team.
    void tell_what_it_opens(const Device& device, uint32_t team = kNone) const {
        std::set<uint32_t> reached;
        for (const Door& door : devices_.doors) {
            if (team != kNone && door.team == team) reached.insert(door.device);
        }
        for (std::vector pending{device.outputs}; !pending.empty();) {
            const Range outputs = pending.back();
            pending.pop_back();
            for (const Output& output : devices_.outputs.subspan(outputs.first, outputs.count)) {
                for (const uint32_t target : devices_.named(output.name)) {
                    const DeviceKind kind = devices_.all[target].kind;
                    if (output.signal != Signal::Remove && reached.insert(target).second &&
                        (kind == DeviceKind::Relay || kind == DeviceKind::Gate))
                        pending.push_back(devices_.all[target].outputs);
                }
            }
        }
        std::vector<std::string> names;
        for (const uint32_t index : reached) {
            const Device& other = devices_.all[index];
            if (other.kind == DeviceKind::Door && other.entity != device.entity)
                names.push_back(nodes_[other.entity]["name"].as<std::string>());
        }
        if (!names.empty()) nodes_[device.entity].call("set_meta", "opens", names);
    }

    const Scene& scene_;
    const Level& level_;
    const Devices& devices_;
    std::span<const Variant> nodes_;
    Space space_;
    Warnings& warnings_;
    std::vector<Variant> streams_;
};

}  // namespace

void tell_of_players(const Variant& root, const Staged& staged, Space space) {
    const float eye_height = standing_eye_height(staged.scene.game);
    const Box box = box_of(Hull::Standing, staged.scene.game);
    const Variant starts = array_of();
    for (const Camera& start : player_starts(staged.scene)) {
        if (const auto pose = pose_near(staged.level(), start.eye - vec3(0, 0, eye_height),
                                        start.angles.y, space))
            starts.call("append", *pose);
    }
    const Box own = Box::around(std::array{space.point(box.min), space.point(box.max)});
    root.call("set_meta", "player_starts", starts);
    root.call("set_meta", "player_box", Aabb{own.min, own.size()});
    root.call("set_meta", "eye_height", eye_height * space.scale);
    root.call("set_meta", "bsp_scale", space.scale);
}

void add_devices(const Staged& staged, std::span<const Variant> nodes, Space space,
                 Warnings& warnings) {
    DeviceNodes(staged, nodes, space, warnings).add();
}

}  // namespace leafcast::godot
