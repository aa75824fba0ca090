#include "leafcast/cook/cooked_input.h"

#include "leafcast/cook/cook.h"
#include "leafcast/cook/framing.h"
#include "leafcast/leaf/block.h"

namespace leafcast {
namespace {

/// Stores how the level starts. A level that has no table for that is repacked with one, if needed.
void set_start_mode(std::vector<std::byte>& block, const CameraOptions& asked) {
    Level level = Level::in(block);
    StartMode mode = level.how_it_starts();
    mode.is_frozen |= asked.frozen;
    mode.runs_up =
        (mode.runs_up || asked.time) && !mode.is_frozen && !level.game_entities.all.empty();
    if (mode.runs_up && level.settings->start_time > limits::kRunUpSeconds)
        refuse(Code::OverLimit,
               "--time runs the level, for at most {} seconds: add --frozen to set only its clock",
               limits::kRunUpSeconds);
    if (!level.start_mode.empty()) {
        in_block(block, level.start_mode[0]) = mode;
    } else if (mode.runs_up || mode.is_frozen) {
        level.start_mode = std::span(&mode, 1);
        block = pack_level(level);
    }
}

}  // namespace

Camera moved(Camera camera, const CameraOptions& options) {
    camera.eye = options.eye.value_or(camera.eye);
    camera.angles = options.angles.value_or(camera.angles);
    camera.fov = options.fov.value_or(camera.fov);
    if (options.cut) camera.roof_cut = options.cut;
    camera.pvs_at = options.pvs_at;
    return camera;
}

std::string options_for(const Camera& camera) {
    const auto text_of = [](vec3 vector) {
        return formatted("{:.2f},{:.2f},{:.2f}", vector.x, vector.y, vector.z);
    };
    return formatted("--at={} --angles={} --fov {:.4g}{}", text_of(camera.eye),
                     text_of(camera.angles), camera.fov,
                     camera.pvs_at ? " --pvs-at=" + text_of(*camera.pvs_at) : "");
}

void hide(std::span<std::byte> block, const SceneOptions& shown) {
    const Level level = Level::in(block);
    for (const Actor& actor : level.actors) {
        const bool is_sprite = level.model_header(actor.model).settings.kind == ModelKind::Sprite;
        if (!(is_sprite ? shown.sprites : shown.models)) in_block(block, actor).visible = false;
    }
    for (const SoundEntry& entry : level.sounds) {
        if (!shown.sounds) in_block(block, entry) = {{}, {}, entry.codec};
    }
    for (const DecalPiece& piece : level.decals) {
        if (!shown.decals) in_block(block, piece).brush = kNone;
    }
}

CookedInput cook_input(Scene scene, const CameraOptions& asked, float aspect) {
    if (!scene.has_map() && asked.overview)
        refuse(Code::WrongKind,
               "--overview is for maps; see anything else from above with --angles=90,90,0");
    if (!scene.has_map() && !asked.eye && !asked.angles) start_where_it_shows(scene);
    CookedInput cooked{cook(scene)};
    if (scene.has_map()) cooked.overview = overview_of(scene);
    cooked.camera = moved(
        cooked.overview && asked.overview ? cooked.overview->camera(aspect) : scene.start, asked);
    if (!scene.is_one_model()) return cooked;

    const Level level = Level::in(cooked.block);
    cooked.is_framed = !asked.eye && (!scene.has_own_camera || asked.angles);
    if (cooked.is_framed) cooked.camera = framed(cooked.camera, level, scene.actors[0], aspect);
    cooked.duration = duration_of(level, scene.actors[0]);
    cooked.model = std::move(scene.models[0].names);
    return cooked;
}

void store_camera(CookedInput& cooked) {
    LevelSettings& settings = in_block(cooked.block, *Level::in(cooked.block).settings);
    settings.start_eye = cooked.camera.eye;
    settings.start_angles = cooked.camera.angles;
    settings.start_fov = cooked.camera.fov;
}

void set_start(std::vector<std::byte>& block, const CameraOptions& asked, const LookOptions& look) {
    const Level level = Level::in(block);
    LevelSettings& settings = in_block(block, *level.settings);
    if (asked.hour) {
        if (level.land.empty())
            refuse(Code::WrongKind, "--hour is for open worlds, and this has no land");
        in_block(block, *reinterpret_cast<const LandHeader*>(level.land_block.data()))
            .settings.hour = *asked.hour;
    }
    settings.look = look.over(settings.look);
    settings.starts_still |= asked.time.has_value();
    settings.start_time = asked.time.value_or(settings.start_time);
    set_start_mode(block, asked);
}

std::vector<Entity> entities_of(const Level& level) {
    std::vector<Entity> entities(level.map_entities.size());
    for (uint32_t i = 0; i < entities.size(); ++i) {
        for (const KeyValue& pair : level.keys_of(i))
            entities[i].keys.emplace_back(level.text_at(pair.key), level.text_at(pair.value));
    }
    return entities;
}

}  // namespace leafcast
