#include "leafcast/scene/entities/actors.h"

#include <algorithm>

#include "leafcast/scene/entities/appearance.h"
#include "leafcast/scene/entities/brushes.h"
#include "leafcast/scene/entities/definitions.h"
#include "leafcast/scene/entities/entity_class.h"
#include "leafcast/scene/entities/switches.h"
#include "leafcast/scene/map/floor.h"
#include "leafcast/scene/models/model_library.h"

namespace leafcast {
namespace {

uint32_t whole(const Entity& entity, std::string_view key, uint32_t otherwise) {
    return entity.has(key) ? static_cast<uint32_t>(std::max(entity.integer(key), 0)) : otherwise;
}

bool waits_for_trigger(const Entity& entity, Game game) {
    constexpr int kStartsOn = 1;
    return class_of(entity, game).acts_as(make_sprite) && entity.has("targetname") &&
           !entity.has_flag(kStartsOn);
}

void play_sprite(const Entity& entity, Game game, Actor& actor) {
    actor.appearance = sprite_appearance(entity, game);
    actor.playback.rate = entity.number("framerate");
    actor.playback.start_frame = entity.number("frame");
}

/// What a standing monster does, or the pose that its class names.
std::optional<uint32_t> own_sequence(const Entity& entity, const EntityClass& row,
                                     const SceneModel& model) {
    if (const std::vector<std::string_view> poses = split(row.poses, " "); !poses.empty()) {
        return model.find_sequence(
            poses[std::min<size_t>(whole(entity, "pose", 0), poses.size() - 1)]);
    }
    if (!entity.class_name().starts_with("monster_")) return std::nullopt;
    if (model.tables.settings.kind == ModelKind::Morphed) {
        for (const char* name : {"stand", "hover", "swim", "old", "walk"}) {
            if (const std::optional<uint32_t> sequence = model.find_sequence(name)) return sequence;
        }
    }
    return model.find_activity(kIdleActivity);
}

/// A Quake entity shows one frame, which moves only if it is a group.
Playback still_frame(const SceneModel& model, uint32_t frame) {
    const uint32_t pose = model.frame_poses[frame < model.frame_poses.size() ? frame : 0];
    const std::vector<Sequence>& sequences = model.tables.sequences;
    const auto index = static_cast<uint32_t>(
        std::ranges::upper_bound(sequences, pose, {}, &Sequence::first) - sequences.begin() - 1);
    return {.sequence = index,
            .start_frame = static_cast<float>(pose - sequences[index].first),
            .rate = model.activities[index] == kPlaysByItself ? 1.0F : 0};
}

Playback playback_of(const Entity& entity, const EntityClass& row, const SceneModel& model) {
    const std::optional<uint32_t> own = own_sequence(entity, row, model);
    if (model.tables.settings.kind == ModelKind::Morphed) {
        return own ? Playback{.sequence = *own}
                   : still_frame(model, whole(entity, "frame", row.frame));
    }
    Playback playback;
    // Editors write 0 on every monster, which then picks its own.
    const uint32_t asked = model.find_sequence(entity.text("sequence")).value_or(0);
    playback.sequence = asked == 0 ? own.value_or(0) : asked;
    if (entity.has("framerate")) playback.rate = entity.number("framerate");
    if (playback.sequence < model.tables.sequences.size()) {
        // The game counts 256 to a whole sequence.
        playback.start_frame =
            entity.number("frame") / 256 *
            static_cast<float>(model.tables.sequences[playback.sequence].frames - 1);
    }
    return playback;
}

class ActorBuilder {
public:
    ActorBuilder(Scene& scene, GameFiles& files, ModelLibrary& models, const SceneOptions& options,
                 Warnings& warnings)
        : scene_(scene),
          files_(files),
          options_(options),
          library_(models),
          definitions_(read_definitions(files, warnings)) {}

    void build() {
        for (uint32_t index = 0; index < scene_.entities.size(); ++index) {
            const Entity& entity = scene_.entities[index];
            const EntityClass& row = class_of(entity, scene_.game);
            if (!is_in_play(entity, scene_.game)) continue;
            if (row.may_show_a_model) add(index, row);
        }
    }

private:
    /// Returns the entity with the default keys that its class gives it.
    [[nodiscard]] Entity completed(const Entity& entity, const EntityClass& row) const {
        Entity full;
        const std::optional<Entity> defined = definitions_.of(entity);
        // Editors draw markers and lights as models too.
        const bool marker = entity.class_name().starts_with("info_") ||
                            entity.class_name() == "light" ||
                            entity.class_name().starts_with("light_");
        const std::string_view model = row.model_in(scene_.worldspawn);
        const bool known =
            !model.empty() &&
            ((!row.is_a_guess && !(defined && defined->has("model"))) || files_.find(model));
        if (known) {
            full.keys = {{"model", std::string(model)}};
        } else if (defined && !marker) {
            full = *defined;
        }
        std::ranges::copy_if(entity.keys, std::back_inserter(full.keys),
                             [](const auto& pair) { return !pair.second.empty(); });
        if (!row.model_key.empty()) full.set("model", std::string(entity.text(row.model_key)));
        return full;
    }

    /// Drops an entity to the floor. Its origin comes to rest `rests` units above it.
    vec3 resting_place(vec3 origin, float rests, const Box& footprint) {
        constexpr float kReach = 256;
        constexpr float kLift = 2;
        const vec3 bottom = origin + vec3(0, 0, kLift - rests);
        const std::optional<float> fall =
            floors_.fall_of({bottom + footprint.min, bottom + footprint.max}, kReach);
        return fall ? origin + vec3(0, 0, kLift - *fall) : origin;
    }

    void add(uint32_t index, const EntityClass& row) {
        const Entity entity = completed(scene_.entities[index], row);
        const std::string name = lower_case(entity.text("model"));
        const bool is_sprite = name.ends_with(".spr");
        const bool is_model =
            std::ranges::any_of(std::array{".mdl", ".bsp", ".glb", ".gltf"},
                                [&](const char* end) { return name.ends_with(end); });
        if (is_sprite ? !options_.sprites : !options_.models || !is_model) return;

        if (entity.number("land") != 0 && options_.bake_land &&
            library_.place_world(entity.text("model"),
                                 {.entity = index,
                                  .origin = entity.vector("origin"),
                                  .angles = entity.angles() * vec3(-1, 1, 1),
                                  .scale = entity.number("scale") > 0 ? entity.number("scale") : 1,
                                  .playback = {},
                                  .appearance = {}}))
            return;
        const ModelLibrary::Entry entry = library_.place(entity.text("model"));
        // Quake's boxes have their origin at a corner.
        const Box footprint =
            name.ends_with(".bsp") ? Box{vec3(0), {32, 32, 0}} : Box{{-16, -16, 0}, {16, 16, 0}};
        vec3 origin = entity.vector("origin");
        if (row.rests) origin = resting_place(origin, *row.rests, footprint);
        if (entry.kind == ModelLibrary::Entry::Kind::BrushModel)
            return add_brush(entity, index, entry.index, origin);

        Actor actor{.model = entry.index,
                    .entity = index,
                    .origin = origin,
                    .angles = entity.angles(),
                    .playback = {},
                    .appearance = {}};
        const SceneModel& model = scene_.models[entry.index];
        if (model.tables.settings.kind == ModelKind::Sprite || is_sprite) {
            play_sprite(entity, scene_.game, actor);
        } else {
            actor.appearance = model_appearance(entity, scene_.game);
            actor.playback = playback_of(entity, row, model);
        }
        if (model.tables.settings.kind != ModelKind::Sprite) actor.angles.x = -actor.angles.x;
        if (entry.kind == ModelLibrary::Entry::Kind::Placeholder) {
            actor.appearance = {};
        } else if (entity.number("scale") > 0) {
            actor.scale = entity.number("scale");
        }
        actor.visible = !waits_for_trigger(entity, scene_.game);
        actor.body = whole(entity, "body", row.body);
        actor.skin = whole(entity, "skin", row.skin);
        if (row.dress && entry.kind != ModelLibrary::Entry::Kind::Placeholder)
            row.dress(entity, model, actor);
        scene_.actors.push_back(actor);
    }

    void add_brush(const Entity& entity, uint32_t index, uint32_t model, vec3 origin) {
        BrushEntity& brush = scene_.brushes.emplace_back();
        brush.entity = index;
        brush.model = model;
        brush.placement = Transform::from(origin, entity.angles());
        brush.appearance = brush_appearance(entity, scene_.game);
        brush.contents = Contents::Empty;
        brush.blocks = false;
        brush.visible = !waits_for_trigger(entity, scene_.game);
    }

    Scene& scene_;
    GameFiles& files_;
    const SceneOptions& options_;
    ModelLibrary& library_;
    ClassDefaults definitions_;
    Floors floors_{scene_};
};

}  // namespace

void build_actors(Scene& scene, GameFiles& files, ModelLibrary& models, const SceneOptions& options,
                  Warnings& warnings) {
    if (options.models || options.sprites)
        ActorBuilder(scene, files, models, options, warnings).build();
}

}  // namespace leafcast
