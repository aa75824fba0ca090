#pragma once

#include "leafcast/cook/running_level.h"
#include "materials.h"

namespace leafcast::godot {

/// A scene, cooked and standing at its first moment.
struct CookedScene {
    explicit CookedScene(Scene from)
        : scene(std::move(from)),
          running(scene),
          frame(running.world().build_frame(scene.start, 1)),
          materials(frame) {}

    [[nodiscard]] const Level& level() const { return running.level(); }

    Scene scene;
    RunningLevel running;
    const Frame& frame;
    Materials materials;
};

}  // namespace leafcast::godot
