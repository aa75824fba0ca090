#pragma once

#include "leafcast/geometry/box.h"

namespace leafcast {

struct Sphere {
    vec3 centre;
    float radius;

    /// A bounding sphere, centred on the points' bounding box. There must be at least one point.
    static Sphere around(std::span<const vec3> points) {
        Sphere sphere{Box::around(points).center(), 0};
        for (const vec3 point : points)
            sphere.radius = std::max(sphere.radius, distance(sphere.centre, point));
        return sphere;
    }

    /// A bounding sphere of spheres. It has a small margin, so that rounding cannot make a test
    /// reject it and yet accept one of them.
    static Sphere around(std::span<const Sphere> spheres) {
        Box box;
        for (const Sphere& each : spheres) box.add(each.box());
        Sphere sphere{box.center(), 0};
        for (const Sphere& each : spheres)
            sphere.radius =
                std::max(sphere.radius, distance(sphere.centre, each.centre) + each.radius);
        sphere.radius += 0.01F + 1e-5F * (sphere.radius + length(sphere.centre));
        return sphere;
    }

    [[nodiscard]] Box box() const { return {centre - radius, centre + radius}; }
};

}  // namespace leafcast
