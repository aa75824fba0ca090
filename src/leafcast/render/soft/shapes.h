#pragma once

#include <vector>

#include "leafcast/render/soft/meshes.h"
#include "leafcast/render/soft/spans.h"
#include "leafcast/runtime/frame.h"

namespace leafcast::soft {

/// The passes over a band, in their order.
enum class Pass : uint8_t {
    World,        ///< opaque and in BSP order: the first to reach a pixel has it
    Solid,        ///< opaque, by depth
    SkyBox,       ///< the six sides, over the pixels that sky faces won
    Masked,       ///< by depth
    Translucent,  ///< by depth, from back to front
};
inline constexpr size_t kPasses = 5;

/// A surface, polygon or triangle of the frame, on the screen.
struct Shape {
    enum class Kind : uint8_t { Surface, Polygon, Triangle, SkySide };

    Kind kind;
    Pass pass;
    bool is_sky = false;    ///< a sky face, or a side of the box
    bool over_all = false;  ///< takes no depth test
    uint16_t first_band = 0, end_band = 0;
    uint32_t index;                 ///< of a visible surface, a facet, or a side of the sky
    std::span<const vec3> corners;  ///< of a polygon
    const Triangle* triangle = nullptr;
    const DrawState* draw_state = nullptr;  ///< of a triangle
    uint32_t slot = 0;                      ///< of the level whose texture that names
    uint32_t first_point = 0;               ///< of its room in the list's points
    float least_q = 0;
    Outline outline{};
};

/// A frame's shapes, sorted into the bands that they reach.
class ShapeList {
public:
    /// Lists the shapes. Then come project() for all of them, and bin().
    void gather(const Frame& frame, const MeshList& meshes);
    [[nodiscard]] size_t size() const { return shapes_.size(); }

    /// Projects the shapes from `first` to `end`. Threads may project different runs at once.
    void project(const Frame& frame, const Projector& projector, uint32_t width, uint32_t height,
                 size_t first, size_t end);

    void bin(uint32_t bands);

    /// The shapes of one pass that reach a band, in the order to draw them.
    [[nodiscard]] std::span<const Shape* const> in(uint32_t band, Pass pass) const {
        return bins_[band * kPasses + static_cast<size_t>(pass)];
    }

private:
    void add(Shape::Kind kind, Pass pass, uint32_t index, std::span<const vec3> corners,
             size_t count);
    void add_polygon(const Frame& frame, const Polygon& polygon);

    std::vector<Shape> shapes_;
    std::vector<vec2> points_;
    uint32_t point_count_ = 0;
    std::vector<std::vector<const Shape*>> bins_;
};

Facet facet_of(const Frame& frame, const Shape& shape);

}  // namespace leafcast::soft
