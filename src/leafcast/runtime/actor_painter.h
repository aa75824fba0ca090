#pragma once

#include "leafcast/runtime/actors.h"
#include "leafcast/runtime/pose.h"

namespace leafcast {

/// Turns one actor that is in view into triangles: meshes if they are opaque or masked, and
/// polygons to be sorted if they are translucent.
class ActorPainter {
public:
    ActorPainter(const Frame& frame, Actors& actors, uint32_t index, FramePools& pools);

    void paint();

private:
    void paint_sprite();
    void paint_model();
    void paint_mesh(const FigureMesh& mesh, const BodyShape& shape, const Pose& pose,
                    const ActorLight& light);
    void add_triangle(const Paint& paint, const Triangle& triangle);
    void add_polygon(const Paint& paint, const Triangle& triangle, std::span<const vec3> points,
                     Pool<Polygon>& out);

    const Frame& frame_;
    const Level& level_;
    Actors& actors_;
    uint32_t index_;
    const Actor& actor_;
    Figure figure_;
    FramePools& pools_;
};

}  // namespace leafcast
