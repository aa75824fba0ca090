#include "leafcast/formats/gltf/primitives.h"

#include <glm/gtc/color_space.hpp>
#include <numeric>

#include "leafcast/core/limits.h"
#include "leafcast/geometry/triangle.h"

namespace leafcast::gltf_in {
namespace {

/// Anticlockwise from the front, as glTF has them.
std::vector<TriangleCorners> triangles_of(GltfFile& file, const tinygltf::Primitive& primitive,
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
    std::vector<TriangleCorners> triangles;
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

/// Reads a vertex attribute. It has no elements if the primitive lacks it.
Elements attribute(GltfFile& file, const tinygltf::Primitive& primitive, const std::string& name,
                   size_t width, std::optional<size_t> count) {
    const auto found = primitive.attributes.find(name);
    if (found == primitive.attributes.end()) return {};
    Elements elements = file.elements(found->second, width);
    if (count && elements.size() != count)
        refuse(Code::BadValue, "a mesh has {} of {} for {} points", elements.size(), name, *count);
    return elements;
}

/// Each triangle gets points of its own, with its normal.
void flatten(MeshPart& part) {
    check_limit(3 * part.triangles.size(), limits::kRigPoints, "points");
    std::vector<RigPoint> points;
    for (TriangleCorners& corners : part.triangles) {
        const auto normal = pack_normal(front_of(part.points_of(corners)));
        for (uint32_t& corner : corners) {
            points.emplace_back(part.points[corner]).normal = normal;
            corner = size_of(points) - 1;
        }
    }
    part.points = std::move(points);
}

/// Clips the triangles to where the points' interpolated alpha is at least `least`.
void cut_away_faint(MeshPart& part, const Elements& alphas, float least) {
    const auto excess = [&](uint32_t point) { return alphas.at(point, vec4(1)).a - least; };
    const auto crossing = [&](uint32_t kept, uint32_t lost) {
        const float t = excess(kept) / (excess(kept) - excess(lost));
        const RigPoint other = part.points[lost];
        RigPoint point = part.points[kept];
        point.position = mix(point.position, other.position, t);
        point.uv = mix(point.uv, other.uv, t);
        check_limit(part.points.size() + 1, limits::kRigPoints, "points");
        part.points.push_back(point);
        return size_of(part.points) - 1;
    };
    for (const TriangleCorners& corners : std::exchange(part.triangles, {})) {
        std::vector<uint32_t> outline;
        for (size_t i = 0; i < 3; ++i) {
            const uint32_t from = corners[i];
            const uint32_t to = corners[(i + 1) % 3];
            if (excess(from) >= 0) outline.push_back(from);
            if ((excess(from) >= 0) != (excess(to) >= 0))
                outline.push_back(excess(from) >= 0 ? crossing(from, to) : crossing(to, from));
        }
        for (size_t i = 2; i < outline.size(); ++i)
            part.triangles.push_back({outline[0], outline[i - 1], outline[i]});
    }
}

/// The highest alpha of any point, rounded up to sixteenths so that like primitives share a coat.
float top_alpha(const Elements& colors) {
    float alpha = colors.width < 4 ? 1 : 0;
    for (size_t i = 0; i < colors.size() && alpha < 1; ++i) alpha = std::max(alpha, colors.at(i).a);
    return std::min(std::ceil(alpha * 16) / 16, 1.0F);
}

/// A dark shell a little outside the part, and inside out: so it shows only round the edges.
MeshPart outline_of(const MeshPart& part, float width, uint32_t skin_slot) {
    constexpr Rgba kInk{16, 14, 24, 255};
    MeshPart shell{.skin_slot = skin_slot, .is_outline = true, .is_solid = false};
    std::map<std::array<float, 3>, uint32_t> numbers;
    std::vector<vec3> normals;
    for (TriangleCorners corners : part.triangles) {
        const TrianglePoints places = part.points_of(corners);
        const vec3 front = front_of(places);
        if (!(length(front) > 0)) continue;
        for (size_t i = 0; i < 3; ++i) {
            const vec3 place = places[i];
            const auto [entry, is_new] =
                numbers.try_emplace({place.x, place.y, place.z}, size_of(normals));
            if (is_new) {
                shell.points.emplace_back(part.points[corners[i]]).color = kInk;
                normals.emplace_back(0);
            }
            corners[i] = entry->second;
            const float angle = std::atan2(
                length(front), dot(places[(i + 1) % 3] - place, places[(i + 2) % 3] - place));
            normals[corners[i]] += normalize(front) * angle;
        }
        shell.triangles.push_back(corners);
    }
    for (size_t i = 0; i < normals.size(); ++i) {
        if (length(normals[i]) > 1e-6F) shell.points[i].position += width * normalize(normals[i]);
    }
    shell.turn_over();
    return shell;
}

MeshPart part_of(GltfFile& file, const tinygltf::Primitive& primitive, const Elements& positions,
                 const Elements& colors, const Coat& coat, std::span<const uint16_t> skin) {
    const size_t count = positions.size();
    check_limit(count, limits::kRigPoints, "points");
    const Elements normals = attribute(file, primitive, "NORMAL", 3, count);
    const Elements uvs =
        attribute(file, primitive, formatted("TEXCOORD_{}", coat.uv_set), 2, count);

    const Elements joints = attribute(file, primitive, "JOINTS_0", 4, count);
    const Elements weights = attribute(file, primitive, "WEIGHTS_0", 4, count);

    MeshPart part{coat.skin_slot, std::vector<RigPoint>(count),
                  triangles_of(file, primitive, count), coat.two_sided};
    part.is_solid = coat.is_solid;
    part.turn_over();
    for (size_t i = 0; i < count; ++i) {
        RigPoint& point = part.points[i];
        point.position = positions.at(i);
        point.normal = pack_normal(normals.at(i));
        point.uv = clamp(coat.uv_transform * vec3(vec2(uvs.at(i)), 1), -limits::kCoordinate,
                         limits::kCoordinate);
        // Texels are multiplied while they are still in sRGB, so the colours must be in sRGB too.
        const glm::vec<4, uint8_t> color =
            255.0F * convertLinearToSRGB(clamp(coat.color * colors.at(i, vec4(1)), 0.0F, 1.0F)) +
            0.5F;
        point.color = {color.r, color.g, color.b, color.a};
        point.weights = {255};
        if (!skin.empty() && joints.size() > 0 && weights.size() > 0)
            set_weights(point, joints.at(i), weights.at(i), skin);
    }
    file.triangles_read += part.triangles.size();
    check_limit(file.triangles_read, limits::kRigTriangles, "triangles as placed");
    if (colors.width == 4 && coat.least_alpha > 0) cut_away_faint(part, colors, coat.least_alpha);
    if (normals.size() == 0 && coat.is_lit) flatten(part);
    return part;
}

}  // namespace

bool is_skinned(const GltfFile& file, const tinygltf::Node& node) {
    return node.skin >= 0 &&
           std::ranges::any_of(GltfFile::at(file.model.meshes, node.mesh, "mesh").primitives,
                               [](const tinygltf::Primitive& each) {
                                   return each.attributes.contains("JOINTS_0") &&
                                          each.attributes.contains("WEIGHTS_0");
                               });
}

std::vector<MeshPart> parts_of_node(GltfFile& file, Skeleton& skeleton, Coats& coats, int number) {
    const tinygltf::Node& node = GltfFile::at(file.model.nodes, number, "node");
    const bool skinned = is_skinned(file, node);
    std::vector<MeshPart> parts;
    for (const tinygltf::Primitive& primitive :
         GltfFile::at(file.model.meshes, node.mesh, "mesh").primitives) {
        check_limit(++file.primitives_read, limits::kRigPrimitives, "primitives as placed");
        if (primitive.mode >= 0 && primitive.mode < TINYGLTF_MODE_TRIANGLES) {
            file.unsupported.insert("points and lines");
            continue;
        }
        if (!primitive.targets.empty()) file.unsupported.insert("morph targets");
        if (primitive.attributes.contains("JOINTS_1"))
            file.unsupported.insert("a point's joints past the fourth");
        const Elements positions = attribute(file, primitive, "POSITION", 3, {});
        const Elements colors = attribute(file, primitive, "COLOR_0", 3, positions.size());
        const Coat& coat = coats.of(primitive.material, top_alpha(colors));
        parts.push_back(
            part_of(file, primitive, positions, colors, coat,
                    skinned ? skeleton.joints_of(node.skin) : std::span<const uint16_t>()));

        if (coat.outline > 0)
            parts.push_back(outline_of(parts.back(), coat.outline, coats.outline_slot()));
    }
    return parts;
}

}  // namespace leafcast::gltf_in
