#include "shot.h"

#include "leafcast/cook/framing.h"
#include "leafcast/render/gl/gl_renderer.h"
#include "leafcast/render/soft/soft_renderer.h"
#include "leafcast/scene/cameras.h"
#include "leafcast/scene/load.h"

namespace leafcast::cli {
namespace {

Camera camera_for(const Scene& scene, const CameraOptions& options, float aspect) {
    Camera camera = options.overview ? overview_camera(scene, aspect) : scene.start;
    camera.eye = options.eye.value_or(camera.eye);
    camera.angles = options.angles.value_or(camera.angles);
    camera.fov = options.fov.value_or(camera.fov);
    if (options.cut) camera.roof_cut = options.cut;
    camera.pvs_at = options.pvs_at;
    return camera;
}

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

}  // namespace

void dress(Scene& scene, const FigureOptions& options) {
    const SceneFigure& figure = scene.figures[0];
    const FigureTables<Vector>& tables = figure.tables;
    if (tables.settings.kind == FigureKind::Sprite) return;
    Actor& actor = scene.actors[0];
    if (options.sequence) {
        const std::optional<uint32_t> found = figure.find_sequence(*options.sequence);
        if (!found)
            refuse(Code::BadIndex, "it has no sequence {}, only {}", *options.sequence,
                   some_of(figure.names.sequences));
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

GameFiles files_of(const Path& input, const Request& request, Warnings& warnings) {
    static const DiskSource disk;
    return {disk, DiskSource::full_path(input), request.games, warnings};
}

Scene scene_of(const Path& input, const Request& request, Warnings& warnings) {
    GameFiles files = files_of(input, request, warnings);
    Scene scene = require(load_scene(files, request.scene, warnings));
    if (!scene.has_map()) {
        if (request.camera.overview)
            refuse(Code::WrongKind,
                   "--overview is for maps; see a model from above with --angles=90,90,0");
        dress(scene, request.figure);
    }
    return scene;
}

Shot shot_of(const Scene& scene, const Request& request) {
    const CameraOptions& camera = request.camera;
    const float aspect = request.cell().aspect();
    Shot shot{RunningLevel(scene), camera_for(scene, camera, aspect)};
    if (request.show.hidden || request.command == Command::View) shot.markers = markers_of(scene);
    shot.level.world().set_culling(request.culling);
    shot.level.world().set_time(camera.time);
    shot.level.world().set_look(request.look);
    if (!scene.has_map()) {
        shot.duration = duration_of(shot.level.level(), scene.actors[0]);
        if (!camera.eye)
            shot.camera = framed(shot.camera, shot.level.level(), scene.actors[0], aspect);
    }
    return shot;
}

std::unique_ptr<Renderer> make_renderer(std::optional<Backend> backend, const Level& level,
                                        const RenderSettings& settings) {
    if (backend == Backend::Gl) return require(GlRenderer::create(level, settings));
    return std::make_unique<SoftRenderer>(settings);
}

}  // namespace leafcast::cli
