#include "leafcast/formats/gltf/rigging.h"

#include <glm/matrix.hpp>
#include <unordered_map>

#include "leafcast/core/limits.h"
#include "leafcast/level/land.h"

namespace leafcast::gltf_in {
namespace {

void start_part(ModelFile& model, const std::string& name, uint32_t skin_slot) {
    ModelTables<Vector>& tables = model.tables;
    tables.parts.push_back({{size_of(tables.shapes), 1}, 1});
    tables.shapes.push_back({{size_of(model.rig.points), 0}, {size_of(tables.meshes), 1}});
    tables.meshes.push_back({skin_slot, {size_of(tables.corners), 0}});
    model.names.parts.push_back(name.substr(0, 64));
    model.names.shapes.push_back(model.names.parts.back());
}

uint16_t add_point(ModelFile& model, const RigPoint& point) {
    check_limit(model.rig.points.size() + 1, limits::kRigPoints, "points as placed");
    model.rig.points.push_back(point);
    for (size_t i = 0; i < point.weights.size() && point.weights[i] != 0; ++i)
        model.rig.joints[point.joints[i]].bounds.add(point.position);
    return static_cast<uint16_t>(model.tables.shapes.back().points.count++);
}

/// Adds the triangles as body parts, each with few enough points for the console.
void add_triangles(ModelFile& model, const std::string& name, const MeshPart& part) {
    ModelTables<Vector>& tables = model.tables;
    check_limit(tables.corners.size() / 3 + part.triangles.size(), limits::kRigTriangles,
                "triangles as placed");
    std::unordered_map<uint32_t, uint16_t> in_part;
    for (const TriangleCorners& corners : part.triangles) {
        if (&corners == part.triangles.data() ||
            tables.shapes.back().points.count + 3 > Fragment::kMostPoints) {
            start_part(model, name, part.skin_slot);
            in_part.clear();
        }
        for (const uint32_t index : corners) {
            if (!in_part.contains(index)) in_part[index] = add_point(model, part.points[index]);
            tables.corners.push_back({in_part[index], 0, 0});
        }
        tables.meshes.back().corners.count += 3;
    }
}

}  // namespace

void add_node_to_model(GltfFile& file, Skeleton& skeleton, Coats& coats, int number,
                       ModelFile& model) {
    const tinygltf::Node& node = GltfFile::at(file.model.nodes, number, "node");
    const bool skinned = is_skinned(file, node);
    for (MeshPart& part : parts_of_node(file, skeleton, coats, number)) {
        // A skinned mesh goes where its joints do, wherever its own node is.
        if (!skinned) {
            const auto& [joint, matrix] = skeleton.placing_of(number);
            const Transform placement{matrix[0], matrix[1], matrix[2], matrix[3]};
            for (RigPoint& point : part.points) {
                const vec3 position = placement.to_world(point.position);
                point.position = {checked(position.x), checked(position.y), checked(position.z)};
                point.normal = pack_normal(placement.for_normals().turn(widened(point.normal)));
                point.joints = {joint};
            }
            if (determinant(glm::mat3(skeleton.at_rest(number))) < 0) part.turn_over();
        }
        add_triangles(model, node.name, part);
        if (!part.two_sided) continue;
        part.turn_over();
        for (RigPoint& point : part.points) point.normal = pack_normal(-widened(point.normal));
        add_triangles(model, node.name, part);
    }
}

}  // namespace leafcast::gltf_in
