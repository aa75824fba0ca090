// From a request and an input to something that can be drawn. These refuse(): call them in
// attempt().
#pragma once

#include <memory>

#include "leafcast/cook/running_level.h"
#include "run_files.h"

namespace leafcast::cli {

/// A level at the asked time, with the asked camera.
struct Shot {
    RunningLevel level;
    Camera camera;
    float duration = 1;  ///< of a model's or sprite's animation; a second for a map
    std::vector<Marker> markers{};
};

/// Returns `hour`, and refuses a level that has no time of day.
float hour_for(const Level& level, float hour);

/// The camera, with whatever the options give in place of its own.
Camera moved(Camera camera, const CameraOptions& options);

/// Gives a model by itself the sequence, skin, body and pose that were asked for.
void dress(Scene& scene, const ModelOptions& options);

/// With a model dressed as asked.
Scene scene_of(GameFiles& files, const Request& request, Warnings& warnings);
/// `level` is the scene, cooked.
Camera camera_on(const Scene& scene, const Level& level, const Request& request);
Shot shot_of(const Scene& scene, const Request& request);

/// The block of an input that is a `.leaf`, less what the request hides.
std::optional<std::vector<std::byte>> cooked_input(GameFiles& files, const Request& request,
                                                   Warnings& warnings);

/// Of any input that can be drawn. `scene` is set, unless it was already cooked.
Shot open_shot(GameFiles& files, const Request& request, Warnings& warnings,
               std::optional<Scene>* scene = nullptr);

std::unique_ptr<Renderer> make_renderer(std::optional<Backend> backend, const Level& level,
                                        const RenderSettings& settings);

}  // namespace leafcast::cli
