#include "shot.h"

#include "leafcast/render/gl/gl_renderer.h"
#include "leafcast/render/soft/soft_renderer.h"
#include "leafcast/scene/bsp_scene.h"
#include "leafcast/scene/cameras.h"

namespace leafcast::cli {
namespace {

Camera camera_for(const Scene& scene, const CameraOptions& options, float aspect) {
    Camera camera = options.overview ? overview_camera(scene, aspect) : scene.start;
    camera.eye = options.eye.value_or(camera.eye);
    camera.angles = options.angles.value_or(camera.angles);
    camera.fov = options.fov;
    if (options.cut) camera.roof_cut = options.cut;
    return camera;
}

}  // namespace

GameFiles files_of(const Path& input, const Request& request, Warnings& warnings) {
    static const DiskSource disk;
    return {disk, DiskSource::full_path(input), request.games, warnings};
}

Shot open_shot(const Path& input, const Request& request, Warnings& warnings) {
    GameFiles files = files_of(input, request, warnings);
    const Scene scene = require(load_scene(files, {request.random_tiles}, warnings));
    Shot shot{RunningLevel(scene), camera_for(scene, request.camera, request.picture.aspect())};
    shot.level.world().set_time(request.camera.time);
    return shot;
}

std::unique_ptr<Renderer> make_renderer(Backend backend, const Level& level,
                                        const RenderSettings& settings) {
    if (backend == Backend::Gl) return require(GlRenderer::create(level, settings));
    return std::make_unique<SoftRenderer>(level, settings);
}

}  // namespace leafcast::cli
