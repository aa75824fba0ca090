#include "leafcast/formats/gltf/reader.h"

#include <glm/gtc/color_space.hpp>
#include <glm/matrix.hpp>
#include <numeric>
#include <unordered_map>

#include "leafcast/base/limits.h"
#include "leafcast/formats/gltf/skeleton.h"
#include "leafcast/formats/gltf/skins.h"

namespace leafcast::gltf_in {
namespace {

/// Anticlockwise from the front, as glTF has them.
using Corners = std::array<uint32_t, 3>;

std::vector<Corners> triangles_of(GltfFile& file, const tinygltf::Primitive& primitive,
                                  size_t points) {
    Elements indices{1, std::vector<double>(points)};
    std::iota(indices.numbers.begin(), indices.numbers.end(), 0);
    if (primitive.indices >= 0) indices = file.elements(primitive.indices, 1);
    const auto point = [&](size_t i) {
        const double index = indices.numbers[i];
        if (index < 0 || index >= static_cast<double>(points))
            refuse(Code::BadIndex, "a triangle has point {}, but its mesh has {}", index, points);
        return static_cast<uint32_t>(index);
    };
    std::vector<Corners> triangles;
    for (size_t i = 2; i < indices.numbers.size(); ++i) {
        if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            triangles.push_back({point(0), point(i - 1), point(i)});
        } else if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
            triangles.push_back({point(i - 2 + i % 2), point(i - 1 - i % 2), point(i)});
        } else if (i % 3 == 2) {
            triangles.push_back({point(i - 2), point(i - 1), point(i)});
        }
    }
    return triangles;
}

void set_weights(RigPoint& point, vec4 joints, vec4 weights, std::span<const uint16_t> skin) {
    std::array<int, 4> order{0, 1, 2, 3};
    std::ranges::stable_sort(order, std::greater(), [&](int i) { return weights[i]; });
    weights = max(weights, 0.0F);
    const float sum = weights.x + weights.y + weights.z + weights.w;
    // The heaviest takes what rounding leaves.
    point.weights = {255};
    for (size_t i = 0; i < order.size(); ++i) {
        const auto weight =
            static_cast<uint8_t>(sum > 0 ? std::lround(255 * weights[order[i]] / sum) : 0);
        if (i > 0 && weight == 0) break;
        if (joints[order[i]] < 0 || joints[order[i]] >= static_cast<float>(skin.size()))
            refuse(Code::BadIndex, "a point has joint {}, but its skin has {}", joints[order[i]],
                   skin.size());
        point.joints[i] = skin[static_cast<size_t>(joints[order[i]])];
        if (i == 0) continue;
        point.weights[i] = weight;
        point.weights[0] -= weight;
    }
}

class FigureReader {
public:
    FigureReader(Bytes bytes, const ReadNamed& read_named, Warnings& warnings)
        : file_(bytes, read_named),
          skeleton_(file_, figure_),
          coats_(file_, figure_, warnings),
          warnings_(warnings) {}

    FigureFile read() && {
        const tinygltf::Model& model = file_.model;
        for (const int number : skeleton_.shown_nodes) {
            const tinygltf::Node& node = GltfFile::at(model.nodes, number, "node");
            if (node.camera >= 0 && !figure_.camera) take_camera(number, node);
            if (node.mesh < 0) continue;
            for (const tinygltf::Primitive& primitive :
                 GltfFile::at(model.meshes, node.mesh, "mesh").primitives)
                add_primitive(number, node, primitive);
        }
        if (!file_.unsupported.empty())
            warnings_.push_back(
                diagnose(Code::NotShown, "not shown: {:.1000}", joined(file_.unsupported, ", ")));
        if (figure_.tables.corners.empty()) refuse(Code::BadValue, "its scene has no triangles");
        figure_.format = "glTF";
        figure_.tables.settings.kind = FigureKind::Rigged;
        figure_.tables.settings.skin_slots = size_of(figure_.tables.skins);
        return std::move(figure_);
    }

private:
    void take_camera(int number, const tinygltf::Node& node) {
        const tinygltf::PerspectiveCamera& lens =
            GltfFile::at(file_.model.cameras, node.camera, "camera").perspective;
        const glm::mat4 place = skeleton_.at_rest(number);
        const vec3 forward = -place[2];
        if (!(lens.yfov > 0 && lens.yfov < 3) || !(length(forward) > 0))
            return void(file_.unsupported.insert("a parallel camera"));
        const double aspect = lens.aspectRatio > 0 ? lens.aspectRatio : 4.0 / 3;
        figure_.camera = {
            {checked(place[3].x), checked(place[3].y), checked(place[3].z)},
            degrees(vec3(std::atan2(-forward.z, length(vec2(forward))),
                         std::atan2(forward.y, forward.x), 0)),
            std::clamp(checked(glm::degrees(2 * std::atan(std::tan(lens.yfov / 2) * aspect))), 1.0F,
                       179.0F)};
    }

    /// None if the primitive lacks it.
    Elements attribute(const tinygltf::Primitive& primitive, const std::string& name, size_t width,
                       std::optional<size_t> count) {
        const auto found = primitive.attributes.find(name);
        if (found == primitive.attributes.end()) return {};
        Elements elements = file_.elements(found->second, width);
        if (count && elements.size() != count)
            refuse(Code::BadValue, "a mesh has {} of {} for {} points", elements.size(), name,
                   *count);
        return elements;
    }

    void add_primitive(int number, const tinygltf::Node& node,
                       const tinygltf::Primitive& primitive) {
        check_limit(++primitives_, limits::kRigPrimitives, "primitives as placed");
        if (primitive.mode >= 0 && primitive.mode < TINYGLTF_MODE_TRIANGLES)
            return void(file_.unsupported.insert("points and lines"));
        if (!primitive.targets.empty()) file_.unsupported.insert("morph targets");
        if (primitive.attributes.contains("JOINTS_1"))
            file_.unsupported.insert("a point's joints past the fourth");
        const Coat& coat = coats_.of(primitive.material);
        const Elements positions = attribute(primitive, "POSITION", 3, {});
        const size_t count = positions.size();
        check_limit(count, limits::kRigPoints, "points");
        const Elements normals = attribute(primitive, "NORMAL", 3, count);
        const Elements uvs = attribute(primitive, formatted("TEXCOORD_{}", coat.uv_set), 2, count);
        const Elements colors = attribute(primitive, "COLOR_0", 3, count);
        const Elements joints = attribute(primitive, "JOINTS_0", 4, count);
        const Elements weights = attribute(primitive, "WEIGHTS_0", 4, count);
        // A skinned mesh goes where its joints do, wherever its own node is.
        const bool is_skinned = node.skin >= 0 && joints.size() > 0 && weights.size() > 0;
        const Skeleton::Placing placing =
            is_skinned ? Skeleton::Placing{0, glm::mat4(1)} : skeleton_.placing_of(number);
        const glm::mat3 turn_normal = transpose(inverse(glm::mat3(placing.matrix)));

        std::vector<RigPoint> points(count);
        for (size_t i = 0; i < count; ++i) {
            RigPoint& point = points[i];
            const vec3 position = placing.matrix * vec4(vec3(positions.at(i)), 1);
            point.position = {checked(position.x), checked(position.y), checked(position.z)};
            point.normal = pack_normal(turn_normal * vec3(normals.at(i)));
            point.uv = clamp(coat.uv_transform * vec3(vec2(uvs.at(i)), 1), -limits::kCoordinate,
                             limits::kCoordinate);
            // Textures are multiplied as they are stored, so colours take their curve.
            const glm::vec<4, uint8_t> color =
                255.0F *
                    convertLinearToSRGB(clamp(coat.color * colors.at(i, vec4(1)), 0.0F, 1.0F)) +
                0.5F;
            point.color = {color.r, color.g, color.b, color.a};
            point.weights = {255};
            point.joints = {placing.joint};
            if (is_skinned)
                set_weights(point, joints.at(i), weights.at(i), skeleton_.joints_of(node.skin));
        }
        std::vector<Corners> triangles = triangles_of(file_, primitive, count);
        if (!is_skinned && determinant(glm::mat3(skeleton_.at_rest(number))) < 0)
            turn_over(triangles);
        const auto add_side = [&] {
            add_triangles(node.name, points, triangles, coat.skin_slot,
                          normals.size() == 0 && coat.is_lit);
        };
        add_side();
        if (!coat.two_sided) return;
        turn_over(triangles);
        for (RigPoint& point : points) {
            for (int8_t& part : point.normal) part = static_cast<int8_t>(-part);
        }
        add_side();
    }

    static void turn_over(std::vector<Corners>& triangles) {
        for (Corners& corners : triangles) std::swap(corners[1], corners[2]);
    }

    void start_part(const std::string& name, uint32_t skin_slot) {
        FigureTables<Vector>& tables = figure_.tables;
        tables.parts.push_back({{size_of(tables.shapes), 1}, 1});
        tables.shapes.push_back({{size_of(figure_.rig.points), 0}, {size_of(tables.meshes), 1}});
        tables.meshes.push_back({skin_slot, {size_of(tables.corners), 0}});
        figure_.names.parts.push_back(name.substr(0, 64));
        figure_.names.shapes.push_back(figure_.names.parts.back());
    }

    uint16_t add_point(const RigPoint& point) {
        check_limit(figure_.rig.points.size() + 1, limits::kRigPoints, "points as placed");
        figure_.rig.points.push_back(point);
        for (size_t i = 0; i < point.weights.size() && point.weights[i] != 0; ++i)
            figure_.rig.joints[point.joints[i]].bounds.add(point.position);
        return static_cast<uint16_t>(figure_.tables.shapes.back().points.count++);
    }

    /// In parts that the console has room for. Those of a `flat` mesh share no point.
    void add_triangles(const std::string& name, std::span<const RigPoint> points,
                       std::span<const Corners> triangles, uint32_t skin_slot, bool flat) {
        constexpr uint32_t kPartPoints = 4096;
        FigureTables<Vector>& tables = figure_.tables;
        check_limit(tables.corners.size() / 3 + triangles.size(), limits::kRigTriangles,
                    "triangles as placed");
        std::unordered_map<uint32_t, uint16_t> in_part;
        for (const Corners& corners : triangles) {
            if (&corners == triangles.data() ||
                tables.shapes.back().points.count + 3 > kPartPoints) {
                start_part(name, skin_slot);
                in_part.clear();
            }
            const auto [a, b, c] = corners;
            for (const uint32_t index : {a, c, b}) {
                if (flat || !in_part.contains(index)) {
                    RigPoint point = points[index];
                    if (flat)
                        point.normal = pack_normal(cross(points[b].position - points[a].position,
                                                         points[c].position - points[a].position));
                    in_part[index] = add_point(point);
                }
                tables.corners.push_back({in_part[index], 0, 0});
            }
            tables.meshes.back().corners.count += 3;
        }
    }

    FigureFile figure_;
    GltfFile file_;
    Skeleton skeleton_;
    Coats coats_;
    Warnings& warnings_;
    uint32_t primitives_ = 0;
};

}  // namespace
}  // namespace leafcast::gltf_in

namespace leafcast {

Result<FigureFile> read_gltf(Bytes file, const ReadNamed& read_named, Warnings& warnings) {
    return attempt([&] { return gltf_in::FigureReader(file, read_named, warnings).read(); });
}

}  // namespace leafcast
