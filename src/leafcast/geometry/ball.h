#pragma once

#include "leafcast/geometry/box.h"

namespace leafcast {

struct Ball {
    vec3 centre;
    float radius;

    /// About the middle of their box. There must be some.
    static Ball around(std::span<const vec3> points) {
        Ball ball{Box::around(points).center(), 0};
        for (const vec3 point : points)
            ball.radius = std::max(ball.radius, distance(ball.centre, point));
        return ball;
    }

    /// Likewise, with room to spare: so that no rounding rejects it and keeps one of them.
    static Ball around(std::span<const Ball> balls) {
        Box box;
        for (const Ball& each : balls) box.add(each.box());
        Ball ball{box.center(), 0};
        for (const Ball& each : balls)
            ball.radius = std::max(ball.radius, distance(ball.centre, each.centre) + each.radius);
        ball.radius += 0.01F + 1e-5F * (ball.radius + length(ball.centre));
        return ball;
    }

    [[nodiscard]] Box box() const { return {centre - radius, centre + radius}; }
};

}  // namespace leafcast
