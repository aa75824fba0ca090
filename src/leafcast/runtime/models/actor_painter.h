#pragma once

#include "leafcast/runtime/models/actors.h"
#include "leafcast/runtime/models/sprite.h"
#include "leafcast/runtime/pose.h"

namespace leafcast {

/// Turns one actor that is in view into meshes, or into polygons if it is translucent or a sprite.
/// It keeps the frame's `mesh_points` up to date.
class ActorPainter {
public:
    ActorPainter(Frame& frame, Actors& actors, uint32_t index, FramePools& pools);

    void paint();

private:
    void paint_sprite();
    void paint_image(const SpriteImage& image, const SpriteAxes& axes, const Glow& glow);
    [[nodiscard]] const BodyShape& shape_to_show(const BodyPart& part) const;
    void paint_model(const ActorLight& light);
    void paint_rig(const ActorLight& light);
    [[nodiscard]] Mesh mesh_of(const ModelMesh& source, const BodyShape& shape,
                               const ActorLight& light) const;
    void add_mesh(const Mesh& mesh);
    void add_shell(const BodyShape& shape, const Pose& pose);
    void add_chrome(const Mesh& mesh, const BodyShape& shape, const Pose& pose);
    void add_polygon(const DrawState& draw_state, const Triangle& triangle,
                     std::span<const vec3> points, Pool<Polygon>& out);

    Frame& frame_;
    const Level& level_;
    Actors& actors_;
    uint32_t index_;
    const Actor& actor_;
    Model model_;
    FramePools& pools_;
};

}  // namespace leafcast
