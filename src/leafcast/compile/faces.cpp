#include "leafcast/compile/faces.h"

#include "leafcast/compile/join.h"
#include "leafcast/core/limits.h"
#include "leafcast/formats/lightmap_extents.h"

namespace leafcast::compiler {
namespace {

constexpr double kWeld = 0.02;
/// The games' lightmaps span at most 16 steps of 16 texels.
constexpr double kLuxel = 16;
constexpr double kMostSteps = 16;
/// The most corners of a face that the games' software renderers have room for.
constexpr size_t kMostCorners = 32;

dvec3 snapped(dvec3 point) {
    return mix(point, round(point), lessThan(abs(point - round(point)), dvec3(2 * kOnPlane)));
}

/// Where a face must be cut across one axis of its texture, if it must.
std::optional<ExactPlane> cut_across(const Winding& winding, dvec4 axis, bool is_welded) {
    // Welding may yet move a corner, and engines round differently, unless all is whole numbers.
    const double scale = length(dvec3(axis));
    double low = std::numeric_limits<double>::max();
    double high = std::numeric_limits<double>::lowest();
    for (const dvec3& point : winding) {
        const double texel = dot(dvec3(axis), point) + axis.w;
        const bool is_exact = texel == std::round(texel) &&
                              all(equal(point * dvec3(axis), round(point) * dvec3(axis)));
        const double doubt = is_exact ? 0 : std::min(0.1 + 2 * kWeld * scale, kLuxel / 4);
        low = std::min(low, texel - doubt);
        high = std::max(high, texel + doubt);
    }
    const double first = std::floor(low / kLuxel);
    const double steps = std::ceil(high / kLuxel) - first;
    if (steps <= kMostSteps) return std::nullopt;
    // The cut is near the middle, to keep recursion shallow. It is right on a luxel if that is on
    // the grid, and otherwise between two, where rounding cannot matter.
    const auto cut_after = [&](double each, double more) {
        const double parts = std::ceil((steps - (kMostSteps - each)) / each);
        return ExactPlane{
            dvec3(axis) / scale,
            ((first + std::floor(parts / 2) * each + more) * kLuxel - axis.w) / scale};
    };
    const ExactPlane exact = cut_after(kMostSteps, 0);
    // A sliver beyond the luxel would be welded back.
    return !is_welded && exact.is_axial() && exact.distance == std::round(exact.distance) &&
                   axis.w == std::round(axis.w)
               ? exact
               : cut_after(kMostSteps - 1, 0.5);
}

/// Cuts a face until each piece fits a lightmap. A welded face's corners are not snapped: they are
/// final, and snapping one would hide what made its face too large.
void subdivide(Face face, const BspTexinfo& info, std::vector<Face>& faces, size_t& total) {
    if (face.corners.empty()) std::ranges::transform(face.winding, face.winding.begin(), snapped);
    for (const vec4& axis : {info.texels.u, info.texels.v}) {
        const std::optional<ExactPlane> cut =
            info.special ? std::nullopt : cut_across(face.winding, axis, !face.corners.empty());
        if (!cut || side_of(face.winding, *cut) != Side::Both) continue;
        auto [front, back] = halves_of(face.winding, *cut);
        face.winding = std::move(back);
        subdivide(face, info, faces, total);
        face.winding = std::move(front);
        subdivide(std::move(face), info, faces, total);
        return;
    }
    if (++total > limits::kCompiledFaces) {
        refuse(Code::OverLimit, "over {} faces: is some texture's scale tiny?",
               limits::kCompiledFaces);
    }
    faces.push_back(std::move(face));
}

std::vector<Facet> drawn_on(const BspTree::Node& node, std::span<const Facet> facets) {
    std::vector<Facet> drawn;
    for (const BspPolygon& polygon : node.polygons) {
        Facet facet = facets[polygon.source];
        // One that is turned from the plane, and yet within it, is too thin to see.
        const double facing = dot(facet.plane.normal, node.plane.normal);
        if (!facet.finish.is_drawn() || std::abs(facing) < 0.9) continue;
        facet.winding = polygon.winding;
        facet.plane = facing > 0 ? node.plane : node.plane.flipped();
        facet.detail_level = 0;
        facet.contents = is_opaque(facet.contents) ? BrushContents::Solid : facet.contents;
        drawn.push_back(facet);
        if (!facet.two_sided) continue;
        std::ranges::reverse(facet.winding);
        facet.plane = facet.plane.flipped();
        drawn.push_back(std::move(facet));
    }
    return joined_facets(std::move(drawn));
}

void part_under(const ThinWalls& thin_walls, std::span<const BspTexinfo> texinfos,
                std::vector<Facet>& facets) {
    for (size_t i = 0; i < facets.size(); ++i) {
        if (texinfos[facets[i].finish.texinfo].special) continue;
        while (const std::optional<ExactPlane> cut = thin_walls.cut_for(facets[i].winding)) {
            Facet back = facets[i];
            std::tie(facets[i].winding, back.winding) = halves_of(back.winding, *cut);
            facets.push_back(std::move(back));
        }
    }
}

void weld(Face& face, VertexSet& vertices) {
    face.corners.clear();
    for (const dvec3& point : face.winding) {
        const uint32_t corner = vertices.add(point);
        if (std::ranges::count(face.corners, corner) == 0) face.corners.push_back(corner);
    }
}

/// The corners of a model's faces, to be found along edges.
class Junctions {
public:
    Junctions(std::vector<uint32_t> corners, const VertexSet& vertices)
        : vertices_(vertices), corners_(std::move(corners)), index_(boxes()) {}

    void mend(Face& face) const {
        std::vector<uint32_t> mended;
        for (size_t i = 0; i < face.corners.size(); ++i) {
            mended.push_back(face.corners[i]);
            const uint32_t to = face.corners[(i + 1) % face.corners.size()];
            for (const auto& [way, corner] : between(face.corners[i], to)) {
                if (std::ranges::count(face.corners, corner) + std::ranges::count(mended, corner) ==
                    0)
                    mended.push_back(corner);
            }
        }
        face.corners = std::move(mended);
    }

private:
    [[nodiscard]] std::vector<Box> boxes() const {
        std::vector<Box> all;
        for (const uint32_t corner : corners_)
            all.push_back(
                Box{vertices_[corner], vertices_[corner]}.grown(static_cast<float>(kWeld)));
        return all;
    }

    /// The corners that lie on an edge, in order, each with its fraction of the way along.
    [[nodiscard]] std::vector<std::pair<double, uint32_t>> between(uint32_t from,
                                                                   uint32_t to) const {
        const dvec3 start = vertices_[from];
        const dvec3 edge = dvec3(vertices_[to]) - start;
        std::vector<std::pair<double, uint32_t>> found;
        for (const uint32_t i : index_.touching(Box::around({{vertices_[from], vertices_[to]}}))) {
            const dvec3 offset = dvec3(vertices_[corners_[i]]) - start;
            const double way = dot(offset, edge) / dot(edge, edge);
            if (way > 0 && way < 1 && distance(offset, edge * way) < kWeld / 2)
                found.emplace_back(way, corners_[i]);
        }
        std::ranges::sort(found);
        return found;
    }

    const VertexSet& vertices_;
    std::vector<uint32_t> corners_;
    BoxIndex index_;
};

Winding winding_of(std::span<const uint32_t> corners, const VertexSet& vertices) {
    Winding winding;
    for (const uint32_t corner : corners) winding.emplace_back(vertices[corner]);
    return winding;
}

/// Welds all the faces' corners and mends their T-junctions. Each winding is then remade from its
/// face's corners.
void join_corners(std::span<std::vector<Face>> all, VertexSet& vertices) {
    std::vector<uint32_t> corners;
    for (std::vector<Face>& faces : all) {
        for (Face& face : faces) {
            weld(face, vertices);
            corners.insert(corners.end(), face.corners.begin(), face.corners.end());
        }
        std::erase_if(faces, [](const Face& face) { return face.corners.size() < 3; });
    }
    std::ranges::sort(corners);
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    const Junctions junctions(std::move(corners), vertices);
    for (std::vector<Face>& faces : all) {
        for (Face& face : faces) {
            junctions.mend(face);
            face.winding = winding_of(face.corners, vertices);
        }
    }
}

/// Cuts the faces that have outgrown a lightmap, and returns whether there were any.
bool cut_overgrown(std::span<std::vector<Face>> all, std::span<const BspTexinfo> texinfos,
                   size_t& total) {
    bool has_cut = false;
    for (std::vector<Face>& faces : all) {
        const size_t before = faces.size();
        for (Face& face : std::exchange(faces, {})) {
            const BspTexinfo& info = texinfos[face.finish.texinfo];
            const std::vector<vec3> points(face.winding.begin(), face.winding.end());
            const vec2 steps =
                lightmap_extents(points, info.light_space, info.light_step).size - 1.0F;
            const bool fits = info.special || std::max(steps.x, steps.y) <= kMostSteps;
            fits ? faces.push_back(std::move(face))
                 : subdivide(std::move(face), info, faces, total);
        }
        has_cut |= faces.size() > before;
    }
    return has_cut;
}

/// Halves a face with too many corners, along the chord that leaves the smaller half largest.
void add_in_parts(Face face, const VertexSet& vertices, std::vector<Face>& faces) {
    const size_t count = face.corners.size();
    face.winding = winding_of(face.corners, vertices);
    if (count <= kMostCorners) return faces.push_back(std::move(face));
    std::array<std::vector<uint32_t>, 2> best;
    double most = -1;
    for (size_t turn = 0; turn < count / 2; ++turn) {
        std::rotate(face.corners.begin(), face.corners.begin() + 1, face.corners.end());
        const auto middle = face.corners.begin() + static_cast<ptrdiff_t>(count / 2);
        std::array<std::vector<uint32_t>, 2> parts{
            {{face.corners.begin(), middle + 1}, {middle, face.corners.end()}}};
        parts[1].push_back(face.corners[0]);
        const double smaller = std::min(area_of(winding_of(parts[0], vertices)),
                                        area_of(winding_of(parts[1], vertices)));
        if (smaller <= most) continue;
        most = smaller;
        best = std::move(parts);
    }
    for (std::vector<uint32_t>& part : best) {
        face.corners = std::move(part);
        add_in_parts(face, vertices, faces);
    }
}

}  // namespace

std::vector<uint32_t> leaves_facing(const Face& face, const BspTree::Node& node,
                                    const Space& space) {
    return space.leaves_before(face.winding, face.flipped ? -node.plane.normal : node.plane.normal,
                               node.children[face.flipped ? 1 : 0]);
}

uint32_t VertexSet::add(dvec3 point) {
    // Cells are off the grid, so that a whole-numbered point has only one to search.
    const auto cell_of = [](dvec3 place) { return glm::i64vec3(floor(place + 0.37)); };
    const auto key_of = [](int64_t x, int64_t y, int64_t z) {
        constexpr int64_t kRow = 1 << 20;
        return (x * kRow + y) * kRow + z;
    };
    const glm::i64vec3 low = cell_of(point - kWeld);
    const glm::i64vec3 high = cell_of(point + kWeld);
    uint32_t found = kNone;
    for (int i = 0; i < (low == high ? 1 : 8); ++i) {
        const auto [first, end] = cells_.equal_range(key_of(
            i % 2 == 0 ? low.x : high.x, i % 4 < 2 ? low.y : high.y, i < 4 ? low.z : high.z));
        for (auto each = first; each != end; ++each) {
            if (distance(dvec3(vertices_[each->second]), point) < kWeld)
                found = std::min(found, each->second);
        }
    }
    if (found != kNone) return found;
    const glm::i64vec3 cell = cell_of(point);
    cells_.emplace(key_of(cell.x, cell.y, cell.z), size_of(vertices_));
    vertices_.emplace_back(point + 0.0);  // with no negative zero
    return size_of(vertices_) - 1;
}

std::vector<std::vector<Face>> faces_by_node(const BuiltHull& hull,
                                             std::span<const BspTexinfo> texinfos,
                                             const ThinWalls* thin_walls, VertexSet& vertices) {
    std::vector<std::vector<Face>> all;
    size_t total = 0;
    for (const BspTree::Node& node : hull.space.tree.nodes) {
        std::vector<Face>& faces = all.emplace_back();
        std::vector<Facet> drawn = drawn_on(node, hull.facets);
        if (thin_walls) part_under(*thin_walls, texinfos, drawn);
        for (Facet& facet : drawn) {
            subdivide(
                {std::move(facet.winding), facet.plane.normal != node.plane.normal, facet.finish},
                texinfos[facet.finish.texinfo], faces, total);
        }
        std::erase_if(faces, [&](const Face& face) {
            return std::ranges::all_of(leaves_facing(face, node, hull.space), [&](uint32_t leaf) {
                return is_opaque(hull.space.cells[leaf].contents);
            });
        });
    }
    // A neighbour's corner that is a hair off the grid can make a face too large after all.
    do {
        join_corners(all, vertices);
    } while (cut_overgrown(all, texinfos, total));
    for (std::vector<Face>& faces : all) {
        for (Face& face : std::exchange(faces, {})) add_in_parts(std::move(face), vertices, faces);
    }
    return all;
}

}  // namespace leafcast::compiler
