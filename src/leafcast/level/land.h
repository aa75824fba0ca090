// The *land* is a level's open world: static meshes, either cut into fragments or placed as
// instances of prototypes, and sorted into trees of bounding spheres. docs/architecture.md explains
// it. Its tables are vectors while it is baked, and spans in a Level.
#pragma once

#include "leafcast/core/table_set.h"
#include "leafcast/geometry/sphere.h"
#include "leafcast/geometry/transform.h"
#include "leafcast/level/kinds.h"

namespace leafcast {

/// The number of times of day for which light is baked.
inline constexpr uint32_t kDayKeys = 8;
/// The number of levels of detail. The first is the coarsest.
inline constexpr uint32_t kDetails = 3;

/// The error that a simpler mesh may have, for each unit of its distance from the eye: two pixels
/// in a picture that is 640 pixels and 90 degrees wide.
inline constexpr float kUsualTolerance = 1.0F / 160;

/// What a DrawableTree holds. The kinds are drawn in this order.
enum class TreeKind : uint32_t {
    Opaque,       ///< opaque and masked fragments
    Instances,    ///< instances of prototypes
    Backdrop,     ///< fragments that are seen at any distance, with no fog, and cannot be touched
    Translucent,  ///< translucent fragments, drawn from the farthest
    Actors,       ///< actors, whose bounding spheres are fitted anew in each frame
};

/// A tree of bounding spheres, for culling. The children of node n of one depth are nodes 8n to 8n
/// + 7 of the next, so a node needs no record but its sphere. The spheres of the items come first,
/// then those of each depth above.
struct DrawableTree {
    static constexpr uint32_t kChildren = 8;
    static constexpr uint32_t kMostDepths = 5;
    static constexpr uint32_t kMostItems = 1U << 3 * kMostDepths;

    TreeKind kind;
    Range items;            ///< at least one: fragments, instances, or entries of `actor_order`
    uint32_t first_sphere;  ///< in LandTables::spheres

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

    /// Computes the nodes' spheres from the items', with which `spheres` starts.
    void fit(std::span<Sphere> spheres) const {
        for_each_depth([&](Range run) {
            for (uint32_t i = 0; run.count > kChildren && i < run.count; i += kChildren)
                spheres[run.end() + i / kChildren] = Sphere::around(std::span<const Sphere>(
                    spheres.subspan(run.first + i, std::min(kChildren, run.count - i))));
        });
    }
};

/// What a fragment is painted with, and whether it can be collided with.
struct LandCoat {
    uint32_t material;     ///< in Level::materials
    uint8_t amount = 255;  ///< its opacity, from 0 to 255
    bool two_sided = false;
    bool is_solid = true;
    Padding<1> padding{};
};

/// A vertex of a Fragment, quantised: see Fragment::position_of() and Fragment::uv_of().
struct FragmentPoint {
    std::array<uint16_t, 3> place;
    std::array<uint16_t, 2> uv;
    uint16_t color;   ///< in LandTables::palette; an instance has its own colours instead
    uint16_t parent;  ///< the point of a coarser detail that it morphs into
};

/// A mesh of one LandCoat, in three nested levels of detail: each has the points of the one before,
/// and more.
struct Fragment {
    static constexpr uint32_t kMostPoints = 4096;
    static constexpr uint32_t kMostTriangles = 1U << 13;

    vec3 origin;
    /// The step of its points' positions: a power of two, of which the origin is a multiple. So a
    /// point that two fragments share comes out the same in both, to the last bit.
    float grain;
    vec2 uv_origin;
    float uv_grain;
    uint32_t coat;
    uint32_t first_point;
    uint32_t first_corner;  ///< that of the finest detail; the coarser details' corners follow
    std::array<uint16_t, kDetails> points;     ///< how many points each detail has
    std::array<uint16_t, kDetails> triangles;  ///< how many triangles each detail has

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
    /// A detail's run of LandTables::corners: three for each triangle, clockwise from the front.
    [[nodiscard]] Range corners_of(uint32_t detail) const {
        uint32_t first = first_corner;
        for (uint32_t finer = detail + 1; finer < kDetails; ++finer) first += 3U * triangles[finer];
        return {first, 3U * triangles[detail]};
    }
};

/// A mesh that stands in many places. Its fragments do not morph: an instance picks one detail.
struct Prototype {
    Range fragments;
    std::array<float, kDetails - 1> errors;  ///< how far each of the coarser details strays
    Child root;                              ///< of its collision tree, which is in its own space
};

/// A Prototype that is placed in the land.
struct Instance {
    static constexpr float kUnit = INT16_MAX;

    vec3 origin;
    float scale;                  ///< the length of its longest axis
    std::array<int16_t, 9> axes;  ///< forward, left and up, with kUnit standing for `scale`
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

/// A node of a collision tree: a BSP tree whose planes are axis-aligned.
struct SolidNode {
    uint32_t axis;
    float distance;
    std::array<Child, 2> children;  ///< front, back
};

/// A triangle of a fragment's finest detail, as a collision tree's leaf lists it. It is kept whole,
/// since cut pieces would not quite meet.
struct SolidTriangle {
    uint32_t fragment : 19;
    uint32_t triangle : 13;
};

/// What applies to the whole of a land.
struct LandSettings {
    /// For each detail but the first, how far its points stray as they morph into their parents.
    std::array<float, kDetails - 1> errors{};
    /// The distance at which the fog is nearly opaque and drawing stops; 0 for no fog and no limit.
    float view_distance = 0;
    float hour = 10;             ///< the time of day at the start
    uint32_t plain_texture = 0;  ///< a white texture
    Sphere bounds{};
    Child solid_root = ~0;  ///< the root of the fragments' collision tree
    /// The most points and meshes that one frame could need.
    uint32_t frame_points = 0, frame_meshes = 0;
};

template <template <class> class Table>
struct LandTables : TableSet<LandTables<Table>> {
    static constexpr size_t kTables = 14;

    LandSettings settings;
    Table<DrawableTree> trees;  ///< sorted by kind
    Table<Sphere> spheres;
    Table<LandCoat> coats;
    Table<Fragment> fragments;
    Table<FragmentPoint> points;
    Table<uint16_t> corners;                    ///< indices among a fragment's own points
    Table<std::array<Argb, kDayKeys>> palette;  ///< each entry's colour at each time of day
    Table<Prototype> prototypes;
    Table<Instance> instances;
    Table<uint16_t> instance_colors;
    Table<uint32_t> actor_order;  ///< the items of the trees of actors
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
