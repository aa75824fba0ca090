#include "leafcast/scene/scene.h"

namespace leafcast {

std::vector<vec3> Scene::points_of(const SceneFace& face) const {
    std::vector<vec3> points;
    points.reserve(face.corners.count);
    for (uint32_t i = face.corners.first; i < face.corners.end(); ++i) {
        points.push_back(vertices[corners[i]]);
    }
    return points;
}

Box Scene::bounds_of(const SceneFace& face) const {
    Box box;
    for (uint32_t i = face.corners.first; i < face.corners.end(); ++i)
        box.add(vertices[corners[i]]);
    return box;
}

}  // namespace leafcast
