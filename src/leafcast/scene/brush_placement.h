#pragma once

#include <unordered_map>

#include "leafcast/scene/brush_classes.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// Works out where brush entities stand as the level starts.
class BrushPlacer {
public:
    explicit BrushPlacer(const Scene& scene);

    /// `bounds` are the model's as the file states them.
    [[nodiscard]] Transform place(const Entity& entity, BrushStart start, const Box& bounds) const;

private:
    [[nodiscard]] const Entity* target_of(const Entity& entity) const;
    [[nodiscard]] vec3 door_shift(const Entity& door, vec3 size) const;

    const Scene& scene_;
    std::unordered_map<std::string_view, const Entity*> named_;
};

}  // namespace leafcast
