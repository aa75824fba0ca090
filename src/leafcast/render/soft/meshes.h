#pragma once

#include <map>
#include <vector>

#include "leafcast/render/soft/mesh_triangle.h"
#include "leafcast/render/soft/projector.h"
#include "leafcast/runtime/frame.h"
#include "leafcast/system/parallel.h"

namespace leafcast::soft {

struct Paint {
    DrawState draw_state;
    uint32_t slot;  ///< of the level whose texture that names
};

/// The triangles of a frame's models and land. The opaque ones that need no clipping are put on the
/// screen, and sorted into the bands that they reach. The rest are left to be shapes.
class MeshList {
public:
    struct LeftOver {
        Triangle triangle;
        uint32_t paint;
    };

    struct Bin {
        std::vector<MeshTriangle> triangles;
        Columns columns;
    };

    /// The work of one task. The parts do not depend on the number of threads.
    struct Part {
        std::vector<Bin> bins;  ///< by band
        std::vector<LeftOver> left_over;
    };

    void gather(const Frame& frame, const Projector& projector, uint32_t bands,
                const Threads& threads);

    /// The parts, in the order to draw them.
    [[nodiscard]] std::span<const Part> parts() const {
        return std::span(parts_).first(part_count_);
    }
    [[nodiscard]] const ScreenPoint* points() const { return points_.data(); }
    [[nodiscard]] std::span<const Paint> paints() const { return paints_; }

private:
    struct LandJob {
        const LandFrame* land;
        const LandMesh* mesh;
        uint32_t paint, first_point;
    };

    uint32_t number_of(const Paint& paint);
    void list_models(const Frame& frame);
    void list_land(const Frame& frame);
    void add_models(const Projector& projector, Part& part);
    void add_land(std::span<const LandJob> jobs, const Projector& projector, Part& part);
    void bin_land(const LandJob& job, vec4 source, Part& part) const;
    void place(const Projector& projector, uint32_t first, uint32_t end);

    std::vector<Paint> paints_;
    std::map<std::array<uint32_t, 5>, uint32_t> paint_numbers_;
    std::vector<ScreenPoint> points_;
    std::vector<uint32_t> cells_;  ///< one for each point; see Cells
    uint32_t point_count_ = 0;
    std::vector<LeftOver> model_triangles_;  ///< their points come first
    std::vector<LandJob> jobs_;
    std::vector<Part> parts_;
    size_t part_count_ = 0;
};

}  // namespace leafcast::soft
