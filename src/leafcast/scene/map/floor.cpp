#include "leafcast/scene/map/floor.h"

#include "leafcast/core/limits.h"
#include "leafcast/geometry/polygon.h"

namespace leafcast {
namespace {

class FloorFinder {
public:
    /// `shaft` is the space that the box's bottom may pass through.
    FloorFinder(const Scene& scene, const Box& shaft) : scene_(scene), shaft_(shaft) {}

    void search(Child child, const Transform& placement) {
        if (is_leaf(child)) return;
        ++steps_;
        const BspNode& node = scene_.nodes[node_of(child)];
        const Plane plane = placement.to_world(scene_.planes[node.plane]);
        const float height = plane.height_of(shaft_.center());
        const float reach = shaft_.reach(plane.normal);
        for (uint32_t i = node.faces.first; std::abs(height) <= reach && i < node.faces.end();
             ++i) {
            consider(scene_.faces[i], placement);
        }
        if (height >= -reach) search(node.children[0], placement);
        if (height <= reach) search(node.children[1], placement);
    }

    [[nodiscard]] std::optional<float> highest() const { return highest_; }
    [[nodiscard]] uint64_t steps() const { return steps_; }

private:
    void consider(const SceneFace& face, const Transform& placement) {
        steps_ += face.corners.count;
        if (placement.turn(scene_.plane_of(face).normal).z <= 0 ||
            scene_.material_of(face).kind == MaterialKind::Water ||
            !placement.to_world(scene_.bounds_of(face)).overlaps(shaft_)) {
            return;
        }
        std::vector<vec3> polygon = scene_.points_of(face);
        for (vec3& point : polygon) point = placement.to_world(point);
        for (int axis = 0; axis < 3; ++axis) {
            for (const Plane& wall : {Plane::across(axis, shaft_.min[axis]),
                                      Plane::across(axis, shaft_.max[axis]).flipped()}) {
                std::vector<vec3> room(polygon.size() + 1);
                room.resize(clip_polygon(polygon, wall, room).size());
                polygon = std::move(room);
            }
        }
        if (polygon.empty()) return;
        highest_ = Box::around(polygon).max.z;
        shaft_.min.z = std::min(*highest_, shaft_.max.z);
    }

    const Scene& scene_;
    Box shaft_;
    std::optional<float> highest_;
    uint64_t steps_ = 0;
};

}  // namespace

std::optional<float> Floors::fall_of(const Box& box, float reach) {
    constexpr float kClearance = 0.5F;  // so that it slides past a ledge that it only touches
    const Box shaft{box.min + vec3(kClearance, kClearance, -reach),
                    {vec2(box.max) - kClearance, box.min.z}};
    FloorFinder finder(scene_, shaft);
    finder.search(scene_.brush_models[0].root, {});
    for (const BrushEntity& brush : scene_.brushes) {
        const BspModel& model = scene_.brush_models[brush.model];
        if (brush.visible && brush.contents == Contents::Solid &&
            brush.placement.to_world(model.bounds).overlaps(shaft)) {
            finder.search(model.root, brush.placement);
        }
    }
    steps_ += finder.steps() + scene_.brushes.size();
    check_limit(steps_, limits::kFloorSteps, "steps in dropping entities to the floor");
    const std::optional<float> floor = finder.highest();
    return floor ? std::optional(box.min.z - *floor) : std::nullopt;
}

}  // namespace leafcast
