#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

/// Finds the floor under entities, and refuses a map in which that is too much work.
class Floors {
public:
    explicit Floors(const Scene& scene) : scene_(scene) {}

    /// How far a box drops before it rests on the world or on one of the scene's solid brushes.
    /// None if it finds no floor within `reach`.
    std::optional<float> fall_of(const Box& box, float reach);

private:
    const Scene& scene_;
    uint64_t steps_ = 0;
};

}  // namespace leafcast
