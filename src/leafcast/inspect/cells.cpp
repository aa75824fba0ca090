#include "leafcast/inspect/cells.h"

#include "leafcast/geometry/polygon.h"
#include "leafcast/inspect/polygons.h"
#include "leafcast/runtime/draw/water.h"
#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

constexpr float kThickness = 0.05F;
/// How far a hull's patch reaches past its cell. Where two planes nearly agree, rounding moves the
/// line between them by whole units, and a ray would find the crack.
constexpr float kOverlap = 0.01F;

using Points = std::vector<vec3>;

void keep_in_front(Points& points, const Plane& plane) {
    if (std::ranges::any_of(points, [&](vec3 point) { return plane.height_of(point) < 0; }))
        points = part_in_front(points, plane);
}

std::vector<Plane> walls_of(const Box& bounds) {
    std::vector<Plane> walls;
    for (int axis = 0; axis < 3; ++axis) {
        walls.push_back(Plane::across(axis, bounds.min[axis]));
        walls.push_back(Plane::across(axis, bounds.max[axis]).flipped());
    }
    return walls;
}

Box part_before(Box bounds, const Plane& plane, int axis) {
    if (plane.normal[axis] > 0)
        bounds.min[axis] = std::max(bounds.min[axis], plane.distance);
    else
        bounds.max[axis] = std::min(bounds.max[axis], -plane.distance);
    return bounds;
}

Points sheet_across(const Plane& plane, const Box& bounds) {
    const vec3 u = axis_in_plane(plane) * length(bounds.size());
    const vec3 v = cross(plane.normal, u);
    const vec3 middle = bounds.center() - plane.normal * plane.height_of(bounds.center());
    return {middle + u, middle + v, middle - u, middle - v};
}

/// The part of a plane that is within a box. It winds the same way as sheet_across().
Points sheet_within(const Plane& plane, const Box& bounds) {
    if (bounds.empty() || std::abs(plane.height_of(bounds.center())) > bounds.reach(plane.normal))
        return {};
    if (const std::optional<int> axis = axis_of(plane)) {
        const int u = (*axis + (plane.normal[*axis] > 0 ? 1 : 2)) % 3;
        const int v = 3 - *axis - u;
        Points sheet(4, bounds.min);
        for (vec3& point : sheet) point[*axis] = plane.normal[*axis] * plane.distance;
        sheet[1][u] = sheet[2][u] = bounds.max[u];
        sheet[2][v] = sheet[3][v] = bounds.max[v];
        return sheet;
    }
    Points sheet = sheet_across(plane, bounds);
    for (int axis = 0; axis < 3; ++axis) {
        keep_in_front(sheet, Plane::across(axis, bounds.min[axis]));
        keep_in_front(sheet, Plane::across(axis, bounds.max[axis]).flipped());
    }
    return sheet;
}

/// Cuts polygons by a tree. Hulls share nodes, so a damaged one may hold more cells than could ever
/// be visited: past a budget, the rest are left out.
template <class TreeNode>
class Cutter {
public:
    Cutter(const Level& level, std::span<const TreeNode> nodes) : level_(level), nodes_(nodes) {}

    /// Calls `visit(piece, leaf)`. A piece in a node's plane goes to the side that `facing` is.
    template <class Visit>
    void cut(Child child, const Points& points, vec3 facing, const Visit& visit) {
        if (points.empty() || !spend(1)) return;
        if (is_leaf(child)) return visit(points, leaf_of(child));
        const TreeNode& node = nodes_[node_of(child)];
        const Plane plane = level_.plane(node.plane);
        const Side side = side_of(points, plane, kThickness);
        if (side == Side::Both) {
            cut(node.children[0], part_in_front(points, plane), facing, visit);
            return cut(node.children[1], part_in_front(points, plane.flipped()), facing, visit);
        }
        cut(child_for(node, side, facing), points, facing, visit);
    }

    /// The child's cell is the part of `bounds` within the slanted `walls`. `is_open` takes a leaf.
    template <class IsOpen>
    void outline(Child child, std::vector<Plane>& walls, const Box& bounds, const IsOpen& is_open,
                 std::vector<Patch>& patches) {
        if (is_leaf(child) || !spend(walls.size() + 1)) return;
        const TreeNode& node = nodes_[node_of(child)];
        const Plane plane = level_.plane(node.plane);
        Points sheet = sheet_within(plane, bounds.grown(kOverlap));
        // The nearest walls first, since they leave the least for the others to cut.
        for (size_t i = walls.size(); !sheet.empty() && i-- > 0;)
            keep_in_front(sheet, {walls[i].normal, walls[i].distance - kOverlap});
        add_skin(sheet, skin_of(node.children, sheet, plane, is_open, patches), plane, patches);
        for (size_t side = 0; side < 2; ++side) {
            const Plane own = side == 0 ? plane : plane.flipped();
            if (const std::optional<int> axis = axis_of(own)) {
                outline(node.children[side], walls, part_before(bounds, own, *axis), is_open,
                        patches);
                continue;
            }
            walls.push_back(own);
            outline(node.children[side], walls, bounds, is_open, patches);
            walls.pop_back();
        }
    }

    /// `is_wanted` takes a leaf. A branch of nothing else is one cell.
    template <class IsWanted>
    void fill(Child child, std::vector<Plane>& walls, const Box& bounds, const IsWanted& is_wanted,
              std::vector<Points>& cells) {
        if (is_all(child, is_wanted)) {
            if (!spend(walls.size() * walls.size())) return;
            Points corners = corners_within(walls, bounds);
            if (corners.size() > 3) cells.push_back(std::move(corners));
            return;
        }
        if (is_leaf(child)) return;
        const TreeNode& node = nodes_[node_of(child)];
        for (size_t side = 0; side < 2; ++side) {
            walls.push_back(side == 0 ? level_.plane(node.plane)
                                      : level_.plane(node.plane).flipped());
            fill(node.children[side], walls, bounds, is_wanted, cells);
            walls.pop_back();
        }
    }

private:
    /// What a piece of a node's plane is: `Mixed` once its parts have been added by themselves.
    enum class Skin { None, FacesFront, FacesBack, Mixed };

    static void add_skin(const Points& piece, Skin skin, const Plane& plane,
                         std::vector<Patch>& patches) {
        if (skin == Skin::FacesFront || skin == Skin::FacesBack)
            patches.push_back({piece, skin == Skin::FacesFront ? plane : plane.flipped()});
    }

    /// Takes a piece down the branches in front of it and behind it. Halves that turn out alike
    /// stay whole.
    template <class IsOpen>
    Skin skin_of(std::array<Child, 2> branches, const Points& piece, const Plane& own,
                 const IsOpen& is_open, std::vector<Patch>& patches) {
        while (!is_leaf(branches[0]) || !is_leaf(branches[1])) {
            if (piece.empty() || !spend(1)) return Skin::None;
            const size_t which = is_leaf(branches[0]) ? 1 : 0;
            const TreeNode& node = nodes_[node_of(branches[which])];
            const Plane plane = level_.plane(node.plane);
            const Side side = side_of(piece, plane, kOverlap / 4);
            if (side != Side::Both) {
                branches[which] = child_for(node, side, which == 0 ? own.normal : -own.normal);
                continue;
            }
            const std::array halves{part_in_front(piece, plane),
                                    part_in_front(piece, plane.flipped())};
            std::array<Skin, 2> skins{};
            for (size_t i = 0; i < 2; ++i) {
                branches[which] = node.children[i];
                skins[i] = skin_of(branches, halves[i], own, is_open, patches);
            }
            if (skins[0] == skins[1]) return skins[0];
            for (size_t i = 0; i < 2; ++i) add_skin(halves[i], skins[i], own, patches);
            return Skin::Mixed;
        }
        const bool opens_in_front = is_open(leaf_of(branches[0]));
        if (piece.empty() || opens_in_front == is_open(leaf_of(branches[1]))) return Skin::None;
        return opens_in_front ? Skin::FacesFront : Skin::FacesBack;
    }

    [[nodiscard]] Child child_for(const TreeNode& node, Side side, vec3 facing) const {
        const bool in_front = side == Side::On ? dot(facing, level_.plane(node.plane).normal) > 0
                                               : side == Side::Front;
        return node.children[in_front ? 0 : 1];
    }

    template <class Test>
    [[nodiscard]] bool is_all(Child child, const Test& test) const {
        if (is_leaf(child)) return test(leaf_of(child));
        const auto [front, back] = nodes_[node_of(child)].children;
        return is_all(front, test) && is_all(back, test);
    }

    /// The corners of the cell within some walls; none if those enclose no volume. The corners are
    /// rounded, since noise can defeat a builder of convex hulls.
    static Points corners_within(std::span<const Plane> walls, const Box& bounds) {
        Points corners;
        for (const Plane& own : walls) {
            Points sheet = sheet_across(own, bounds);
            for (const Plane& wall : walls) {
                if (side_of(sheet, wall, kThickness) != Side::On) keep_in_front(sheet, wall);
            }
            for (const vec3 point : sheet) {
                if (std::ranges::none_of(corners, [&](vec3 known) {
                        return distance(known, point) < 2 * kThickness;
                    }))
                    corners.push_back(round(point * 32.0F) / 32.0F);
            }
        }
        const bool is_flat = std::ranges::any_of(walls, [&](const Plane& wall) {
            return side_of(corners, wall, 2 * kThickness) == Side::On;
        });
        return is_flat ? Points() : corners;
    }

    bool spend(size_t work) {
        budget_ -= std::min(work, budget_);
        return budget_ > 0;
    }

    const Level& level_;
    std::span<const TreeNode> nodes_;
    size_t budget_ = 1U << 24;
};

}  // namespace

Points points_of_face(const Level& level, uint32_t surface) {
    Points points(level.corners_of(surface).size());
    points.resize(level.points_of(surface, points).size());
    return points;
}

vec3 axis_in_plane(const Plane& plane) {
    const vec3 other = std::abs(plane.normal.z) < 0.9F ? vec3(0, 0, 1) : vec3(1, 0, 0);
    return normalize(cross(plane.normal, other));
}

std::optional<int> axis_of(const Plane& plane) {
    for (int axis = 0; axis < 3; ++axis) {
        if (abs(plane.normal) == Plane::across(axis, 0).normal) return axis;
    }
    return std::nullopt;
}

std::vector<Patch> cut_by_leaves(const Level& level, uint32_t surface) {
    const Points points = points_of_face(level, surface);
    const Plane plane = level.plane_of(level.surfaces[surface]);
    std::vector<Patch> patches;
    Cutter(level, level.nodes)
        .cut(level.brush_models[0].root, points, plane.normal,
             [&](const Points& piece, uint32_t leaf) {
                 patches.push_back({piece, plane, leaf});
             });
    return patches;
}

std::vector<Patch> boundary_of(const Level& level, uint32_t model, Hull hull) {
    constexpr float kPastEveryBox = 80;
    const BrushModel& record = level.brush_models[model];
    const Box bounds = record.solid_bounds.grown(kPastEveryBox);
    std::vector<Plane> walls;
    std::vector<Patch> patches;
    if (hull == Hull::Point) {
        const auto is_open = [&](uint32_t leaf) {
            return level.leaves[leaf].contents() == Contents::Empty;
        };
        Cutter(level, level.nodes).outline(record.root, walls, bounds, is_open, patches);
    } else {
        const auto is_open = [](uint32_t leaf) { return !stops_rays(static_cast<Contents>(leaf)); };
        Cutter(level, level.clip_nodes)
            .outline(record.root_of(hull), walls, bounds, is_open, patches);
    }
    return patches;
}

std::vector<Points> cells_of(const Level& level, uint32_t model, bool (*wanted)(Contents)) {
    const BrushModel& record = level.brush_models[model];
    std::vector<Points> cells;
    // The root of a model with no tree is all of space.
    if (is_leaf(record.root)) return cells;
    const Box bounds = record.solid_bounds.grown(1);
    std::vector<Plane> walls = walls_of(bounds);
    const auto is_wanted = [&](uint32_t leaf) { return wanted(level.leaves[leaf].contents()); };
    Cutter(level, level.nodes).fill(record.root, walls, bounds, is_wanted, cells);
    return cells;
}

bool lies_in_solid(const Level& level, const Points& points) {
    bool is_solid = true;
    Cutter(level, level.nodes)
        .cut(level.brush_models[0].root, points, vec3(0),
             [&](const Points& /*piece*/, uint32_t leaf) {
                 is_solid = is_solid && stops_rays(level.leaves[leaf].contents());
             });
    return is_solid;
}

std::vector<Points> cut_by_grid(std::span<const vec3> points, float grid) {
    constexpr size_t kMostPieces = 4096;
    std::vector<Points> pieces{{points.begin(), points.end()}};
    for (size_t i = 0; i < pieces.size() && pieces.size() < kMostPieces;) {
        const std::optional<Plane> plane =
            pieces[i].empty() ? std::nullopt : next_water_cut(Box::around(pieces[i]), grid);
        if (plane) {
            pieces.push_back(part_in_front(pieces[i], plane->flipped()));
            pieces[i] = part_in_front(pieces[i], *plane);
        } else {
            ++i;
        }
    }
    return pieces;
}

}  // namespace leafcast
