#include "leafcast/cook/simplify/chains.h"

#include <map>

#include "leafcast/geometry/triangle.h"
#include "leafcast/runtime/models/rig_pose.h"

namespace leafcast {
namespace {

float unlikeness(const RigPoint& a, const RigPoint& b) {
    const auto color = [](const RigPoint& point) { return widened(point.color); };
    return 4 * distance(a.uv, b.uv) + distance(color(a), color(b)) / 64;
}

/// A shape at rest, in the model's space. A rig's shape has one mesh.
MeshPart posed_part(const SceneModel& model, const BodyShape& shape) {
    std::vector<Transform> joints(model.rig.joints.size());
    RigView rig;
    rig.joints = model.rig.joints;
    rig.points = model.rig.points;
    const RigPose pose({}, rig, {}, 0, {}, joints);
    MeshPart part;
    for (uint32_t i = shape.points.first; i < shape.points.end(); ++i) {
        RigPoint& point = part.points.emplace_back(rig.points[i]);
        point.position = pose.point(i).position;
        point.normal = pack_normal(pose.point(i).normal);
    }
    const Range run = model.tables.meshes[shape.meshes.first].corners;
    const std::vector<MeshCorner>& corners = model.tables.corners;
    for (uint32_t i = run.first; i < run.end(); i += 3)
        part.triangles.push_back({corners[i].point, corners[i + 1].point, corners[i + 2].point});
    return part;
}

BodyShape add_shape(SceneModel& model, const BodyShape& whole,
                    std::span<const TriangleCorners> triangles, float error) {
    ModelTables<Vector>& tables = model.tables;
    const uint32_t first_point = size_of(model.rig.points);
    tables.meshes.push_back({tables.meshes[whole.meshes.first].skin_slot,
                             {size_of(tables.corners), 3 * size_of(triangles)}});
    std::map<uint32_t, uint16_t> numbers;
    for (const TriangleCorners& corners : triangles) {
        for (const uint32_t point : corners) {
            const auto [entry, is_new] = numbers.try_emplace(point, numbers.size());
            if (is_new)
                model.rig.points.push_back(RigPoint(model.rig.points[whole.points.first + point]));
            tables.corners.push_back({entry->second, 0, 0});
        }
    }
    return {{first_point, size_of(numbers)}, {size_of(tables.meshes) - 1, 1}, kNone, error};
}

}  // namespace

WeldedPart::WeldedPart(const MeshPart& part) : part_(part) {
    std::map<std::array<float, 3>, uint32_t> numbers;
    std::vector<uint32_t> place_of;
    for (const RigPoint& point : part.points) {
        const vec3 place = point.position;
        const auto [entry, is_new] =
            numbers.try_emplace({place.x, place.y, place.z}, size_of(places_));
        if (is_new) {
            places_.push_back(place);
            points_.emplace_back();
        }
        points_[entry->second].push_back(size_of(place_of));
        place_of.push_back(entry->second);
    }
    Triangles all;
    for (const TriangleCorners& corners : part.triangles) {
        for (const uint32_t point : corners) all.push_back(place_of[point]);
    }
    pieces_ = pieces_of(all, places_.size());
}

std::vector<TriangleCorners> WeldedPart::within(float error) const {
    std::vector<TriangleCorners> triangles;
    for (const Triangles& piece : pieces_) {
        const Triangles kept = simplest(piece, places_, error);
        for (size_t first = 0; first < kept.size(); first += 3) {
            const vec3 front = front_of(
                {places_[kept[first]], places_[kept[first + 1]], places_[kept[first + 2]]});
            const vec3 normal = front / std::max(length(front), 1e-20F);
            // Of the points at a corner, one that faces its way, on the first corner's side of any
            // seam.
            TriangleCorners& corners = triangles.emplace_back();
            for (size_t i = 0; i < 3; ++i) {
                corners[i] = std::ranges::min(points_[kept[first + i]], {}, [&](uint32_t each) {
                    const RigPoint& point = part_.points[each];
                    return (i == 0 ? 0 : unlikeness(point, part_.points[corners[0]])) -
                           dot(widened(point.normal), normal);
                });
            }
        }
    }
    return triangles;
}

std::vector<float> error_ladder(float radius) {
    std::vector<float> errors;
    for (const float part : {128.0F, 64.0F, 32.0F, 22.0F, 16.0F, 11.0F, 8.0F, 5.6F, 4.0F, 2.8F})
        errors.push_back(radius / part);
    return errors;
}

void add_simpler_shapes(SceneModel& model) {
    constexpr size_t kFewest = 24;
    std::vector<BodyShape>& shapes = model.tables.shapes;
    for (uint32_t index = 0, count = size_of(shapes); index < count; ++index) {
        const BodyShape whole = shapes[index];
        const MeshPart part = posed_part(model, whole);
        const WeldedPart welded(part);
        Box box;
        for (const RigPoint& point : part.points) box.add(point.position);
        if (model.tables.skins[model.tables.meshes[whole.meshes.first].skin_slot].flat) {
            shapes[index].simpler = size_of(shapes);
            shapes.push_back(add_shape(model, whole, {}, kOutlineError * length(box.size()) / 2));
            continue;
        }
        size_t triangles = part.triangles.size();
        uint32_t last = index;
        for (const float error : error_ladder(length(box.size()) / 2)) {
            if (triangles <= kFewest) break;
            const std::vector<TriangleCorners> kept = welded.within(error);
            if (kept.empty() || kept.size() > triangles * 3 / 5) continue;
            triangles = kept.size();
            last = shapes[last].simpler = size_of(shapes);
            shapes.push_back(add_shape(model, whole, kept, error));
        }
    }
}

}  // namespace leafcast
