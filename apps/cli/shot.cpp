#include "shot.h"

#include "leafcast/cook/framing.h"
#include "leafcast/formats/identify.h"
#include "leafcast/leaf/leaf_file.h"
#include "leafcast/render/gl/gl_renderer.h"
#include "leafcast/render/soft/soft_renderer.h"
#include "leafcast/scene/map/cameras.h"
#include "source.h"

namespace leafcast::cli {
namespace {

std::vector<Marker> markers_of(const Scene& scene) {
    std::vector<bool> has_a_shape(scene.entities.size());
    for (const SceneBrush& brush : scene.brushes) has_a_shape[brush.entity] = true;
    for (const Actor& actor : scene.actors) {
        if (scene.has_map() && actor.visible) has_a_shape[actor.entity] = true;
    }
    std::vector<Marker> markers;
    for (uint32_t i = 0; i < scene.entities.size(); ++i) {
        if (!has_a_shape[i] && scene.entities[i].has("origin"))
            markers.push_back({i, scene.entities[i].vector("origin")});
    }
    return markers;
}

/// What is not asked for stays as the level has it.
void set_up(World& world, const Request& request) {
    world.set_culling(request.culling);
    world.set_detail(request.detail_in_picture());
    if (request.camera.hour) world.set_hour(hour_for(world.level(), *request.camera.hour));
    if (request.camera.time) world.set_time(*request.camera.time);
    world.set_look(request.look.over(world.level().settings->look));
}

/// Edits a cooked block. A Level views it as constant, hence the casts.
void hide(std::span<std::byte> block, const SceneOptions& shown) {
    Level level = Level::in(block);
    for (const Actor& actor : level.actors) {
        const bool is_sprite = level.model_header(actor.model).settings.kind == ModelKind::Sprite;
        if (!(is_sprite ? shown.sprites : shown.models)) const_cast<Actor&>(actor).visible = false;
    }
    for (const SoundEntry& entry : level.sounds) {
        if (!shown.sounds) const_cast<SoundEntry&>(entry) = {{}, {}, entry.codec};
    }
    for (const DecalPiece& piece : level.decals) {
        if (!shown.decals) const_cast<DecalPiece&>(piece).brush = kNone;
    }
}

/// Of several inputs, some may have a use for it.
void warn_of_idle(bool is_given, std::string_view options, std::string_view cause,
                  const Request& request, Warnings& warnings) {
    if (std::error_code ignored; is_given && request.inputs.size() == 1 &&
                                 !std::filesystem::is_directory(request.inputs[0], ignored))
        warnings.push_back(diagnose(Code::IgnoredOption, "{} cannot be used: {}", options, cause));
}

constexpr std::string_view kModelOptions = "--sequence, --skin, --body, --blend and --controllers";

}  // namespace

float hour_for(const Level& level, float hour) {
    if (level.land.empty())
        refuse(Code::WrongKind, "--hour is for open worlds, and this has no land");
    return hour;
}

Camera moved(Camera camera, const CameraOptions& options) {
    camera.eye = options.eye.value_or(camera.eye);
    camera.angles = options.angles.value_or(camera.angles);
    camera.fov = options.fov.value_or(camera.fov);
    if (options.cut) camera.roof_cut = options.cut;
    camera.pvs_at = options.pvs_at;
    return camera;
}

void dress(Scene& scene, const ModelOptions& options) {
    const SceneModel& model = scene.models[0];
    const ModelTables<Vector>& tables = model.tables;
    if (tables.settings.kind == ModelKind::Sprite) return;
    Actor& actor = scene.actors[0];
    if (options.sequence) {
        const std::optional<uint32_t> found = model.find_sequence(*options.sequence);
        if (!found)
            refuse(Code::BadIndex, "it has no sequence {}, only {}", *options.sequence,
                   some_of(model.names.sequences));
        actor.playback.sequence = *found;
    }
    uint64_t bodies = 1;
    for (const BodyPart& part : tables.parts)
        bodies = std::max(bodies, uint64_t{part.base} * part.shapes.count);
    if (options.body >= bodies)
        refuse(Code::BadIndex, "it has no body {}: the last is {}", options.body, bodies - 1);
    if (options.skin >= tables.skin_families()) {
        refuse(Code::BadIndex, "it has no skin {}: the last is {}", options.skin,
               tables.skin_families() - 1);
    }
    actor.body = options.body;
    actor.skin = options.skin;
    actor.playback.blend = options.blend;
    actor.playback.controllers = options.controllers;
}

Scene scene_of(GameFiles& files, const Request& request, Warnings& warnings) {
    Scene scene = load_input(files, request, warnings);
    const bool is_sprite =
        !scene.has_map() && scene.models[0].tables.settings.kind == ModelKind::Sprite;
    warn_of_idle((scene.has_map() || is_sprite) && request.model != ModelOptions(), kModelOptions,
                 "it is not a model", request, warnings);
    if (!scene.has_map()) {
        if (request.camera.overview)
            refuse(Code::WrongKind,
                   "--overview is for maps; see anything else from above with --angles=90,90,0");
        dress(scene, request.model);
        if (!request.camera.eye && !request.camera.angles) start_where_it_shows(scene);
    }
    return scene;
}

Camera camera_on(const Scene& scene, const Level& level, const Request& request) {
    const CameraOptions& asked = request.camera;
    const float aspect = request.cell().aspect();
    const Camera camera =
        moved(asked.overview ? overview_camera(scene, aspect) : scene.start, asked);
    return !scene.is_one_model() || asked.eye || (scene.has_own_camera && !asked.angles)
               ? camera
               : framed(camera, level, scene.actors[0], aspect);
}

Shot shot_of(const Scene& scene, const Request& request) {
    Shot shot{RunningLevel(scene), {}};
    shot.camera = camera_on(scene, shot.level.level(), request);
    if (request.show.hidden || request.command == Command::View) shot.markers = markers_of(scene);
    set_up(shot.level.world(), request);
    if (scene.is_one_model()) shot.duration = duration_of(shot.level.level(), scene.actors[0]);
    return shot;
}

std::optional<std::vector<std::byte>> cooked_input(GameFiles& files, const Request& request,
                                                   Warnings& warnings) {
    const File file = require(files.input());
    if (identify(require(file.read(0, kSignatureBytes))) != FileKind::Leaf) return std::nullopt;
    std::vector<std::byte> block = require(read_leaf(require(file.read())));
    hide(block, request.scene);
    warn_of_idle(request.model != ModelOptions(), kModelOptions, "it is cooked already", request,
                 warnings);
    warn_of_idle(!request.scene.random_tiles, "--no-random-tiles", "it is cooked already", request,
                 warnings);
    return block;
}

Shot open_shot(GameFiles& files, const Request& request, Warnings& warnings,
               std::optional<Scene>* scene) {
    if (std::optional<std::vector<std::byte>> block = cooked_input(files, request, warnings)) {
        if (request.camera.overview)
            refuse(Code::WrongKind, "--overview needs the map that this was cooked from");
        Shot shot{RunningLevel(std::move(*block)), {}};
        shot.camera = moved(start_camera(shot.level.level()), request.camera);
        set_up(shot.level.world(), request);
        return shot;
    }
    Scene loaded = scene_of(files, request, warnings);
    Shot shot = shot_of(loaded, request);
    if (scene) *scene = std::move(loaded);
    return shot;
}

std::unique_ptr<Renderer> make_renderer(std::optional<Backend> backend, const Level& level,
                                        const RenderSettings& settings) {
    if (backend == Backend::Gl) return require(GlRenderer::create(level, settings));
    return std::make_unique<SoftRenderer>(settings);
}

}  // namespace leafcast::cli
