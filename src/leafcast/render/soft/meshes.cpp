#include "leafcast/render/soft/meshes.h"

#include <algorithm>
#include <bit>

#include "leafcast/render/soft/place_points.h"

namespace leafcast::soft {
namespace {

constexpr size_t kMeshesAPart = 256;

uint32_t rounded_up(uint32_t points) {
    return (points + kPointsAtOnce - 1) / kPointsAtOnce * kPointsAtOnce;
}

bool can_be_binned(const DrawState& draw_state) {
    return draw_state.blend == Blend::Opaque && !draw_state.cuts() && draw_state.depth_slot == 0;
}

/// The cells of a triangle's corners.
struct CornerCells {
    uint32_t a, b, c;

    [[nodiscard]] bool has(uint32_t flag) const { return ((a | b | c) & flag) != 0; }

    [[nodiscard]] bool may_cover_a_pixel() const {
        const uint32_t differences = (a ^ b) | (a ^ c);
        return static_cast<bool>(static_cast<int>((differences & Cells::kColumn) != 0) &
                                 static_cast<int>((differences & Cells::kRow) != 0));
    }

    void bin(const MeshTriangle& triangle, std::span<MeshList::Bin> bins) const {
        const auto least = [&](uint32_t bits) {
            return std::min(std::min(a & bits, b & bits), c & bits);
        };
        const auto most = [&](uint32_t bits) {
            return std::max(std::max(a & bits, b & bits), c & bits);
        };
        const uint32_t bottom = most(Cells::kRow) >> 16;
        const Columns columns = Columns::of_pixels(least(Cells::kColumn), most(Cells::kColumn));
        for (uint32_t band = (least(Cells::kRow) >> 16) / kBandRows; band * kBandRows < bottom;
             ++band) {
            bins[band].triangles.push_back(triangle);
            bins[band].columns.add(columns);
        }
    }
};

/// Twice a triangle's signed area, which is above 0 if it faces the eye.
float winding_of(vec2 a, vec2 b, vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

}  // namespace

uint32_t MeshList::number_of(const Paint& paint) {
    if (!paints_.empty() && paints_.back().draw_state == paint.draw_state &&
        paints_.back().slot == paint.slot)
        return static_cast<uint32_t>(paints_.size() - 1);
    const auto [known, is_new] = paint_numbers_.try_emplace(
        std::bit_cast<std::array<uint32_t, 5>>(paint), static_cast<uint32_t>(paints_.size()));
    if (is_new) paints_.push_back(paint);
    return known->second;
}

void MeshList::list_models(const Frame& frame) {
    model_triangles_.clear();
    for (const Mesh& mesh : frame.meshes) {
        const uint32_t paint = number_of({mesh.draw_state, 0});
        frame.for_each_triangle(mesh, [&](const Triangle& triangle) {
            model_triangles_.push_back({triangle, paint});
        });
    }
    point_count_ = 3 * static_cast<uint32_t>(model_triangles_.size());
}

void MeshList::list_land(const Frame& frame) {
    jobs_.clear();
    for (const auto meshes : {&LandFrame::solid, &LandFrame::translucent}) {
        for (const LandFrame& land : frame.lands) {
            for (const LandMesh& mesh : land.*meshes) {
                if (jobs_.size() % kMeshesAPart == 0) point_count_ = rounded_up(point_count_);
                jobs_.push_back(
                    {&land, &mesh, number_of({mesh.draw_state, land.slot}), point_count_});
                point_count_ += mesh.points.count;
            }
        }
    }
}

void MeshList::place(const Projector& projector, uint32_t first, uint32_t end) {
    place_points(projector.lens(), std::span(points_).subspan(first, rounded_up(end) - first),
                 cells_.data() + first);
}

void MeshList::add_models(const Projector& projector, Part& part) {
    uint32_t count = 0;
    for (const LeftOver& each : model_triangles_) {
        for (const MeshVertex& vertex : each.triangle)
            points_[count++].set_unplaced(vertex.position, vertex.uv, vertex.shade,
                                          argb(vertex.color));
    }
    place(projector, 0, count);
    for (uint32_t first = 0; first < count; first += 3) {
        const LeftOver& each = model_triangles_[first / 3];
        const CornerCells cells{cells_[first], cells_[first + 1], cells_[first + 2]};
        if (!cells.has(Cells::kIsBehind) && !cells.may_cover_a_pixel()) continue;
        if (cells.has(Cells::kNeedsClipping) || !can_be_binned(paints_[each.paint].draw_state)) {
            part.left_over.push_back(each);
        } else if (winding_of(points_[first].pixel, points_[first + 1].pixel,
                              points_[first + 2].pixel) != 0) {
            cells.bin({{first, first + 1, first + 2}, each.paint}, part.bins);
        }
    }
}

void MeshList::add_land(std::span<const LandJob> jobs, const Projector& projector, Part& part) {
    uint32_t end = jobs[0].first_point;
    for (const LandJob& job : jobs) {
        for (const LandPoint& point :
             job.land->points.subspan(job.mesh->points.first, job.mesh->points.count))
            points_[end++].set_unplaced(point.position, point.uv, 1, point.color);
    }
    place(projector, jobs[0].first_point, end);
    for (const LandJob& job : jobs) bin_land(job, projector.view().source(), part);
}

void MeshList::bin_land(const LandJob& job, vec4 source, Part& part) const {
    const LandMesh& mesh = *job.mesh;
    const ScreenPoint* points = points_.data() + job.first_point;
    const uint32_t* cells = cells_.data() + job.first_point;
    const bool is_binned = can_be_binned(mesh.draw_state);
    const auto cells_at = [&](const uint16_t* corner) {
        return CornerCells{cells[corner[0]], cells[corner[1]], cells[corner[2]]};
    };
    const auto add = [&](const uint16_t* corner) {
        const CornerCells own = cells_at(corner);
        if (is_binned && !own.has(Cells::kNeedsClipping)) {
            const uint32_t first = job.first_point;
            return own.bin({{first + corner[0], first + corner[1], first + corner[2]}, job.paint},
                           part.bins);
        }
        const Triangle triangle = job.land->triangle_at(mesh, corner);
        if (has_area(triangle) && (mesh.two_sided || faces(triangle, source)))
            part.left_over.push_back({triangle, job.paint});
    };
    // Whether one shows is a toss of a coin, so those that may are listed first, with no branch.
    constexpr size_t kAtOnce = 128;
    std::array<const uint16_t*, kAtOnce> shown;
    const std::span<const uint16_t> corners =
        job.land->corners.subspan(mesh.corners.first, mesh.corners.count);
    for (size_t first = 0; first < corners.size(); first += 3 * kAtOnce) {
        size_t count = 0;
        for (size_t i = first; i < std::min(first + 3 * kAtOnce, corners.size()); i += 3) {
            const uint16_t* corner = shown[count] = &corners[i];
            const CornerCells own = cells_at(corner);
            const float winding = winding_of(points[corner[0]].pixel, points[corner[1]].pixel,
                                             points[corner[2]].pixel);
            const bool is_front = (mesh.two_sided ? std::abs(winding) : winding) > 0;
            count += (size_t{is_front} & size_t{own.may_cover_a_pixel()}) |
                     size_t{own.has(Cells::kIsBehind)};
        }
        std::for_each_n(shown.begin(), count, add);
    }
}

void MeshList::gather(const Frame& frame, const Projector& projector, uint32_t bands,
                      const Threads& threads) {
    paints_.clear();
    paint_numbers_.clear();
    list_models(frame);
    list_land(frame);
    if (points_.size() < rounded_up(point_count_)) {
        points_.resize(rounded_up(point_count_ + point_count_ / 2));
        cells_.resize(points_.size());
    }
    part_count_ = 1 + (jobs_.size() + kMeshesAPart - 1) / kMeshesAPart;
    if (parts_.size() < part_count_) parts_.resize(part_count_);
    threads.share_out(part_count_, [&](size_t task, size_t /*worker*/) {
        Part& part = parts_[task];
        part.left_over.clear();
        part.bins.resize(bands);
        for (Bin& bin : part.bins) {
            bin.triangles.clear();
            bin.columns = {};
        }
        if (task == 0) return add_models(projector, part);
        const auto jobs = std::span(jobs_).subspan((task - 1) * kMeshesAPart);
        add_land(jobs.first(std::min(jobs.size(), kMeshesAPart)), projector, part);
    });
}

}  // namespace leafcast::soft
