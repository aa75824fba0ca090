// Slow, plain questions of a map's records, in doubles. They share no code with the compiler.
#pragma once

#include <fstream>
#include <random>
#include <set>

#include "leafcast/formats/bsp.h"

namespace leafcast::test {

using glm::dvec3;

inline std::string text_of_file(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

class PlainBsp {
public:
    explicit PlainBsp(Buffer file)
        : bytes(std::move(file)), bsp(read_bsp(bytes, warnings).value()) {}
    explicit PlainBsp(const std::string& file) : PlainBsp(Buffer(file.begin(), file.end())) {}
    PlainBsp(const PlainBsp&) = delete;
    PlainBsp& operator=(const PlainBsp&) = delete;

    [[nodiscard]] double height(uint32_t plane, dvec3 point) const {
        return dot(dvec3(bsp.planes[plane].normal), point) - bsp.planes[plane].distance;
    }

    [[nodiscard]] uint32_t leaf_at(dvec3 point, size_t model = 0) const {
        return leaf_of(descend(bsp.nodes, bsp.models[model].root, point));
    }

    [[nodiscard]] Contents contents_at(dvec3 point, Hull hull = Hull::Point,
                                       size_t model = 0) const {
        if (hull == Hull::Point) return bsp.leaves[leaf_at(point, model)].contents;
        const Child root = bsp.models[model].hulls[static_cast<size_t>(hull) - 1];
        return static_cast<Contents>(leaf_of(descend(bsp.clip_nodes, root, point)));
    }

    [[nodiscard]] bool is_open(uint32_t leaf) const {
        return bsp.leaves[leaf].contents != Contents::Solid &&
               bsp.leaves[leaf].contents != Contents::Sky;
    }

    [[nodiscard]] dvec3 random_point(std::mt19937& random) const {
        std::uniform_real_distribution<double> part;
        const Box& box = bsp.models[0].bounds;
        const dvec3 parts{part(random), part(random), part(random)};
        return dvec3(box.min) + dvec3(box.size()) * parts;
    }

    [[nodiscard]] dvec3 random_open_point(std::mt19937& random) const {
        for (;;) {
            const dvec3 point = random_point(random);
            if (is_open(leaf_at(point))) return point;
        }
    }

    /// Whether each leaf is in the PVS of `leaf`, indexed by leaf number.
    [[nodiscard]] std::vector<bool> pvs_of(uint32_t leaf) const {
        const uint32_t offset = bsp.leaves[leaf].vis_offset;
        if (offset == kNone) return std::vector<bool>(bsp.vis_leaves + 1, true);
        std::vector<bool> seen{false};
        for (size_t at = offset; seen.size() <= bsp.vis_leaves; ++at) {
            const int bits = bsp.vis[at];
            for (int i = 0, count = bits == 0 ? 8 * bsp.vis[++at] : 8; i < count; ++i)
                seen.push_back(bits != 0 && (bits >> i & 1) != 0);
        }
        return seen;
    }

    [[nodiscard]] std::set<uint32_t> faces_in(uint32_t leaf) const {
        const auto marks = std::span(bsp.leaf_faces)
                               .subspan(bsp.leaves[leaf].marks.first, bsp.leaves[leaf].marks.count);
        return {marks.begin(), marks.end()};
    }

    [[nodiscard]] std::set<uint32_t> faces_seen_from(uint32_t leaf) const {
        std::set<uint32_t> faces;
        const std::vector<bool> seen = pvs_of(leaf);
        for (uint32_t other = 1; other <= bsp.vis_leaves; ++other) {
            if (seen[other]) faces.merge(faces_in(other));
        }
        return faces;
    }

    struct Ray {
        std::vector<uint32_t> leaves;  ///< the open leaves that it crosses, in order
        std::optional<dvec3> stop;     ///< where it enters solid or sky
    };

    [[nodiscard]] Ray ray(dvec3 from, dvec3 to) const {
        Ray found;
        walk(bsp.models[0].root, from, to, found);
        return found;
    }

    [[nodiscard]] std::vector<vec3> corners_of(uint32_t face) const {
        std::vector<vec3> points;
        for (uint32_t i = bsp.faces[face].corners.first; i < bsp.faces[face].corners.end(); ++i)
            points.push_back(bsp.vertices[bsp.corners[i]]);
        return points;
    }

    [[nodiscard]] dvec3 normal_of(uint32_t face) const {
        return dvec3(bsp.planes[bsp.faces[face].plane].normal) *
               (bsp.faces[face].flipped ? -1.0 : 1.0);
    }

    [[nodiscard]] bool face_holds(uint32_t face, dvec3 point) const {
        constexpr double kMargin = 0.05;
        if (std::abs(height(bsp.faces[face].plane, point)) > kMargin) return false;
        const std::vector<vec3> points = corners_of(face);
        const auto is_within = [&](dvec3 from, dvec3 to) {
            return dot(cross(normal_of(face), normalize(to - from)), point - from) <= kMargin;
        };
        // The face is tested as a triangle fan, which is how the games draw it.
        const Box box = Box::around(points).grown(static_cast<float>(kMargin));
        for (size_t i = 2; i < points.size() && box.overlaps({point, point}); ++i) {
            if (is_within(points[0], points[i - 1]) && is_within(points[i - 1], points[i]) &&
                is_within(points[i], points[0]))
                return true;
        }
        return false;
    }

    const Buffer bytes;
    Warnings warnings;
    const Bsp bsp;

private:
    template <class Node>
    [[nodiscard]] Child descend(const std::vector<Node>& nodes, Child child, dvec3 point) const {
        while (!is_leaf(child))
            child = nodes[node_of(child)]
                        .children[height(nodes[node_of(child)].plane, point) >= 0 ? 0 : 1];
        return child;
    }

    void walk(Child child, dvec3 from, dvec3 to, Ray& found) const {
        if (found.stop) return;
        if (is_leaf(child)) {
            is_open(leaf_of(child)) ? found.leaves.push_back(leaf_of(child))
                                    : void(found.stop = from);
            return;
        }
        const BspNode& node = bsp.nodes[node_of(child)];
        const double first = height(node.plane, from);
        const double last = height(node.plane, to);
        const size_t side = first >= 0 ? 0 : 1;
        if ((first >= 0) == (last >= 0)) return walk(node.children[side], from, to, found);
        const dvec3 crossing = mix(from, to, first / (first - last));
        walk(node.children[side], from, crossing, found);
        walk(node.children[1 - side], crossing, to, found);
    }
};

}  // namespace leafcast::test
