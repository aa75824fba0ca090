// The *land* is a level's open world: meshes that stand still, as fragments and as instances of
// prototypes, in drawable trees. Its tables are vectors while it is baked, and spans in a Level.
#pragma once

#include "leafcast/core/table_set.h"
#include "leafcast/geometry/sphere.h"
#include "leafcast/geometry/transform.h"
#include "leafcast/level/kinds.h"

namespace leafcast {

/// The hours at which light is baked.
inline constexpr uint32_t kDayKeys = 8;
/// Levels of detail. The first is the coarsest.
inline constexpr uint32_t kDetails = 3;

/// How far a simpler mesh may stray, for each unit of its distance: two pixels of 640 at 90
/// degrees.
inline constexpr float kUsualTolerance = 1.0F / 160;

/// In the order in which they are drawn.
enum class TreeKind : uint32_t {
    Opaque,       ///< fragments, and masked ones
    Instances,    ///< of prototypes
    Backdrop,     ///< fragments that are seen at any distance, with no fog, and cannot be touched
    Translucent,  ///< fragments, drawn from the farthest
    Actors,       ///< its spheres are fitted anew in each frame
};

/// Node n of one depth has nodes 8n to 8n + 7 of the next for its children, so it needs no record
/// but its sphere. The spheres of the items come first, then those of each depth above.
struct DrawableTree {
    static constexpr uint32_t kChildren = 8;
    static constexpr uint32_t kMostDepths = 5;
    static constexpr uint32_t kMostItems = 1U << 3 * kMostDepths;

    TreeKind kind;
    Range items;  ///< at least one: fragments, instances, or entries of `actor_order`
    uint32_t first_sphere;

    static constexpr uint32_t parents_of(uint32_t count) {
        return (count + kChildren - 1) / kChildren;
    }

    /// Calls `visit(run)` for each depth's run of the tree's spheres, from the items' to the top,
    /// which has eight at most. Returns how many spheres there are.
    template <class Visit>
    uint32_t for_each_depth(Visit visit) const {
        for (Range run{0, items.count};; run = {run.end(), parents_of(run.count)}) {
            visit(run);
            if (run.count <= kChildren) return run.end();
        }
    }

    [[nodiscard]] uint32_t sphere_count() const {
        return for_each_depth([](Range /*run*/) {});
    }

    /// Makes the nodes' spheres from the items'.
    void fit(std::span<Sphere> spheres) const {
        for_each_depth([&](Range run) {
            for (uint32_t i = 0; run.count > kChildren && i < run.count; i += kChildren)
                spheres[run.end() + i / kChildren] = Sphere::around(std::span<const Sphere>(
                    spheres.subspan(run.first + i, std::min(kChildren, run.count - i))));
        });
    }
};

struct LandCoat {
    uint32_t material;  ///< of the level
    uint8_t amount = 255;
    bool two_sided = false;
    bool is_solid = true;
    Padding<1> padding{};
};

struct FragmentPoint {
    std::array<uint16_t, 3> place;
    std::array<uint16_t, 2> uv;
    uint16_t color;   ///< in the palette; an instance brings its own
    uint16_t parent;  ///< the point of a coarser detail that it morphs into
};

/// Triangles of one coat, in three nested details: each has the points of the one before, and more.
struct Fragment {
    static constexpr uint32_t kMostPoints = 4096;
    static constexpr uint32_t kMostTriangles = 1U << 13;

    vec3 origin;
    /// A power of two, of which the origin is a multiple. So a point that two fragments share comes
    /// out the same in both, to the last bit.
    float grain;
    vec2 uv_origin;
    float uv_grain;
    uint32_t coat;
    uint32_t first_point;
    uint32_t first_corner;  ///< of the finest detail; the coarser follow
    std::array<uint16_t, kDetails> points;
    std::array<uint16_t, kDetails> triangles;

    [[nodiscard]] vec3 position_of(const FragmentPoint& point) const {
        // Nothing is rounded, so a fused multiply-add changes nothing.
        const auto part = [&](size_t i, float from) {
            return multiply_add(grain, static_cast<float>(int{point.place[i]}), from);
        };
        return {part(0, origin.x), part(1, origin.y), part(2, origin.z)};
    }
    [[nodiscard]] vec2 uv_of(const FragmentPoint& point) const {
        const auto part = [&](size_t i, float from) {
            return multiply_add(uv_grain, static_cast<float>(int{point.uv[i]}), from);
        };
        return {part(0, uv_origin.x), part(1, uv_origin.y)};
    }
    /// Three a triangle, clockwise from the front.
    [[nodiscard]] Range corners_of(uint32_t detail) const {
        uint32_t first = first_corner;
        for (uint32_t finer = detail + 1; finer < kDetails; ++finer) first += 3U * triangles[finer];
        return {first, 3U * triangles[detail]};
    }
};

/// A mesh that stands in many places. Its fragments do not morph: an instance picks one detail.
struct Prototype {
    Range fragments;
    std::array<float, kDetails - 1> errors;  ///< how far the coarser details stray
    Child root;                              ///< of its solid tree, in its own space
};

struct Instance {
    static constexpr float kUnit = INT16_MAX;

    vec3 origin;
    float scale;                  ///< the length of its longest axis
    std::array<int16_t, 9> axes;  ///< in which that is kUnit
    uint16_t prototype;
    uint32_t first_color;  ///< in `instance_colors`: one for each point of its fragments

    [[nodiscard]] Transform placement() const {
        const float step = scale * (1 / kUnit);
        const auto axis = [&](size_t at) {
            return vec3(glm::ivec3(axes[at], axes[at + 1], axes[at + 2])) * step;
        };
        return {axis(0), axis(3), axis(6), origin};
    }
};

/// Of a BSP tree whose planes lie across the axes.
struct SolidNode {
    uint32_t axis;
    float distance;
    std::array<Child, 2> children;  ///< front, back
};

/// A whole triangle of a fragment's finest detail. Cut pieces would not quite meet.
struct SolidTriangle {
    uint32_t fragment : 19;
    uint32_t triangle : 13;
};

struct LandSettings {
    /// For each detail but the first, how far its points stray as they morph into their parents.
    std::array<float, kDetails - 1> errors{};
    float view_distance = 0;  ///< where fog is all but whole, and nothing is drawn; 0 for neither
    float hour = 10;          ///< to start with
    uint32_t plain_texture = 0;  ///< white
    Sphere bounds{};
    Child solid_root = ~0;
    /// The most that one frame could need.
    uint32_t frame_points = 0, frame_meshes = 0;
};

template <template <class> class Table>
struct LandTables : TableSet<LandTables<Table>> {
    static constexpr size_t kTables = 14;

    LandSettings settings;
    Table<DrawableTree> trees;  ///< by kind
    Table<Sphere> spheres;
    Table<LandCoat> coats;
    Table<Fragment> fragments;
    Table<FragmentPoint> points;
    Table<uint16_t> corners;
    Table<std::array<Argb, kDayKeys>> palette;
    Table<Prototype> prototypes;
    Table<Instance> instances;
    Table<uint16_t> instance_colors;
    Table<uint32_t> actor_order;
    Table<SolidNode> solid_nodes;
    Table<Range> solid_leaves;  ///< in `solid_triangles`
    Table<SolidTriangle> solid_triangles;

    template <class Self, class Use>
    static void with_tables(Self& self, Use use) {
        use(self.trees, self.spheres, self.coats, self.fragments, self.points, self.corners,
            self.palette, self.prototypes, self.instances, self.instance_colors, self.actor_order,
            self.solid_nodes, self.solid_leaves, self.solid_triangles);
    }

    [[nodiscard]] bool empty() const { return trees.empty(); }

    [[nodiscard]] std::array<vec3, 3> points_of(SolidTriangle triangle) const {
        const Fragment& fragment = fragments[triangle.fragment];
        const auto corner = [&](uint32_t i) {
            return fragment.position_of(
                points[fragment.first_point +
                       corners[fragment.first_corner + 3U * triangle.triangle + i]]);
        };
        return {corner(0), corner(1), corner(2)};
    }
};

}  // namespace leafcast
